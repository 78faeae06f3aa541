"""The patterns of `--scf-for-loop-canonicalization`: what a loop tells about the ops that it holds."""
