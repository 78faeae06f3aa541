"""Every pass, by its name."""

from minimlir.passes.base import Pass, boolean, one_of, words

_SWITCHES = {"disable-patterns": words}

_ALL = [
    Pass(
        "canonicalize",
        "Apply all folds and patterns until nothing changes",
        "minimlir.passes.canonicalize:run",
        {
            "top-down": boolean,
            "max-iterations": int,
            "max-num-rewrites": int,
            "region-simplify": one_of("disabled", "normal", "aggressive"),
            "test-convergence": boolean,
            "disable-patterns": words,
            "enable-patterns": words,
        },
    ),
    Pass("cse", "Replace each op by an equal one that dominates it", "minimlir.passes.cse:run"),
    Pass("symbol-dce", "Erase private symbols that nothing uses", "minimlir.passes.symbol_dce:run"),
    Pass(
        "inline",
        "Replace calls by the bodies of their callees",
        "minimlir.passes.inline:run",
        {"default-pipeline": str, "op-pipelines": str, "max-iterations": int, "inlining-threshold": int},
    ),
    Pass("sccp", "Propagate constants through branches, regions and calls", "minimlir.passes.sccp:run"),
    Pass(
        "scf-for-loop-canonicalization",
        "Simplify affine.min and max by loop bounds, and the dim of loop-carried values",
        "minimlir.passes.folders:scf_for_loop_canonicalization",
        _SWITCHES,
    ),
    Pass(
        "affine-simplify-min-max",
        "Drop the results of affine.min and max that their bounds rule out",
        "minimlir.passes.folders:affine_simplify_min_max",
        _SWITCHES,
    ),
    Pass(
        "loop-invariant-code-motion",
        "Hoist loop-invariant ops out of their loops",
        "minimlir.passes.licm:run",
    ),
    Pass(
        "fold-memref-alias-ops",
        "Fold subviews and reshapes into the loads and stores that use them",
        "minimlir.passes.folders:fold_memref_alias_ops",
        _SWITCHES,
    ),
    Pass(
        "fold-tensor-subset-ops",
        "Merge slices of tensors into the transfers and insertions that use them",
        "minimlir.passes.folders:fold_tensor_subset_ops",
        _SWITCHES,
    ),
    Pass(
        "expand-strided-metadata",
        "Compute the offsets, sizes and strides of memref views with explicit ops",
        "minimlir.passes.folders:expand_strided_metadata",
        _SWITCHES,
    ),
    Pass(
        "resolve-shaped-type-result-dims",
        "Compute the dim of an op's result from its operands",
        "minimlir.passes.folders:resolve_result_dims",
        _SWITCHES,
    ),
    Pass(
        "resolve-ranked-shaped-type-result-dims",
        "Compute the dim of an op's ranked result from its operands",
        "minimlir.passes.folders:resolve_ranked_result_dims",
        _SWITCHES,
    ),
    Pass(
        "lower-affine",
        "Lower affine ops to the arith, scf, memref and vector dialects",
        "minimlir.passes.lower_affine:run",
        _SWITCHES,
    ),
    Pass(
        "generate-runtime-verification",
        "Assert what memref, tensor and linalg ops assume of their operands",
        "minimlir.passes.runtime_verification:run",
        {"verbose-level": one_of("0", "1"), **_SWITCHES},
    ),
    Pass("strip-debuginfo", "Make every location unknown", "minimlir.passes.strip_debuginfo:run"),
    Pass(
        "view-op-graph",
        "Write the SSA graph to standard error, for Graphviz",
        "minimlir.passes.view_op_graph:run",
        {"max-label-len": int},
    ),
]

PASSES = {each.name: each for each in _ALL}
