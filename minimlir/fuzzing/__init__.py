"""Varying tests until a rule, or another tool, goes wrong."""
