"""What the rules of `older.lark` stand for, and the words of attributes that were renamed."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from minimlir.compat.record import Record
from minimlir.ir import AffineMap, Attribute, DialectAttr, IRError, MemRefType, StridedLayout, Type, affine
from minimlir.regexes import regex
from minimlir.syntax import builtin_rules, literals
from minimlir.syntax.grammar_files import read_grammar
from minimlir.syntax.lexer import TOKEN_PATTERNS
from minimlir.syntax.lr import Actions
from minimlir.syntax.statements import StatementReader

BUILTIN_RULES = read_grammar("older")
STATEMENT_RULES = '?start: statement\n%extend alias_definition: BANG_NAME "=" "type" type -> older_type_alias'

_OLDER_KINDS = frozenset(["<min>", "<max>", "<minf>", "<maxf>"])
_CLAUSE = regex(r"offset\s*:\s*[-?\w]+\s*,\s*strides")
_CLAUSE_IN_CODE = regex(rf"{TOKEN_PATTERNS['STRING']}|//.*|({_CLAUSE.pattern})")


class OlderAttributes:
    def __init__(self, reader: StatementReader, record: Record) -> None:
        self.lexer = reader.lexer
        self.definitions = reader.definitions
        self.record = record

    def actions(self) -> Actions:
        actions: Actions = {
            "named_attribute": self.named_attribute,
            "older_dense_array": self.dense_array,
            "older_opaque_elements": self.opaque_elements,
            "older_scalable_vector": self.scalable_vector,
            "older_strided_memref": self.strided_memref,
            "older_type_alias": self.type_alias,
        }
        # `offset:` was short for a map, so a file that has it may spell one type in both ways.
        text = self.lexer.text
        if _CLAUSE.search(text) and any(match[1] for match in _CLAUSE_IN_CODE.finditer(text)):
            actions["shaped_type"] = _with_strides_for_map
        return actions

    def _note(self, found: str, today: str, until: int) -> None:
        self.record.note(found, today, until, self.lexer.previous_end - 1)

    def named_attribute(self, name: str, body: str | None = None, type: Type | None = None) -> Any:
        """The op that has an older combining kind knows what it has become."""
        if name == "#vector.kind" and body in _OLDER_KINDS:
            return DialectAttr(name[1:], body)
        return self.definitions.attribute(name, body, type)

    def dense_array(self, element: Type, *numbers: str) -> Attribute:
        self._note("[:i64 ...]", "array<i64: ...>", 15)
        return literals.dense_array(element, *numbers)

    def opaque_elements(self, dialect: str, data: str) -> Callable[[Type], Attribute]:
        if dialect not in ("_", "", "elided_large_const") or data != "0xDEADBEEF":
            raise IRError("opaque<...> is gone from MLIR 22: write dense<...> or dense_resource<...>")
        self._note("elided opaque<...>", "dense_resource<__elided__>", 15)
        return partial(builtin_rules.dense_resource, "__elided__")

    def scalable_vector(self, start: str, first: str, others: str, element: str) -> Type:
        if not re.fullmatch(rf"(?:x[0-9]+)+ x(?:{TOKEN_PATTERNS['SCALAR_TYPE']})", f"{others} {element}"):
            raise IRError("expected scalable sizes and an element type, as in vector<[4]x[8]xf32>")
        self._note("vector<[4x8]x...>", "vector<[4]x[8]x...>", 16)
        sizes = "".join(f"[{size}]x" for size in (first + others).split("x"))
        return builtin_rules.shaped_type(start + sizes, builtin_rules.scalar_type(element[1:]))

    def strided_memref(
        self, start: str, element: Type, offset: Any, strides: list[Any], space: Attribute | None
    ) -> Type:
        self._note("offset: ..., strides: [...]", "strided<[...], offset: ...>", 15)
        if not start.startswith("memref"):
            raise IRError("only a memref has an offset and strides")
        strided = builtin_rules.ACTIONS["strided_layout"](strides, offset)
        layout = _as_map(strided) if _as_map(strided).is_identity else strided
        return builtin_rules.shaped_type(start, element, layout, *([] if space is None else [space]))

    def type_alias(self, name: str, type: Type) -> None:
        self._note("!name = type ...", "!name = ...", 14)
        self.definitions.define(name, type)


def _with_strides_for_map(start: str, element: Type, *attributes: Attribute) -> Type:
    type = builtin_rules.shaped_type(start, element, *attributes)
    if isinstance(type, MemRefType) and type.strided is not None and type.layout is _as_map(type.strided):
        return type.replace(layout=type.strided)
    return type


def _as_map(layout: StridedLayout) -> AffineMap:
    """The offset plus each index times its stride, with a symbol for each of these that is dynamic."""
    symbols = 0
    total = affine.constant(0)
    for axis, size in enumerate([layout.offset, *layout.strides], -1):
        term = affine.symbol(symbols) if size is None else affine.constant(size)
        symbols += size is None
        total = term if axis < 0 else total + affine.dim(axis) * term
    return AffineMap(len(layout.strides), symbols, (total,))
