"""The patterns of `--fold-memref-alias-ops`: accesses to a view become accesses to its source."""
