"""Folds of the `math` dialect."""
