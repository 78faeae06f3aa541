"""How deep IR may nest, and the room that working on it needs."""

from __future__ import annotations

import gc
import sys
from _thread import allocate_lock
from typing import Final

MAX_NESTING: Final = 500
"""Regions, types and attributes that nest deeper than this are refused."""

_FRAMES_PER_LEVEL: Final = 12


class _Room:
    """Pauses the cycle collector, which would scan a growing graph again and again, and deepens the stack.

    Both settings belong to the process, so the last thread to leave restores them.
    """

    def __init__(self) -> None:
        self.lock = allocate_lock()
        self.guests = 0
        self.was_collecting = True
        self.recursion_limit = 0

    def __enter__(self) -> None:
        with self.lock:
            if self.guests == 0:
                self.was_collecting, self.recursion_limit = gc.isenabled(), sys.getrecursionlimit()
                gc.disable()
                sys.setrecursionlimit(self.recursion_limit + MAX_NESTING * _FRAMES_PER_LEVEL)
            self.guests += 1

    def __exit__(self, *_: object) -> None:
        with self.lock:
            self.guests -= 1
            if self.guests == 0:
                sys.setrecursionlimit(self.recursion_limit)
                if self.was_collecting:
                    gc.enable()


roomy: Final = _Room()
