"""Finding an op's class by its name. A dialect is imported when one of its ops is first met."""

from __future__ import annotations

import sys
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from minimlir.ir.graph import Operation
from minimlir.ir.traits import OpInfo

if TYPE_CHECKING:
    from types import ModuleType

    from minimlir.ir.op import Op

BUILTIN_DIALECTS = (
    "affine",
    "arith",
    "bufferization",
    "builtin",
    "cf",
    "func",
    "index",
    "linalg",
    "math",
    "memref",
    "scf",
    "tensor",
    "ub",
    "vector",
)

# Rare ops that a dialect declares in a module of their own, which is imported at the first name not found.
_RARE_OPS = {"linalg": "minimlir.dialects.linalg.tables"}

_ops: dict[str, type[Op]] = {}
_dialects: set[str] = set(BUILTIN_DIALECTS)


class UnknownOp(Operation):
    """An op of a dialect that is not declared. It may do anything.

    Its `properties` hold the attribute between `<` and `>`, if there is one.
    """


def register(name: str, op_class: type[Op]) -> None:
    _ops[name] = op_class
    _dialects.add(name.partition(".")[0])


def load_module(name: str) -> ModuleType:
    __import__(name)  # Cheaper at start-up than importing importlib.
    return sys.modules[name]


def load_dialect(dialect: str) -> ModuleType | None:
    return load_module(f"minimlir.dialects.{dialect}") if dialect in BUILTIN_DIALECTS else None


def attribute_check(key: str, hook: str) -> Any:
    """The function `hook` of the dialect that the attribute `dialect.name` belongs to, if it has one."""
    return getattr(load_dialect(key.partition(".")[0]), hook, None) if "." in key else None


def is_dialect(name: str) -> bool:
    return name in _dialects


def find_op(name: str) -> type[Op] | None:
    if name not in _ops:
        dialect = name.partition(".")[0]
        load_dialect(dialect)
        if name not in _ops and dialect in _RARE_OPS:
            load_module(_RARE_OPS[dialect])
    return _ops.get(name)


def all_ops() -> dict[str, type[Op]]:
    """Every declared op, by name in order."""
    for dialect in BUILTIN_DIALECTS:
        load_dialect(dialect)
    for module in _RARE_OPS.values():
        load_module(module)
    return dict(sorted(_ops.items()))


def plugin_ops() -> list[type[Op]]:
    return [op for op in _ops.values() if not op.__module__.startswith("minimlir.")]


@lru_cache(maxsize=1024)
def unknown_op_info(name: str) -> OpInfo:
    return OpInfo(name, UnknownOp, (), is_registered=False)
