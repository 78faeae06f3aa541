"""The rules that tensors and memrefs share, each rooted at a family of `minimlir.dialects.shaped`."""
