"""Folds and patterns of the `arith` dialect."""

ORDER = [
    "bitwise",
    "casts",
    "comparisons",
    "extended",
    "extremes",
    "floats",
    "products",
    "select",
    "sums",
    "values",
    "vector_contracts",
]
