"""The patterns of `--fold-tensor-subset-ops`: a slice merges with the op that reads or fills it."""
