"""Folds and patterns of the affine dialect."""
