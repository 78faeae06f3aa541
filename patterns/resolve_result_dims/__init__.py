"""The patterns of `--resolve-shaped-type-result-dims`: a `dim` of a result becomes arithmetic on operands.

Each file has the rules for the producers of one dialect, rooted at a `Dim`. The label `unranked` keeps
a rule out of `--resolve-ranked-shaped-type-result-dims`.

Like mlir-opt, a rule builds the sizes of all axes and picks one, as that decides the order of constants.
"""

ORDER = ["chains", "loops", "of_linalg", "tensors"]
