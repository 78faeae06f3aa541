"""A whole plug-in: which records go into it, and a trial run of what comes out."""

from __future__ import annotations

import os
import sys
import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from minimlir.ir import IRError
from minimlir.ir.dialect import BUILTIN_DIALECTS, REPLACEABLE_DIALECTS
from minimlir.ir.locations import FileLocation
from minimlir.ir.ownership import withdraw
from minimlir.ir.registry import from_plugins
from minimlir.syntax.parameters import format_of
from minimlir.syntax.tables import op_table
from minimlir.syntax.template import SyntaxStringError
from minimlir.tablegen.definitions import Definitions, full_name
from minimlir.tablegen.ops import ImportedOp, cpp_class, op_name
from minimlir.tablegen.records import Record, Records, last_name
from minimlir.tablegen.source import WIDTH, Source, quoted


@dataclass
class Imported:
    text: str
    """The plug-in."""
    ops: list[ImportedOp]
    declared: list[str]
    """The types and attributes that it declares."""
    kept: dict[str, str]
    """The ops, types and attributes that are kept as text, each with the reason."""


def import_dialect(inputs: Sequence[Records], dialects: Collection[str] = ()) -> Imported:
    """Without `dialects` it takes each dialect that has ops in `inputs` and is not built in."""
    try:
        chosen = _chosen(inputs, dialects)
        imported = _translate(inputs, chosen, {})
        refused = _trial(imported.text)
        return _translate(inputs, chosen, refused) if refused else imported
    except (LookupError, AttributeError, TypeError) as error:
        cause = f"these records are not those of an MLIR dialect: {type(error).__name__}: {error}"
        raise IRError(cause, FileLocation(inputs[0].file, 1, 1)) from error


def _chosen(inputs: Sequence[Records], wanted: Collection[str]) -> list[str]:
    with_ops = [op["opDialect"].text("name") for each in inputs for op in each.all("Op")]
    with_types = [one["dialect"].text("name") for each in inputs for one in each.all("AttrOrTypeDef")]
    found = list(dict.fromkeys(with_ops or [name for name in with_types if name != "builtin"]))
    start = FileLocation(inputs[0].file, 1, 1)
    for name in set(wanted).difference(with_ops, with_types):
        raise IRError(f"there is no dialect '{name}' here, only: {', '.join(found) or 'none'}", start)
    chosen = list(wanted) or [name for name in found if name not in BUILTIN_DIALECTS] or found
    if not chosen:
        raise IRError("there are no ops, types or attributes here; pass the file that defines them", start)
    for name in set(chosen).intersection(BUILTIN_DIALECTS).difference(REPLACEABLE_DIALECTS):
        raise IRError(f"the dialect '{name}' is built in, so there is no need to import it", start)
    return chosen


def _in_order(records: list[Record]) -> list[Record]:
    """As in their files; the JSON has them by name."""

    def place(record: Record) -> tuple[str, int]:
        file, _, line = (record["!locs"] or [":0"])[-1].rpartition(":")
        return file, int(line)

    return sorted(records, key=place)


def _translate(inputs: Sequence[Records], chosen: list[str], refused: dict[str, str]) -> Imported:
    source = Source()
    for name in chosen:
        variable = source.name("DIALECT" if len(chosen) == 1 else f"{name.upper()}_DIALECT")
        source.add(f"{variable} = Dialect({quoted(name)}, is_partial=True)")
    found = [one for each in inputs for one in _in_order(each.all("AttrOrTypeDef"))]
    own = {
        (one.is_a("TypeDef"), full_name(one)): one for one in found if one["dialect"].text("name") in chosen
    }
    enums = [one for each in inputs for kind in ("EnumAttrInfo", "EnumInfo") for one in each.all(kind)]
    definitions = Definitions(source, [one for one in own.values() if one.text("mnemonic")], enums, refused)
    for cpp in definitions.records:
        definitions.definition(cpp)
    every_op = {op_name(op): op for each in inputs for op in _in_order(each.all("Op"))}
    records = [op for op in every_op.values() if op["opDialect"].text("name") in chosen]
    names = {f"{last_name(op.text('cppNamespace'))}::{cpp_class(op)}": op_name(op) for op in records}
    ops = [ImportedOp(op, definitions, names) for op in records]
    for op in ops:
        cpp = cpp_class(op.op)
        source.add(op.text(source.name(cpp[0].upper() + cpp[1:], op.name.partition(".")[0].title())))
    files = ", ".join(dict.fromkeys([os.path.basename(each.file).replace('"', "") for each in inputs]))
    header = f'"""The dialect {" and ".join(chosen)}, as minimlir-import-dialect translated it.\n\n'
    header += "".join([f"{line}\n" for line in textwrap.wrap(f"It was read from {files}.", WIDTH)]) + '"""'
    if definitions.kept:
        source.add("\n# These are kept as text:")
        source.blocks += [f"# {name}: {reason}." for name, reason in definitions.kept.items()]
    kept = definitions.kept | {op.name: op.kept for op in ops if op.kept}
    return Imported(source.text(header), ops, definitions.declared, kept)


def _trial(text: str) -> dict[str, str]:
    """Runs the plug-in and builds its tables. Returns what is wrong with each syntax that has none."""
    module = ModuleType("minimlir_import_trial")
    sys.modules[module.__name__] = module
    refused = {}
    try:
        exec(text, vars(module))
        for sign, kind in ("", "op"), ("!", "type"), ("#", "attribute"):
            for each in from_plugins(kind):
                try:
                    if isinstance(each, type) and each.__module__ == module.__name__:
                        _build(each, kind)
                except SyntaxStringError as error:
                    name = getattr(each, "op_name", None) or each.name
                    refused[sign + name] = (
                        f"its format cannot be parsed here, as {str(error).split(': ', 1)[1]}"
                    )
    finally:
        withdraw(module.__name__)
        del sys.modules[module.__name__]
    return refused


def _build(declared: Any, kind: str) -> None:
    if kind == "op":
        op_table(declared.schema())
    else:
        format_of(declared)
