"""The rules of the tensor dialect. Those that also serve memrefs are in `shaped`."""

ORDER = ["constants", "elements", "reshapes", "slices", "vector_writes"]
