"""All extracts from a long chain of inserts, in one pass over it."""

from functools import partial

from minimlir.dialects.vector import Extract, Insert
from minimlir.ir import Value
from minimlir.rewrite import DONE, Outcome, Rewriter, pattern

from ..shaped.chains import LONG_CHAIN, chain_up_to, links_after
from .lanes import known_position


def _dest_at(depth: int, link: Value) -> Value | None:
    """The vector that `link` updates at a known position of this length."""
    insert = link.producer
    if not isinstance(insert, Insert) or (position := known_position(insert)) is None:
        return None
    return insert.dest if len(position) == depth else None


def ends_long_chain(op: Extract) -> bool:
    """Whether the source is made by many inserts in a row, all of parts like the extracted one."""
    position, link = known_position(op), op.source
    if position is None:
        return False
    for _ in range(LONG_CHAIN):
        if (dest := _dest_at(len(position), link)) is None:
            return False
        link = dest
    return True


@pattern
def extracts_of_long_insert_chain(op: Extract, rw: Rewriter) -> Outcome:
    """Each extract from a long chain of inserts gives what the last insert at its position put there, or else
    reads the first destination.
    """
    if not ends_long_chain(op):
        return None
    depth = len(op.position)
    earlier = partial(_dest_at, depth)
    start, *links = chain_up_to(op.source, earlier)
    if not links:
        return None
    last_at: dict[tuple[int, ...] | None, Insert] = {}
    for link in links + links_after(op.source, earlier):
        assert isinstance(link.producer, Insert)
        last_at[known_position(link.producer)] = link.producer
        for user in link.users:
            position = known_position(user) if isinstance(user, Extract) else None
            if position in last_at:
                rw.replace(user, [last_at[position].value])
            elif position is not None and len(position) == depth:
                user.set_operand(0, start)
                rw.changed(user)
    return DONE
