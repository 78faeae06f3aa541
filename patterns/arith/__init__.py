"""Folds and patterns of the `arith` dialect."""
