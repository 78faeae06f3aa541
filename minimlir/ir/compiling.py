"""What the modules that mypyc compiles need from a module that it leaves alone."""

from typing import TYPE_CHECKING, Any

from minimlir.ir.interned import Type

__all__ = ["TypeT_co", "mypyc_attr"]

if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr
    from typing_extensions import TypeVar

    # The default lets a bare `Value` stand for a value of any type.
    TypeT_co = TypeVar("TypeT_co", bound=Type, covariant=True, default=Any)
else:
    from typing import TypeVar

    TypeT_co = TypeVar("TypeT_co", bound=Type, covariant=True)

    def mypyc_attr(**_):
        return lambda cls: cls
