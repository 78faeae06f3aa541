"""Passes, and pipelines of them."""
