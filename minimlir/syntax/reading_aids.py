"""What some flags add for a human reader: the users of values, names from locations, plain locations."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from minimlir.ir.graph import Operation, Value
from minimlir.ir.interned import Show
from minimlir.ir.locations import (
    UNKNOWN_LOCATION,
    CallSiteLocation,
    FileLocation,
    FusedLocation,
    Location,
    NamedLocation,
)
from minimlir.ir.strings import quoted

if TYPE_CHECKING:
    from minimlir.syntax.numbering import Numbering


def op_comment(op: Operation, numbering: Numbering) -> str:
    """What follows an op. One without results shows the number by which other comments refer to it."""
    if not op.results:
        return f" // id: {_ids(op, numbering)}" if op.operands else ""
    if not op.is_used:
        return " // unused"
    if len(op.results) > 1:
        return f" // users: {', '.join([f'({_users(result, numbering)})' for result in op.results])}"
    users = _users(op.results[0], numbering)
    return f" // {'users' if ',' in users else 'user'}: {users}"


def argument_comment(argument: Value, numbering: Numbering) -> str:
    usage = f"used by {_users(argument, numbering)}" if argument.is_used else "unused"
    return f"// {numbering.values[argument]} is {usage}"


def _users(value: Value, numbering: Numbering) -> str:
    return ", ".join([_ids(user, numbering) for user in dict.fromkeys(value.users)]) or "unused"


def _ids(op: Operation, numbering: Numbering) -> str:
    names = [numbering.values.get(result, "<<UNKNOWN SSA VALUE>>") for result in op.results]
    return ", ".join(names) or numbering.op_ids.get(op, "<<UNKNOWN OPERATION>>")


def name_in(location: Location) -> str | None:
    """The first name that a location mentions, made fit to follow a `%`."""
    waiting, seen = [location], set()
    while waiting:
        found = waiting.pop()
        if isinstance(found, NamedLocation):
            return _identifier(found.name)
        if found not in seen:
            seen.add(found)
            if isinstance(found, CallSiteLocation):
                waiting += [found.caller, found.callee]
            elif isinstance(found, FusedLocation):
                waiting += reversed(found.parts)
    return None


def _identifier(name: str) -> str:
    data = name.encode("utf-8", "surrogateescape").replace(b" ", b"_")
    spelled = re.sub(rb"[^\w$.-]", lambda match: b"%X" % match[0][0], data).decode()
    return f"_{spelled}" if data[:1].isdigit() else spelled


def pretty_location(location: Location, show: Show) -> str:
    """The form of `--mlir-pretty-debuginfo`, which cannot be read back."""
    match location:
        case FileLocation():
            return location.file + location.spell_inside(show).removeprefix(quoted(location.file))
        case CallSiteLocation(callee=callee, caller=caller):
            is_one_line = isinstance(callee, NamedLocation) and isinstance(caller, FileLocation)
            return (" at " if is_one_line else "\n at ").join([show(callee), show(caller)])
        case FusedLocation(parts=parts, metadata=metadata):
            return f"{'' if metadata is None else f'<{show(metadata)}>'}[{', '.join(map(show, parts))}]"
    return "[unknown]" if location is UNKNOWN_LOCATION else location.spell_inside(show)
