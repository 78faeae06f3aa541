"""What a launch tells about its threads, and collective ops that need no other thread."""

from minimlir.dialects.gpu import Barrier, Launch, Reduction, SubgroupBroadcast, SubgroupReduce
from minimlir.ir import Operation, Value, constant_int
from minimlir.rewrite import Rewriter, fold, pattern


@pattern
def id_along_unit_axis(op: Launch, rw: Rewriter) -> Operation | None:
    """The only id along an axis of size one is zero."""
    pairs = [pair for level in ("grid", "block") for pair in zip(op.ids(level), op.sizes(level))]
    ids = [id for id, size in pairs if id.is_used and constant_int(size) == 1]
    if not ids:
        return None
    rw.insert_at_start(op.body.entry)
    zero = rw.value(0)
    for id in ids:
        rw.replace_uses(id, zero)
    return op


@pattern
def repeated_barrier(op: Barrier, rw: Rewriter) -> list[Value] | None:
    """Nothing happens between two barriers in a row, so one is enough."""
    return [] if isinstance(op.next_op, Barrier) else None


@fold
def reduce_one_lane(op: SubgroupReduce) -> Value | None:
    """A cluster of one lane has only its own value to reduce."""
    return op.value if op.cluster_size == 1 else None


@fold
def uniform_at_launch_entry(op: Reduction) -> Operation | None:
    """Every thread runs the first block of a launch."""
    launch = op.parent_op
    if op.uniform or not isinstance(launch, Launch) or op.parent_block is not launch.body.entry:
        return None
    op.uniform = True
    return op


@fold
def subgroup_broadcast_twice(op: SubgroupBroadcast) -> Value | None:
    """After one broadcast, all lanes hold the same value."""
    return op.source if isinstance(op.source.producer, SubgroupBroadcast) else None
