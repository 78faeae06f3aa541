"""The order of a value's uses, which decides the order in which rewrites meet its users.

By default the last use in the file comes first. An order lists, for the uses in that sequence, the place
that each has instead.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from minimlir.bytecode.encoding import Cursor, Output
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Operation, Value


class StoredOrder(NamedTuple):
    value: Value
    numbers: list[int]
    is_pairs: bool
    """Only the uses that move are listed, each as its place and its position by default."""

    def apply(self) -> None:
        """The uses must be in the default order."""
        uses, places = self.value.uses, self.numbers
        if len(uses) < 2:
            return
        if self.is_pairs:
            moved = dict(zip(self.numbers[::2], self.numbers[1::2]))
            places = [moved.get(position, position) for position in range(len(uses))]
        if sorted(places) != list(range(len(uses))):
            raise IRError(
                f"the bytecode is damaged: a use-list order does not fit a value's {len(uses)} uses"
            )
        for _, use in sorted(zip(places, uses), key=lambda pair: -pair[0]):
            use.set(self.value)  # The use is now the newest.


def read_orders(cursor: Cursor, values: Sequence[Value]) -> list[StoredOrder]:
    """Those of the results of an op, or of the arguments of a block."""
    orders, several = [], len(values) > 1
    for _ in range(cursor.bounded(cursor.varint()) if several else 1):
        value = cursor.entry(values, cursor.varint() if several else 0, "value")
        count, is_pairs = cursor.flagged()
        orders.append(StoredOrder(value, [cursor.varint() for _ in range(cursor.bounded(count))], is_pairs))
    return orders


def encoded_orders(values: Sequence[Value], positions: Mapping[Operation, int]) -> Output:
    """Empty if all are in the default order. `positions` has the place of each op in the file."""
    orders = {}
    for index, value in enumerate(values):
        if value.first_use is not None and value.first_use.next is not None:
            keys = [(positions[use.op], use.index) for use in value.uses if use.op in positions]
            places = sorted(range(len(keys)), key=keys.__getitem__, reverse=True)
            if places != list(range(len(keys))):
                orders[index] = places
    out = Output()
    if orders and len(values) > 1:
        out.varint(len(orders))
    for index, places in orders.items():
        if len(values) > 1:
            out.varint(index)
        out.flagged(len(places), False)
        for place in places:
            out.varint(place)
    return out
