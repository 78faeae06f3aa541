"""The folds and patterns of the bufferization dialect."""
