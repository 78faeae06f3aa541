"""Rewrites of loops and conditionals."""
