"""The folds and patterns of the linalg dialect."""

ORDER = ["casts", "copies", "fills", "packing", "rearrangements"]
