"""Effects that MLIR's own dialects state in C++, where TableGen does not show them.

Any other op with such effects is taken to do anything. A new handle of the transform dialect counts as an
allocation: the op goes if nothing uses the handle, and is never merged with another.
"""

READING_TRAITS = frozenset(
    [
        "AtMostOneOpMatcherOpTrait",
        "NavigationTransformOpTrait",
        "ParamProducerTransformOpTrait",
        "SingleOpMatcherOpTrait",
        "SingleValueMatcherOpTrait",
    ]
)
"""Traits of the transform dialect whose `getEffects` reads the operands and makes the results."""

READING_OPS = frozenset(
    f"transform.{name}"
    for name in [
        *["cast", "collect_matching", "dlti.query", "get_type", "irdl.collect_matching", "match.param.cmpi"],
        *[
            "match.structured",
            "merge_handles",
            "pdl_match",
            "replicate",
            "split_handle",
            "tune.knob",
            "verify",
        ],
    ]
)
"""Ops whose own `getEffects` does the same."""

COMPUTED_EFFECTS = {
    "llvm.inline_asm": "READS | WRITES if self.has_side_effects else 0",
    "llvm.load": (
        'READS if self.ordering in ("not_atomic", "unordered") and not self.volatile_ else READS | WRITES'
    ),
}
"""What `Op.effects` returns."""
