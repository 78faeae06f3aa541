"""What bulk work costs. The unit is one scalar op, load or store of compiled code: about a nanosecond."""

from typing import Final

PER_STEP: Final = 2_000
"""One op in the interpreter."""
BULK: Final = 4096
"""From so many elements on, an op on arrays is paid for with work and not with steps."""
MAX_PACKED: Final = 1 << 26
"""The most elements of one array."""

# For each element that is computed in Python, turned into an object or back, or moved in either form.
COMPUTED: Final = 500
BOXED: Final = 40
MOVED: Final = 10
PACKED: Final = 8

CALLBACK: Final = 20_000
WINDOW: Final = 80_000
"""Handing a buffer to compiled code."""
COMPILED_LINE: Final = 20_000
