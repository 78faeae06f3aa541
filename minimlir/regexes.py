"""Regular expressions that an install ships compiled, as compiling them takes a tenth of a small run."""

import _sre  # type: ignore[import-not-found]
import marshal
import os
import re
import sys
from typing import Any

_PATH = f"{os.path.dirname(__file__)}/regexes.{sys.implementation.cache_tag}.{_sre.MAGIC}.marshal"


def _read_shipped() -> dict[tuple[str, int], bytes]:
    if not os.path.exists(_PATH):
        return {}
    with open(_PATH, "rb") as file:
        return dict(marshal.loads(file.read()))


_shipped = _read_shipped()
_asked_for: list[tuple[str, int]] = []


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """`re.compile`, for a pattern that a module compiles when it is imported."""
    key = pattern, int(flags)
    if key in _shipped:
        shipped: re.Pattern[str] = _sre.compile(pattern, *marshal.loads(_shipped[key]))
        return shipped
    _asked_for.append(key)
    return re.compile(pattern, flags)


def write() -> None:
    """Ships the patterns of all modules that have been imported."""
    internals: Any = re
    programs = {}
    for pattern, flags in _asked_for:
        compiled = re.compile(pattern, flags)
        assert not compiled.groupindex
        code = [
            int(word) for word in internals._compiler._code(internals._parser.parse(pattern, flags), flags)
        ]
        names = (None,) * (compiled.groups + 1)
        programs[pattern, flags] = marshal.dumps((compiled.flags, code, compiled.groups, {}, names))
    with open(_PATH, "wb") as file:
        marshal.dump(programs, file)
