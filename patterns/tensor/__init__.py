"""The rules of the tensor dialect. Those that also serve memrefs are in `shaped`."""
