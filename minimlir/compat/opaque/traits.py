"""What is known of an op that is kept as text: the traits of its class, or that the user calls it pure."""

from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase
from functools import cache

from minimlir.compat.opaque.extent import REGION, WANTS_MORE, Token
from minimlir.ir import Operation, registry
from minimlir.ir.traits import (
    AffineScope,
    AllocationScope,
    Commutative,
    ConstantLike,
    NoTerminator,
    OpInfo,
    Pure,
    RecursiveEffects,
    RecursivelySpeculatable,
    SymbolTable,
    Terminator,
    Trait,
)


def may_hold_other_ops(tokens: Sequence[Token], text: str) -> bool:
    """Whether the text may have run on into a statement of its own, which must not go when the op goes."""
    depth = 0
    for previous, token in zip([None, *tokens], tokens):
        if token.text in "()[]{}<>" and token.kind != REGION:
            depth += 1 if token.text in "([{<" else -1
        elif depth <= 0 and previous is not None and previous.text not in WANTS_MORE:
            starts_line = "\n" in text[previous.end : token.start]
            if token.kind == "$NAME" and ("." in token.text or starts_line):
                return True
            if token.kind == "$STRING" and text.startswith("(", token.end):
                return True
    return False


def text_traits(name: str, tokens: Sequence[Token], is_function: bool, is_alone: bool) -> frozenset[Trait]:
    declared = registry.find_op(name)
    if declared is None:
        return frozenset([AffineScope, AllocationScope] if is_function else [])
    traits = {Pure if trait is ConstantLike else trait for trait in declared.op_traits}
    hides_regions = any(token.is_in_body and token.text not in "{}" for token in tokens)
    if hides_regions:  # What they use counts among its operands.
        traits.discard(Commutative)
    if hides_regions or not any(token.kind == REGION for token in tokens):
        traits.discard(SymbolTable)
    if not is_alone or declared.schema().computes_effects or (hides_regions and RecursiveEffects in traits):
        traits = {trait for trait in traits if trait.effects is None}
    return frozenset(traits)


def assume_pure(module: Operation, patterns: Collection[str], doubtful: Collection[int]) -> None:
    """Makes the unknown ops with these names pure, but for what the ops in their regions do.

    An op without results would only be erased. So it stays as it is, unless it ends a region.
    `doubtful` has the offsets of the ops that may hold others in their text.
    """

    @cache
    def assumed(info: OpInfo, ends_region: bool) -> OpInfo:
        if info.is_registered or not any(fnmatchcase(info.name, pattern) for pattern in patterns):
            return info
        traits = {trait for trait in info.traits if trait.effects is None}
        traits |= {Pure, RecursiveEffects, RecursivelySpeculatable, *([Terminator] if ends_region else [])}
        pure = OpInfo(info.name, info.op_class, traits, is_registered=False)
        pure.is_opaque = info.is_opaque
        return pure

    for op in module.walk()[1:]:
        is_last = op.next_op is None and op.parent_op is not None and not op.parent_op.info.has(NoTerminator)
        if (op.results or (is_last and not op.regions)) and not op.successors:
            op.info = op.info if op.origin_offset in doubtful else assumed(op.info, not op.results)
