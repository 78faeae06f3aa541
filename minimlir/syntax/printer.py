"""Writing IR as mlir-opt does."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from minimlir.ir.attributes import entries_text
from minimlir.ir.elements import DenseArrayAttr
from minimlir.ir.graph import Block, Operation, Region, Value
from minimlir.ir.interned import Attribute
from minimlir.ir.limits import deep_recursion
from minimlir.ir.memo import uses_memos
from minimlir.ir.schema import Schema
from minimlir.ir.strings import quoted
from minimlir.ir.typecheck import signature
from minimlir.ir.types import I32, result_types_text
from minimlir.syntax.aliases import Speller
from minimlir.syntax.draft import SEGMENT_KEYS
from minimlir.syntax.numbering import Numbering
from minimlir.syntax.printing_flags import PrintingFlags
from minimlir.syntax.resources import Text, resources_text
from minimlir.syntax.template import template_of
from minimlir.syntax.writer import Writer

_MARK: Final = "\0"
_UNKNOWN: Final = "<<UNKNOWN SSA VALUE>>"
_MAX_REMEMBERED: Final = 20_000


class _Form:
    """The text of all ops with one signature: fixed parts, and between them the names of operands.

    The labels of successors count as further operands.
    """

    def __init__(self, marked: str) -> None:
        self.parts = marked.split(_MARK)
        self.operands = [int(position) for position in self.parts[1::2]]
        # Further lines are indented to the depth of one op.
        self.is_one_line = "\n" not in marked


def _mark(position: int) -> str:
    return f"{_MARK}{position}{_MARK}"


class Printer(Writer):
    def __init__(self, numbering: Numbering, speller: Speller) -> None:
        super().__init__(speller.show)
        self.skips_regions = speller.flags.skip_regions
        self.shows_users = speller.flags.value_users
        self.numbering = numbering
        self.speller = speller
        self.locations = speller.flags.locations
        self.value_names = numbering.values
        self.default_dialect = "builtin"
        self.uses_memos = uses_memos()
        self.forms: dict[tuple[object, ...], _Form] = {}
        # While a form is made, the marks of the successors.
        self.block_marks: dict[Block, str] = {}

    def name(self, value: Value) -> str:
        return self.value_names.get(value, _UNKNOWN)

    def label(self, block: Block) -> str:
        if self.block_marks:
            return self.block_marks[block]
        return f"^bb{self.numbering.blocks[block]}" if block in self.numbering.blocks else "^INVALIDBLOCK"

    def argument(self, value: Value, attributes: Attribute | None = None, typed: bool = True) -> str:
        text = f"{self.name(value)}: {self.show(value.type)}" if typed else self.name(value)
        if attributes is not None:
            text = f"{text} {self.speller.show_in_passing(attributes)}"
        return f"{text} {self.speller.show_in_full(value.location)}" if self.locations else text

    def region(self, region: Region, arguments: bool = True, terminator: bool = True) -> str:
        return self._region(region, arguments, terminator, False)

    def _region(self, region: Region, arguments: bool, terminator: bool, labels_empty: bool) -> str:
        if self.skips_regions:
            return "{...}"
        outer, outer_dialect, parent = self.indent, self.default_dialect, region.parent_op
        self.indent = f"{outer}  "
        self.default_dialect = "" if parent is None else getattr(parent.info.op_class, "default_dialect", "")
        lines = ["{\n"]
        for position, block in enumerate(region.blocks):
            if position > 0 or (arguments and block.arguments) or (labels_empty and block.first_op is None):
                lines.append(f"{outer}{self._header(block, position)}\n")
            if self.shows_users:
                from minimlir.syntax.reading_aids import argument_comment

                lines += [
                    f"{self.indent}{argument_comment(each, self.numbering)}\n" for each in block.arguments
                ]
            ops = block.ops
            if ops and not terminator and position == 0 and _is_implied(ops[-1]):
                ops.pop()
            for op in ops:
                self.write_statement(op, lines)
        self.indent, self.default_dialect = outer, outer_dialect
        lines.append(f"{outer}}}")
        return "".join(lines)

    def _header(self, block: Block, position: int) -> str:
        text = self.label(block)
        if block.arguments:
            text += f"({', '.join([self.argument(argument) for argument in block.arguments])})"
        sources = sorted([self.numbering.blocks.get(source, -1) for source in block.predecessors])
        if not sources:
            return f"{text}:  // no predecessors" if position > 0 else f"{text}:"
        count = "pred" if len(sources) == 1 else f"{len(sources)} preds"
        return f"{text}:  // {count}: {', '.join([f'^bb{source}' for source in sources])}"

    def write_statement(self, op: Operation, lines: list[str]) -> None:
        end = "\n"
        if self.locations:
            location = self.speller.show_trailing(op.location)
            if self.speller.flags.pretty_locations:
                end = f" {self.speller.definitions.get(op.location, location)}\n"
            else:
                end = f" loc({location})\n" if location[0] == "#" else f" {location}\n"
        if self.shows_users:
            from minimlir.syntax.reading_aids import op_comment

            end = f"{end[:-1]}{op_comment(op, self.numbering)}\n"
        if not op.results:
            lines.append(f"{self.indent}{self.op(op)}{end}")
        else:
            defined = self.name(op.results[0]) if len(op.results) == 1 else self.numbering.groups[op]
            lines.append(f"{self.indent}{defined} = {self.op(op)}{end}")

    def op(self, op: Operation) -> str:
        if op.regions:
            return self._spell_op(op)
        key, operands = signature(op), op.operands
        if op.successors or op.info.dialect == self.default_dialect:
            key = (key, len(op.successors), self.default_dialect)
        form = self.forms.get(key)
        if form is None:
            form = self._new_form(op)
            if form is None:
                return self._spell_op(op)
            if form.is_one_line:
                self.forms[key] = form
        parts, at = form.parts, 1
        for position in form.operands:
            if position < len(operands):
                parts[at] = self.value_names.get(operands[position], _UNKNOWN)
            else:
                parts[at] = self.label(op.successors[position - len(operands)])
            at += 2
        return "".join(parts)

    def _new_form(self, op: Operation) -> _Form | None:
        count = len(op.operands)
        marks = {value: _mark(position) for position, value in enumerate(op.operands)}
        labels = {block: _mark(count + position) for position, block in enumerate(op.successors)}
        if len(marks) < count or len(labels) < len(op.successors) or not self.uses_memos:
            return None
        if op.info.is_opaque and _MARK in "".join([part for part in op.properties if isinstance(part, str)]):
            return None
        if len(self.forms) >= _MAX_REMEMBERED:
            self.forms.clear()
        self.value_names, self.block_marks = marks, labels
        form = _Form(self._spell_op(op))
        self.value_names, self.block_marks = self.numbering.values, {}
        return form

    def _spell_op(self, op: Operation) -> str:
        info = op.info
        if info.is_opaque:
            text: str = info.op_class.write(op, self)
            return text
        template = template_of(info) if isinstance(info, Schema) and not self.numbering.is_generic else None
        if template is None:
            return self._generic_op(op)
        is_short = info.dialect == self.default_dialect and info.name.count(".") == 1
        return (info.name[len(info.dialect) + 1 :] if is_short else info.name) + template.write(op, self)

    def _generic_op(self, op: Operation) -> str:
        """The parts are spelled in the order in which mlir-opt numbers their aliases."""
        regions = ", ".join([self._region(region, True, True, True) for region in op.regions])
        type = f"({self.types(op.operands)}) -> {result_types_text(op.result_types, self.show)}"
        info = op.info
        if isinstance(info, Schema):
            entries = inherent_attributes(op, info)
            for _, attribute in sorted([*entries, *op.attributes.entries], key=_key):
                self.show(attribute)
            properties = entries_text(entries, self.show) if entries else ""
        else:
            properties = self.speller.show_in_passing(op.properties[0]) if op.properties else ""
        return "".join(
            [
                f"{quoted(info.name)}({self.names(op.operands)})",
                f"[{', '.join([self.label(block) for block in op.successors])}]" if op.successors else "",
                f" <{properties}>" if properties else "",
                f" ({regions})" if regions else "",
                f" {self.show(op.attributes)}" if op.attributes.entries else "",
                f" : {type}",
            ]
        )


def _is_implied(op: Operation) -> bool:
    return op.info.is_terminator and not op.operands and not op.attributes.entries


def inherent_attributes(op: Operation, schema: Schema) -> list[tuple[str, Attribute]]:
    entries: list[tuple[str, Attribute]] = []
    for field in schema.properties:
        value = op.properties[field.position]
        attribute = None if value is None else field.codec.encode(value)
        if attribute is not None:
            entries.append((field.key, attribute))
    if schema.has_segment_sizes:
        entries.append((SEGMENT_KEYS[0], DenseArrayAttr(I32, op.segments)))
    return sorted(entries, key=_key)


def _key(entry: tuple[str, Attribute]) -> str:
    return entry[0]


def to_text(
    op: Operation,
    *,
    generic: bool = False,
    local_scope: bool = False,
    locations: bool = False,
    elide_above: int | None = None,
    skip_regions: bool = False,
) -> str:
    """A whole file for an op without a parent; else, or with `local_scope`, the op alone without aliases."""
    flags = PrintingFlags(
        generic=generic,
        local_scope=local_scope,
        locations=locations,
        elide_above=elide_above,
        skip_regions=skip_regions,
    )
    return "".join([str(piece) for piece in text_pieces(op, flags)])


def text_pieces(op: Operation, flags: PrintingFlags) -> list[Text]:
    is_file = op.parent_block is None and not flags.local_scope
    root = op
    while root.parent_op is not None and (not root.info.is_isolated or (root is op and op.operands)):
        root = root.parent_op
    with deep_recursion:
        numbering = Numbering(root, flags)
        speller = Speller(is_file, flags)
        text = _statement(op, Printer(numbering, speller))
        if not speller.is_final():
            speller = speller.renumbered()
            text = _statement(op, Printer(numbering, speller))
    if not is_file:
        return [text[:-1]]
    resources = resources_text(
        getattr(op, "resources", {}), speller.used_resources, flags.elide_resources_above
    )
    leading, trailing = speller.definitions_texts()
    return [leading, text, trailing, *resources]


def statements_of(root: Operation, ops: Iterable[Operation]) -> dict[Operation, str]:
    """One line for each of these ops inside `root`, without regions and large constants."""
    flags = PrintingFlags(local_scope=True, elide_above=16, skip_regions=True)
    printer = Printer(Numbering(root, flags), Speller(False, flags))
    return {op: _statement(op, printer)[:-1] for op in ops}


def _statement(op: Operation, printer: Printer) -> str:
    lines: list[str] = []
    printer.write_statement(op, lines)
    return lines[0]
