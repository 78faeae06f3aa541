"""The ops between tensors and buffers."""
