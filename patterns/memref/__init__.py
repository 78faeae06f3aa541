"""Rules for buffers and their views. Those shared with tensors are in `shaped`."""
