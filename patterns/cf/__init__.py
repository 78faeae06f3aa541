"""Rewrites of branches and assertions."""
