"""The patterns of `--affine-simplify-min-max`, which also applies the canonical ones of the two ops."""
