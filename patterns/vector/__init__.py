"""The folds and patterns of vector ops."""

ORDER = [
    "constant_positions",
    "conversions",
    "extract",
    "forwarding",
    "in_bounds",
    "insert",
    "insert_chains",
    "memory",
    "transpose",
]
