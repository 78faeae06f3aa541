"""The rules for ops of any dialect, and those of the builtin ops."""
