"""What bulk work costs. The unit is one scalar op, load or store of compiled code: about a nanosecond."""

from typing import Final

PER_STEP: Final = 2_000
"""An op of the interpreter. Unless a run is given another limit, it may work so much for each of its steps."""
BULK: Final = 4096
"""From so many elements on, an op on arrays is paid for with work and not with steps."""

# For each element:
COMPUTED: Final = 400
"""by a function in Python"""
BOXED: Final = 40
"""between a cell and an object"""
MOVED: Final = 10
"""as an object"""
PACKED: Final = 6
"""as a cell"""

CALLBACK: Final = 20_000
COMPILED_LINE: Final = 20_000
