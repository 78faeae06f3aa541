"""Every fold and rewrite, in a folder for each dialect or pass."""
