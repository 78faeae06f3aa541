"""How deep IR may nest, and the stack that working on it needs."""

from __future__ import annotations

import gc
import sys
from _thread import allocate_lock, get_ident
from typing import Final

from minimlir.ir.errors import IRError
from minimlir.ir.insertion import pop_inserter, push_inserter
from minimlir.ir.interned import Spelled

MAX_NESTING: Final = 500
"""Regions, types and attributes that nest deeper than this are refused."""

MAX_ALIAS_PARTS: Final = 10_000_000
"""An alias whose text, with the aliases in it spelled out, would have more parts than this is refused.

Each byte of a string or a constant is a part, but only where it is repeated.
"""

_FRAMES_PER_LEVEL: Final = 20


class AliasGauge:
    """Aliases of aliases can stand for far more than their text shows."""

    def __init__(self) -> None:
        self.extents: dict[object, tuple[int, int]] = {}
        self.bytes_read = 0

    def check(self, value: Spelled) -> None:
        depth, parts = self._extent(value)
        if depth > MAX_NESTING:
            raise IRError(f"this nests more than {MAX_NESTING} levels deep")
        if parts > MAX_ALIAS_PARTS + self.bytes_read:
            raise IRError(f"this is too large: spelled out, it has more than {MAX_ALIAS_PARTS:,} parts")

    def parts(self, value: Spelled) -> int:
        return self._extent(value)[1]

    def _extent(self, value: object) -> tuple[int, int]:
        if isinstance(value, tuple):
            extents = [self._extent(item) for item in value]
            return max([depth for depth, _ in extents], default=0), sum([parts for _, parts in extents])
        if isinstance(value, (str, bytes, int)):
            size = value.bit_length() // 64 * 8 if isinstance(value, int) else len(value)
            self.bytes_read += size
            return 0, size
        if not isinstance(value, Spelled):
            return 0, 0
        if value not in self.extents:
            depth, parts = self._extent(value.__reduce__()[1])
            self.extents[value] = depth + 1, parts + 1
        return self.extents[value]


class _DeepRecursion:
    """Pauses the cycle collector, which would scan a growing graph again and again, and deepens the stack.

    Both settings belong to the process. So the collector is paused only for a thread that is alone in it,
    and the last thread to leave restores the stack's limit.
    """

    def __init__(self) -> None:
        self.lock = allocate_lock()
        self.entries = 0
        self.pausing_thread: int | None = None
        self.recursion_limit = 0

    def __enter__(self) -> None:
        push_inserter(None)  # The ops that the library makes are not for the caller's insertion point.
        with self.lock:
            if self.entries == 0:
                self.recursion_limit = sys.getrecursionlimit()
                sys.setrecursionlimit(self.recursion_limit + MAX_NESTING * _FRAMES_PER_LEVEL)
                if gc.isenabled() and len(sys._current_frames()) == 1:
                    gc.disable()
                    self.pausing_thread = get_ident()
            elif self.pausing_thread != get_ident():
                self._resume_collector()
            self.entries += 1

    def __exit__(self, *_: object) -> None:
        pop_inserter()
        with self.lock:
            self.entries -= 1
            if self.entries == 0:
                sys.setrecursionlimit(self.recursion_limit)
                self._resume_collector()

    def _resume_collector(self) -> None:
        if self.pausing_thread is not None:
            self.pausing_thread = None
            gc.enable()


deep_recursion: Final = _DeepRecursion()
