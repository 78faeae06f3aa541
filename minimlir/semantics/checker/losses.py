"""Tensor encodings and memory spaces that a rewrite drops. No run shows them, but a later pass needs them."""

from collections.abc import Iterable, Sequence

from minimlir.dialects.shaped import Cast
from minimlir.ir import AnyMemRefType, Attribute, Operation, TensorType, Type, Value, element_type


def _annotation(type: Type) -> Attribute | None:
    if isinstance(type, TensorType):
        return type.encoding
    return type.memory_space if isinstance(type, AnyMemRefType) else None


def _annotations(values: Iterable[Value], like: Type) -> list[Attribute | None]:
    """Those of the values that are tensors or memrefs as `like` is, with the same element."""
    kind = TensorType if isinstance(like, TensorType) else AnyMemRefType
    types = [value.type for value in values]
    return [
        _annotation(each)
        for each in types
        if isinstance(each, kind) and element_type(each) is element_type(like)
    ]


def lost_annotation(
    root: Operation, producers: Sequence[Operation], built: Iterable[Operation]
) -> str | None:
    """What a new op lacks that the ops had which it stands for: those of its kind, or else the root."""
    old = [*root.walk(), *producers]
    for op in built:
        for type in op.result_types:
            if not isinstance(type, TensorType | AnyMemRefType) or _annotation(type) is not None:
                continue
            if isinstance(op, Cast) and _annotation(op.source.type) is None:  # It had nothing to lose.
                continue
            models = [each for each in old if each.name == op.name] or [root]
            had = _annotations([result for each in models for result in each.results], type)
            operands = [operand for each in models for operand in each.operands]
            # An op that looks through a cast follows the source of that cast.
            follows_source = None in _annotations(op.operands, type) and None not in _annotations(
                operands, type
            )
            if had and None not in had and not follows_source:
                kind = "tensor encoding" if isinstance(type, TensorType) else "memory space"
                return f"the {kind} {had[0]}"
    return None
