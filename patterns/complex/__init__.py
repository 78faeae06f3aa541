"""The rules of the complex dialect."""
