"""What the built-in ops tell of the bits of their results. A file is imported when its dialect is met."""
