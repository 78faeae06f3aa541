"""The folds and patterns of vector ops."""
