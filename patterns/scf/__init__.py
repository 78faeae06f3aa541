"""Rewrites of loops and conditionals."""

ORDER = ["for_loops", "loop_casts"]
