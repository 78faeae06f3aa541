"""The patterns of `--lower-affine`: affine ops become ops of arith, scf, memref and vector."""
