"""Reading each statement as MLIR 22 if it can be, and else as an older release wrote it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from minimlir.compat.attributes import BUILTIN_RULES, STATEMENT_RULES, OlderAttributes
from minimlir.compat.forms import OlderForm, all_forms, forms_of
from minimlir.compat.generic import GenericAttributes, without_windows
from minimlir.compat.record import Record
from minimlir.compat.renames import names_since
from minimlir.compat.repairs.masks import permuted_mask
from minimlir.ir import NO_ATTRIBUTES, DictionaryAttr, IRError, registry
from minimlir.ir.schema import Schema
from minimlir.ir.traits import OpInfo
from minimlir.syntax.draft import UNRESOLVED
from minimlir.syntax.lexer import Lexer
from minimlir.syntax.literals import read_string
from minimlir.syntax.lr import Run
from minimlir.syntax.phrases import Phrase, Prototype, Statement
from minimlir.syntax.statements import StatementReader
from minimlir.syntax.tables import table_for
from minimlir.syntax.template import template_of

T = TypeVar("T")

# What MLIR 22 itself writes without a dialect.
_SHORT_NAMES = ("module", "unrealized_conversion_cast", "call", "call_indirect", "return")
# After an op, these show that a shorter form has matched the start of a longer one.
_CONTINUATIONS = ("(", ",", ":", "indexing_maps")


class OlderReader(StatementReader):
    def __init__(self, lexer: Lexer, allow_unregistered: bool, record: Record) -> None:
        super().__init__(lexer, allow_unregistered)
        self.record = record
        self.machine.extend(BUILTIN_RULES)
        self.machine.actions |= OlderAttributes(self, record).actions()

    def begin(self, statement: Statement, offset: int) -> Phrase:
        statement.run = Run(table_for(STATEMENT_RULES), "start")
        return super().begin(statement, offset)

    def begin_op(self, statement: Statement, name: str) -> Phrase:
        is_generic = name[0] == '"'
        if self.qualified(name) != name:
            return super().begin_op(statement, name)
        schemas = schemas_of(*self._names(statement, name))
        if not schemas:
            return super().begin_op(statement, name)
        if is_generic:
            return self.read_as(statement, schemas[0], True)
        names = statement.run.names[:]

        def read(schema: Schema) -> Phrase:
            self.lexer.seek(statement.name_offset + len(name))
            statement.run.names, statement.arguments, statement.labels = names[:], [], {}
            phrase = self.read_as(statement, schema, False)
            if self.lexer.token in _CONTINUATIONS:
                raise self.lexer.unexpected("an op")
            return phrase

        return _first_success(read, schemas)

    def qualified(self, name: str) -> str:
        """The name with the default dialect in front, if that has such an op."""
        longer = f"{self.default_dialect}.{name}"
        return longer if self.default_dialect and "." not in name and registry.find_op(longer) else name

    def _names(self, statement: Statement, spelled: str) -> list[str]:
        name = read_string(spelled) if spelled[0] == '"' else spelled
        if "." not in spelled and spelled[0] != '"' and name not in _SHORT_NAMES:
            name = f"std.{name}"
        return names_since(name, spelled, self.record, statement.name_offset)

    def finish(self, statement: Statement, info: OpInfo) -> Prototype:
        """The text that has been read may also be that of an older form with the same rules."""
        if not isinstance(info, Schema):
            return super().finish(statement, info)
        template, parts = statement.template, statement.run.values[0]
        if info.name == "linalg.generic":
            parts = statement.run.values[0] = without_windows(
                parts, partial(self.record.note, offset=statement.name_offset)
            )

        def finish_as(schema: Schema) -> Prototype:
            if template is None:
                statement.run.values[0] = self._with_todays_attributes(statement, schema, parts)
            else:
                statement.template = template_of(schema)
            return StatementReader.finish(self, statement, schema)

        others = [each for each in schemas_of(info.name) if each is not info]
        alike = [each for each in others if template is None or each.op_class.syntax == info.op_class.syntax]
        prototype = _first_success(finish_as, [info, *alike])
        form, mask = prototype.model.info.op_class, permuted_mask(prototype.model)
        if mask is not None and template is not None:
            mask.type = UNRESOLVED  # The age of the file decides the order of its axes.
        if issubclass(form, OlderForm) and not form.may_be_a_slip:
            self.record.note(form.found or form.op_name, form.today, form.until, statement.name_offset)
        return prototype

    def _with_todays_attributes(self, statement: Statement, schema: Schema, parts: list[Any]) -> list[Any]:
        operands, successors, properties, regions, attributes, *rest = parts
        if not isinstance(properties, DictionaryAttr | None):
            return parts
        given = dict((properties or NO_ATTRIBUTES).entries) | dict((attributes or NO_ATTRIBUTES).entries)
        note = partial(self.record.note, offset=statement.name_offset)
        upgraded = GenericAttributes(schema, dict(given), len(operands or ()), note)
        upgraded.upgrade()
        if upgraded.given == given:
            return parts
        return [operands, successors, None, regions, DictionaryAttr.of(upgraded.given), *rest]


def schemas_of(*names: str) -> list[Schema]:
    """Today's op, if there is one, and then the older forms."""
    today = registry.find_op(names[-1])
    forms = [form for name in names for form in forms_of(name)]
    return [each.schema() for each in [*([today] if today else []), *forms]]


def _first_success(attempt: Callable[[Schema], T], schemas: list[Schema]) -> T:
    """If all fail, the error is that of the first, which tells today's spelling."""
    errors: list[IRError] = []
    for schema in schemas:
        try:
            return attempt(schema)
        except IRError as error:
            errors.append(error)
    raise errors[0]


def all_rules() -> list[str]:
    """Those of each table that reading older files may need, for an install to build."""
    templates = [template_of(form.schema()) for form in all_forms()]
    return [BUILTIN_RULES, STATEMENT_RULES, *[template.rules for template in templates if template]]
