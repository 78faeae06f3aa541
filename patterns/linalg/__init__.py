"""The folds and patterns of the linalg dialect."""
