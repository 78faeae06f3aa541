"""Rewrites of calls."""
