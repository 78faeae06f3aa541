"""Folds and patterns of the `index` dialect, which hold at 32 and at 64 bits."""
