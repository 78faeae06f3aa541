"""Dialects, and the names that they declare. A built-in one is imported when its name is first met."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from minimlir.ir.ownership import BUILT_IN, calling_module, owner_of, register

if TYPE_CHECKING:
    from types import ModuleType

    from minimlir.ir.graph import Operation
    from minimlir.ir.interned import Attribute, Type
    from minimlir.ir.op import Op

# Each is a module of `minimlir.dialects`. A new one joins the second list: plug-ins that declared its ops
# before it was built in still replace them, with a warning.
_FIXED = "affine arith bufferization builtin cf func index linalg math memref scf tensor ub vector"
REPLACEABLE_DIALECTS: tuple[str, ...] = ("complex", "gpu", "pdl")
BUILTIN_DIALECTS = tuple(sorted([*_FIXED.split(), *REPLACEABLE_DIALECTS]))

# By kind and full name. An attribute is a class, or the codec of an enum.
DECLARED: dict[str, dict[str, Any]] = {"dialect": {}, "op": {}, "type": {}, "attribute": {}}

set_aside: ContextVar[tuple[str, ...]] = ContextVar("set_aside", default=())
"""Dialects that count as unknown, while a file is read that their declarations refuse."""


class Dialect:
    """Ops, types, attributes and rules that share a prefix, and the hooks that serve all of them.

    A class joins the dialect that its name starts with, so `ops`, `types` and `attributes` may be left out.
    """

    def __init__(
        self,
        name: str,
        *,
        ops: Iterable[type[Op]] = (),
        types: Iterable[type[Type]] = (),
        attributes: Iterable[Any] = (),
        rules: Iterable[Any] = (),
        materialize_constant: Callable[[Attribute, Any], Operation | None] | None = None,
        verify_attribute: Callable[[Any, str, Attribute], None] | None = None,
        verify_argument_attribute: Callable[[str, Attribute], None] | None = None,
        is_partial: bool = False,
        rule_folders: Iterable[str] = (),
        rare_ops: str = "",
    ) -> None:
        for member in [*ops, *types, *attributes]:
            own = getattr(member, "op_name", None) or getattr(member, "name", "")
            if own.partition(".")[0] != name:
                raise TypeError(f"the dialect '{name}' lists {member!r}, whose name does not start with it")
        self.name = name
        # The canonicalizer's rules, in the order in which they are tried.
        self.rules = tuple(rules)
        # The op for a constant that a fold of this dialect gave, or `None` if there is none.
        self.materialize_constant = materialize_constant
        # They check an attribute `name.*` of any op, and of a function's argument.
        self.verify_attribute = verify_attribute
        self.verify_argument_attribute = verify_argument_attribute
        # Ops, types and attributes that it does not declare count as those of an unknown dialect.
        self.is_partial = is_partial
        # For a built-in dialect: the folders of `patterns/` with its rules, beside the one of its name.
        self.rule_folders = tuple(rule_folders)
        # A module that declares further ops, and is imported at the first name that is not found.
        self.rare_ops = rare_ops
        declare("dialect", name, self)

    @property
    def ops(self) -> dict[str, type[Op]]:
        if self.rare_ops:
            load_module(self.rare_ops)
        return self._members("op")

    @property
    def types(self) -> dict[str, type[Type]]:
        return self._members("type")

    @property
    def attributes(self) -> dict[str, Any]:
        return self._members("attribute")

    def _members(self, kind: str) -> dict[str, Any]:
        return {name: each for name, each in DECLARED[kind].items() if name.partition(".")[0] == self.name}

    def __repr__(self) -> str:
        return f"<dialect {self.name}>"


def declare(kind: str, name: str, member: object) -> None:
    """Only the same declaration may be run again, as the cell of a notebook is."""
    table, owner, dialect = DECLARED[kind], calling_module(), name.partition(".")[0]
    known = table.get(name) if owner == BUILT_IN else find(kind, name)
    if known is not None:
        earlier = owner_of(table, name)
        if earlier != owner and dialect in REPLACEABLE_DIALECTS and BUILT_IN in (earlier, owner):
            if owner_of(DECLARED["dialect"], dialect) == BUILT_IN:
                from warnings import warn

                warn(f"a plug-in replaces the built-in {kind} '{name}'", stacklevel=3)
        elif earlier != owner or getattr(known, "__name__", "") != getattr(member, "__name__", ""):
            home = getattr(sys.modules.get(earlier), "__file__", None) or earlier
            where = "built in" if earlier == BUILT_IN else f"already declared in {home}"
            raise TypeError(f"the {kind} '{name}' is {where}, and cannot be declared again")
    register(table, name, member, owner)


def find(kind: str, name: str) -> Any:
    table = DECLARED[kind]
    if (hidden := set_aside.get()) and name.partition(".")[0] in hidden:
        return None
    if name not in table:
        prefix = name.partition(".")[0]
        load_dialect(prefix)
        dialect = DECLARED["dialect"].get(prefix)
        if kind == "op" and name not in table and dialect is not None and dialect.rare_ops:
            load_module(dialect.rare_ops)
    return table.get(name)


def find_dialect(name: str) -> Dialect | None:
    """`None` also for a prefix that ops were declared with, but no `Dialect`."""
    found: Dialect | None = find("dialect", name)
    return found


def loaded_dialects() -> list[Dialect]:
    return list(DECLARED["dialect"].values())


def load_dialect(name: str) -> ModuleType | None:
    return load_module(f"minimlir.dialects.{name}") if name in BUILTIN_DIALECTS else None


def load_module(name: str) -> ModuleType:
    __import__(name)  # Cheaper at start-up than importing importlib.
    return sys.modules[name]
