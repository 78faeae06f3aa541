"""Folds and patterns of the affine dialect."""

ORDER = ["delinearization", "linearization"]
