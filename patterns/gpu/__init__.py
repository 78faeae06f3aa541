"""The rules of the gpu dialect."""
