"""Checking that IR is valid: structure, dominance, symbols, and each op's own rules."""

from __future__ import annotations

from typing import Final

from minimlir.analysis.dominance import Dominance
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Block, Operation, Region, Value
from minimlir.ir.limits import deep_recursion
from minimlir.ir.locations import Source
from minimlir.ir.memo import unchanging, uses_memos
from minimlir.ir.registry import attribute_check
from minimlir.ir.schema import Schema
from minimlir.ir.symbols import remembering_symbols, symbol_name
from minimlir.ir.traits import NoTerminator, OpInfo, SymbolTable
from minimlir.ir.typecheck import check_types, signature

_VISIBILITIES: Final = (None, "public", "private", "nested")
_MAX_REMEMBERED: Final = 50_000


class Verifier:
    """Verifies one op after another, and looks only once at each signature."""

    def __init__(self) -> None:
        self.valid: set[tuple[object, ...]] = set()
        # Kinds of op for which nothing but the signature and the operands needs a look.
        self.is_plain: dict[OpInfo, bool] = {}

    def verify(self, op: Operation) -> None:
        _verify(op, None, _Walk(self))


class _Walk:
    def __init__(self, verifier: Verifier) -> None:
        self.valid = verifier.valid
        self.is_plain = verifier.is_plain
        self.uses_memos = uses_memos()
        self.dominance = Dominance()
        # For each block around the current op, up to the nearest isolated one, the op in it that is open.
        self.open: dict[Block, Operation] = {}
        self.current: Operation | None = None

    def check(self, op: Operation) -> None:
        self.current = op
        info = op.info
        if isinstance(info, Schema):
            key = signature(op)
            if key not in self.valid:
                check_types(op, info)
                info.op_class.verify(op)
                _check_attributes(op, info)
                if len(self.valid) >= _MAX_REMEMBERED:
                    self.valid.clear()
                if self.uses_memos:
                    self.valid.add(key)
                self.is_plain[info] = self.uses_memos and _is_plain(info)
            if self.is_plain[info]:
                return
            _check_placement(op, info)
            _check_region_shapes(op, info)
        _check_successors(op)
        outside = self.open
        if info.is_isolated:
            self.open = {}
        for region in op.regions:
            self._check_region(op, region)
        self.open, self.current = outside, op
        if info.has(SymbolTable):
            _check_symbols(op)
        if isinstance(info, Schema):
            info.op_class.verify_in_context(op)

    def _check_region(self, owner: Operation, region: Region) -> None:
        self.current = owner
        if region.blocks and region.entry.branches:
            raise IRError("cannot have an entry block that is jumped to")
        for block in region.blocks:
            self.current = owner
            _check_ending(owner, region, block)
        for block in region.blocks:
            block.number_ops()
            is_run = len(region.blocks) == 1 or self.dominance.tree(region).is_reachable(block)
            op = block.first_op
            while op is not None:
                for value in op.operands:
                    if not self._is_plainly_visible(value, op, block):
                        self._check_visible(value, op, is_run)
                if op.regions:
                    self.open[block] = op
                self.check(op)
                op = op.next_op
            self.open.pop(block, None)

    def _is_plainly_visible(self, value: Value, op: Operation, block: Block) -> bool:
        producer = value.producer
        home = value.owner if producer is None else producer.parent_block
        if home is None:
            return False
        anchor = op if home is block else self.open.get(home)
        return anchor is not None and (producer is None or producer.block_order < anchor.block_order)

    def _check_visible(self, value: Value, op: Operation, is_run: bool) -> None:
        self.current = op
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


def _is_plain(schema: Schema) -> bool:
    is_placed = schema.is_terminator or schema.is_symbol or schema.op_class.parents
    return not (is_placed or schema.regions or schema.successors or "verify_in_context" in schema.overrides)


def _check_attributes(op: Operation, schema: Schema) -> None:
    for key, value in op.attributes.entries:
        if key in schema.property_by_key:
            raise IRError(f"cannot have the attribute '{key}', which is the name of one of its properties")
        check = attribute_check(key, "verify_attribute")
        if check is not None:
            check(op, key, value)


def _check_placement(op: Operation, schema: Schema) -> None:
    parent, parents = op.parent_op, schema.op_class.parents
    if schema.is_terminator and op.next_op is not None:
        raise IRError("must be the last op of its block")
    if parents and (parent is None or parent.name not in parents):
        wanted = " or ".join([f"'{name}'" for name in parents])
        raise IRError(
            f"must lie directly in {wanted}" + ("" if parent is None else f", not in '{parent.name}'")
        )
    if schema.is_symbol and symbol_name(op) is not None:
        visibility = getattr(op, "sym_visibility", None)
        if visibility not in _VISIBILITIES:
            raise IRError(f"expects the visibility public, private or nested, found '{visibility}'")
        if parent is not None and parent.info.is_registered and not parent.info.has(SymbolTable):
            raise IRError(f"is a symbol, so it must lie in a symbol table, not in '{parent.name}'")


def _check_region_shapes(op: Operation, schema: Schema) -> None:
    for position, region in enumerate(op.regions):
        field = schema.regions[min(position, len(schema.regions) - 1)]
        count = len(region.blocks)
        if field.blocks != "any" and (count > 1 or (count == 0 and field.blocks == "one")):
            wanted = "one block" if field.blocks == "one" else "at most one block"
            raise IRError(f"expects {wanted} in its region '{field.name}', found {count}")
        last = region.blocks[-1].last_op if count else None
        if field.terminator and last is not None and last.name != field.terminator:
            raise IRError(
                f"expects its region '{field.name}' to end with '{field.terminator}', found '{last.name}'",
                notes=[(last.location, "the region ends here")],
            )


def _check_ending(owner: Operation, region: Region, block: Block) -> None:
    if len(region.blocks) == 1 and (not owner.info.is_registered or owner.info.has(NoTerminator)):
        return
    last = block.last_op
    if last is None:
        raise IRError("has an empty block; a block needs at least a terminator")
    if last.info.is_registered and not last.info.is_terminator:
        raise IRError(f"the block ends with '{last.name}', which is no terminator", last.location)


def _check_successors(op: Operation) -> None:
    if op.successors and op.next_op is not None:
        raise IRError("has successors, so it must be the last op of its block")
    for block in op.successors:
        if block.parent_region is not op.parent_region:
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


def verify_as_read(op: Operation, source: Source | None) -> None:
    """A fault in an op whose own location names no file is placed in the text that it was just read from."""
    _verify(op, source, _Walk(Verifier()))


def _verify(op: Operation, source: Source | None, walk: _Walk) -> None:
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
