"""The patterns of `--expand-strided-metadata`: views become arithmetic on offsets, sizes and strides."""
