"""Finding an op's class by its name."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from minimlir.ir.dialect import (
    BUILTIN_DIALECTS,
    DECLARED,
    find,
    find_dialect,
    load_dialect,
    load_module,
    set_aside,
)
from minimlir.ir.graph import Operation
from minimlir.ir.ownership import BUILT_IN, on_change, owner_of
from minimlir.ir.traits import OpInfo

if TYPE_CHECKING:
    from minimlir.ir.op import Op

__all__ = ["BUILTIN_DIALECTS", "find_dialect", "load_dialect", "load_module"]


class UnknownOp(Operation):
    """An op of a dialect that is not declared. It may do anything.

    Its `properties` hold the attribute between `<` and `>`, if there is one.
    """


def attribute_check(key: str, hook: str) -> Any:
    """The hook of the dialect that the attribute `dialect.name` belongs to, if it has one."""
    dialect = find_dialect(key.partition(".")[0]) if "." in key else None
    return None if dialect is None else getattr(dialect, hook)


@lru_cache(maxsize=1024)
def is_dialect(name: str) -> bool:
    """A plug-in's ops make their prefix a dialect even without a `Dialect`."""
    if name in BUILTIN_DIALECTS or name in DECLARED["dialect"]:
        return True
    return any(op.partition(".")[0] == name for op in DECLARED["op"])


on_change(is_dialect.cache_clear)


def may_be_unknown(op_name: str) -> bool:
    """Whether an op of this name may exist although no class declares it."""
    prefix = op_name.partition(".")[0]
    dialect = find_dialect(prefix)
    return (prefix in set_aside.get() or not is_dialect(prefix)) if dialect is None else dialect.is_partial


def find_op(name: str) -> type[Op] | None:
    found: type[Op] | None = find("op", name)
    return found


def all_ops() -> dict[str, type[Op]]:
    """Every declared op, by name in order."""
    built_in = [dialect.ops for dialect in map(find_dialect, BUILTIN_DIALECTS) if dialect is not None]
    return dict(sorted([item for ops in [*built_in, DECLARED["op"]] for item in ops.items()], key=_name))


def _name(item: tuple[str, Any]) -> str:
    return item[0]


def from_plugins(kind: str) -> list[Any]:
    """The ops, types or attributes that plug-ins have declared."""
    table = DECLARED[kind]
    return [each for name, each in table.items() if owner_of(table, name) != BUILT_IN]


@lru_cache(maxsize=1024)
def unknown_op_info(name: str) -> OpInfo:
    return OpInfo(name, UnknownOp, (), is_registered=False)
