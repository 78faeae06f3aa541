"""Whether an iteration yields a tensor with the sizes of the one that it was given."""

from collections import defaultdict
from collections.abc import Sequence

from minimlir.analysis import sources_in
from minimlir.analysis.bounds import facts_at
from minimlir.dialects.shaped import Cast, DestinationStyle
from minimlir.ir import RegionBranchOpInterface, TensorType, Value
from minimlir.ir.traits import Elementwise


def has_sizes_of(value: Value, argument: Value, precise: TensorType) -> bool:
    """Whether `value` has the static sizes of `precise`, given that `argument` has them."""
    # Each value on the way is trusted until too many of its models turn out to be doubtful.
    lives: dict[Value, int] = {argument: 1}
    modelled: defaultdict[Value, list[Value]] = defaultdict(list)
    pending, doubtful = [value], []
    for tensor in pending:
        if tensor in lives or _states_sizes(tensor, precise):
            continue
        models, lives[tensor] = _shape_models(tensor)
        if not models and not _proves_sizes(tensor, argument, precise):
            doubtful.append(tensor)
        for model in models:
            modelled[model].append(tensor)
        pending += models
    for model in doubtful:
        for tensor in modelled[model]:
            lives[tensor] -= 1
            if lives[tensor] == 0:
                doubtful.append(tensor)
    return value not in doubtful


def _states_sizes(tensor: Value, precise: TensorType) -> bool:
    type = tensor.type
    if not isinstance(type, TensorType) or type.rank != precise.rank:
        return False
    return all(wanted in (None, size) for wanted, size in zip(precise.shape, type.shape))


def _proves_sizes(tensor: Value, argument: Value, precise: TensorType) -> bool:
    """By the operands that set its sizes, which may be constants or the sizes of `argument`."""
    op, type = tensor.producer, tensor.type
    if op is None or not isinstance(type, TensorType) or type.rank != precise.rank:
        return False
    facts = facts_at(op)
    for axis, wanted in enumerate(precise.shape):
        if wanted is not None:
            size, given = facts.size(tensor, axis), facts.size(argument, axis)
            if not any(facts.proves(size >= other, size <= other) for other in (wanted, given)):
                return False
    return True


def _shape_models(value: Value) -> tuple[Sequence[Value], int]:
    """Values that tell the sizes of `value`, and how many of them must be in doubt for it to be so too."""
    op = value.producer if value.owner is None else value.owner.parent_op
    if isinstance(op, RegionBranchOpInterface) and (sources := sources_in(op).get(value)):
        return sources, 1
    if op is None or value.producer is None:
        return (), 1
    if isinstance(op, DestinationStyle):
        return [op.tied_init(value)], 1
    if isinstance(op, Cast) or op.info.has(Elementwise):
        tensors = [operand for operand in op.operands if isinstance(operand.type, TensorType)]
        # A select on one bit never compares the sizes of its two choices.
        return tensors, len(tensors) if len(tensors) == len(op.operands) else 1
    return (), 1
