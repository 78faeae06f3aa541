"""Shrinking a module while a test still finds it interesting."""
