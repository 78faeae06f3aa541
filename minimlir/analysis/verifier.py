"""Checking that IR is valid: structure, dominance, symbols, and each op's own rules."""

from __future__ import annotations

from typing import Any, Final

from minimlir.analysis.dominance import Dominance
from minimlir.ir.attributes import NO_ATTRIBUTES
from minimlir.ir.dialect import set_aside
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Block, Operation, Region, Value, parent_of
from minimlir.ir.limits import deep_recursion
from minimlir.ir.locations import Source
from minimlir.ir.memo import Assigned, unchanging, uses_memos
from minimlir.ir.registry import attribute_check
from minimlir.ir.schema import Schema
from minimlir.ir.symbols import remembering_symbols, symbol_name
from minimlir.ir.traits import NoTerminator, OpInfo
from minimlir.ir.typecheck import check_types, signature

_VISIBILITIES: Final = (None, "public", "private", "nested")
_MAX_REMEMBERED: Final = 50_000
_NO_ATTRIBUTES: Final = NO_ATTRIBUTES


class _Checks:
    """Which checks apply to one kind of op."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.parents: tuple[str, ...] = schema.op_class.parents
        self.is_placed = schema.is_terminator or schema.is_symbol or bool(self.parents)
        self.in_context: Any = schema.op_class.verify_in_context
        self.has_context = "verify_in_context" in schema.overrides


class Verifier:
    """Verifies one op after another, and looks only once at each signature."""

    def __init__(self) -> None:
        self.valid: dict[tuple[object, ...], _Checks] = {}
        self.checks: dict[OpInfo, _Checks] = {}

    def verify(self, op: Operation) -> None:
        _verify(op, None, self)

    def check_signature(self, op: Operation, schema: Schema, key: tuple[object, ...]) -> _Checks:
        check_types(op, schema)
        if "verify" in schema.overrides:
            schema.op_class.verify(op)
        if op.attributes is not _NO_ATTRIBUTES:
            _check_attributes(op, schema)
        checks = self.checks.get(schema)
        if checks is None:
            checks = self.checks[schema] = _Checks(schema)
        if len(self.valid) >= _MAX_REMEMBERED:
            self.valid.clear()
        if uses_memos():
            self.valid[key] = checks
        return checks


class _Walk:
    def __init__(self, verifier: Verifier) -> None:
        self.verifier = verifier
        self.valid = verifier.valid
        self.dominance = Dominance()
        # For blocks that dominate the current op, up to the nearest isolated op: how far they have been run.
        self.open: dict[Block, Operation] = {}
        self.current: Operation | None = None

    def check(self, op: Operation) -> None:
        self.current = op
        info = op.info
        checks: _Checks | None = None
        if isinstance(info, Schema):
            key = signature(op)
            checks = self.valid.get(key) or self.verifier.check_signature(op, info, key)
            if checks.is_placed:
                _check_placement(op, checks)
            if op.regions:
                _check_region_shapes(op, info)
        if op.successors:
            _check_successors(op)
        if op.regions:
            outside = self.open
            if info.is_isolated:
                self.open = {}
            for region in op.regions:
                if region.blocks:
                    self._check_region(op, region)
            self.open, self.current = outside, op
            if info.is_symbol_table:
                _check_symbols(op)
        if checks is not None and checks.has_context:
            in_context = checks.in_context
            in_context(op)

    def _check_region(self, owner: Operation, region: Region) -> None:
        self.current, entry, open = owner, region.blocks[0], self.open
        if entry.branches:
            raise IRError("cannot have an entry block that is jumped to")
        for block in region.blocks:
            _check_ending(owner, region, block)
        for block in region.blocks:
            block.number_ops()
            for op in block.ops:
                for value in op.operands:
                    producer = value.producer
                    home = value.owner if producer is None else producer.parent_block
                    anchor = op if home is block else None if home is None else open.get(home)
                    if anchor is None or (
                        producer is not None and producer.block_order >= anchor.block_order
                    ):
                        self._check_visible(value, op, region, block)
                if op.regions:
                    open[block] = op
                self.check(op)
            if block is entry and len(region.blocks) > 1:
                open[entry] = entry.terminator
            else:
                open.pop(block, None)
        if len(region.blocks) > 1:
            del open[entry]

    def _check_visible(self, value: Value, op: Operation, region: Region, block: Block) -> None:
        self.current = op
        is_run = len(region.blocks) == 1 or self.dominance.tree(region).is_reachable(block)
        fault = self._invisibility(value, op, is_run)
        if fault:
            raise IRError(fault, notes=[(value.location, "the value is defined here")])

    def _invisibility(self, value: Value, op: Operation, is_run: bool) -> str:
        """Why the op cannot use the value; empty if it can."""
        home = value.parent_block
        region = None if home is None else home.parent_region
        if region is None:
            return "uses a value whose definition was erased, or never inserted"
        inner: Operation | None = op
        while inner is not None and inner.parent_region is not region:
            inner = inner.parent_op
            if inner is not None and inner.info.is_isolated:
                return f"uses a value from outside '{inner.name}', which is isolated"
        if inner is None or (is_run and not self.dominance.dominates(value, op)):
            return f"has an operand #{op.operands.index(value)} whose definition does not dominate this use"
        return ""


def _check_attributes(op: Operation, schema: Schema) -> None:
    for key, value in op.attributes.entries:
        if key in schema.property_by_key:
            raise IRError(f"cannot have the attribute '{key}', which is the name of one of its properties")
        check = attribute_check(key, "verify_attribute")
        if check is not None:
            check(op, key, value)


def _is_last(op: Operation) -> bool:
    return op.parent_block is None or op.parent_block.last_op is op


def _check_placement(op: Operation, checks: _Checks) -> None:
    parent, parents, schema = parent_of(op), checks.parents, checks.schema
    if schema.is_terminator and not _is_last(op):
        raise IRError("must be the last op of its block")
    if parents and (parent is None or parent.info.name not in parents):
        wanted = " or ".join([f"'{name}'" for name in parents])
        raise IRError(
            f"must lie directly in {wanted}" + ("" if parent is None else f", not in '{parent.name}'")
        )
    if schema.is_symbol and symbol_name(op) is not None:
        visibility = getattr(op, "sym_visibility", None)
        if visibility not in _VISIBILITIES:
            raise IRError(f"expects the visibility public, private or nested, found '{visibility}'")
        if parent is not None and parent.info.is_registered and not parent.info.is_symbol_table:
            raise IRError(f"is a symbol, so it must lie in a symbol table, not in '{parent.name}'")


def _check_region_shapes(op: Operation, schema: Schema) -> None:
    for position, region in enumerate(op.regions):
        field = schema.regions[min(position, len(schema.regions) - 1)]
        count = len(region.blocks)
        if field.blocks != "any" and (count > 1 or (count == 0 and field.blocks == "one")):
            wanted = "one block" if field.blocks == "one" else "at most one block"
            raise IRError(f"expects {wanted} in its region '{field.name}', found {count}")
        last = region.blocks[-1].last_op if count else None
        if field.terminator and last is not None and last.info.name != field.terminator:
            raise IRError(
                f"expects its region '{field.name}' to end with '{field.terminator}', found '{last.name}'",
                notes=[(last.location, "the region ends here")],
            )


def _check_ending(owner: Operation, region: Region, block: Block) -> None:
    last = block.last_op
    if last is not None and last.info.is_terminator:
        return
    if len(region.blocks) == 1 and (not owner.info.is_registered or owner.info.has(NoTerminator)):
        return
    if last is None:
        raise IRError("has an empty block; a block needs at least a terminator")
    if last.info.is_registered:
        raise IRError(f"the block ends with '{last.name}', which is no terminator", last.location)


def _check_successors(op: Operation) -> None:
    if not _is_last(op):
        raise IRError("has successors, so it must be the last op of its block")
    region = None if op.parent_block is None else op.parent_block.parent_region
    for block in op.successors:
        if block.parent_region is not region:
            raise IRError("jumps to a block of another region")


def _check_symbols(table: Operation) -> None:
    seen: dict[str, Operation] = {}
    for op in table.regions[0].entry.ops:
        name = symbol_name(op)
        if name is not None and seen.setdefault(name, op) is not op:
            raise IRError(
                f"the symbol @{name} is already defined", op.location, [(seen[name].location, "it is here")]
            )


def verify(op: Operation) -> None:
    """Raises `IRError` at the first fault in `op` or inside it."""
    verify_as_read(op, None)


def verify_as_read(op: Operation, source: Source | None, verifier: Verifier | None = None) -> None:
    """A fault in an op whose own location names no file is placed in the text that it was just read from."""
    _verify(op, source, verifier or Verifier())


def _verify(op: Operation, source: Source | None, verifier: Verifier) -> None:
    """A dialect that was set aside to read a module does not check its attributes there later either."""
    top = op
    while (parent := parent_of(top)) is not None:
        top = parent
    dialects = getattr(top, "_set_aside", ())
    if dialects:
        with Assigned(set_aside, dialects):
            _check_all(op, source, _Walk(Verifier()))
    else:
        _check_all(op, source, _Walk(verifier))


def _check_all(op: Operation, source: Source | None, walk: _Walk) -> None:
    with deep_recursion, remembering_symbols(), unchanging():
        try:
            walk.check(op)
        except IRError as error:
            at = walk.current
            if at is None:
                raise
            message = f"'{at.name}' op {error.message}" if error.location is None else error.message
            location = error.location or at.location
            if source is not None and location.position is None:
                location = source.op_location(at.origin_offset)
            raise IRError(message, location, error.notes) from None
