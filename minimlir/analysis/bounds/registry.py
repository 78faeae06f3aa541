"""What each kind of op tells the analysis. The built-in dialects use these decorators as a plug-in does."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, get_args, overload

from minimlir.ir import Operation
from minimlir.ir.dialect import load_module
from minimlir.ir.ownership import on_change, register

FunctionT = TypeVar("FunctionT", bound=Callable[..., object])


class Model:
    """A registered function. `describe` takes `Phrases` in the place of `Facts`, and gives a sentence."""

    def __init__(
        self, state: Callable[..., Any], describe: Callable[..., str] | None = None, may_wrap: bool = False
    ) -> None:
        self.state = state
        self.describe = describe
        # Nothing is known of its result unless something is known of all operands, or it has `nsw`.
        self.may_wrap = may_wrap


class Registry:
    """A decorator. The annotation of the function's first parameter says which ops it is for."""

    def __init__(self, doc: str, built_in: str = "minimlir.value_bounds") -> None:
        self.__doc__ = doc
        self.built_in = built_in
        self.registered: dict[type, Model] = {}
        self.found: dict[type, Model | None] = {}
        on_change(self.found.clear)

    @overload
    def __call__(self, function: FunctionT, /) -> FunctionT: ...

    @overload
    def __call__(
        self, /, *, describe: Callable[..., str] | None = None, may_wrap: bool = False
    ) -> Callable[[FunctionT], FunctionT]: ...

    def __call__(
        self, function: Any = None, /, *, describe: Callable[..., str] | None = None, may_wrap: bool = False
    ) -> Any:
        def decorate(function: Any) -> Any:
            for kind in _roots(function):
                self.add(kind, Model(function, describe, may_wrap))
            return function

        return decorate if function is None else decorate(function)

    def add(self, kind: type, model: Model) -> None:
        register(self.registered, kind, model)
        self.found.clear()

    def find(self, op: Operation | None) -> Model | None:
        """What is registered for the nearest class of the op."""
        kind = type(op)
        if kind not in self.found:
            for base in kind.__mro__:
                _load_built_in(self.built_in, base.__module__)
            models = [self.registered[base] for base in kind.__mro__ if base in self.registered]
            self.found[kind] = models[0] if models else None
        return self.found[kind]


def _roots(function: Any) -> tuple[type, ...]:
    root = function.__annotations__.get(function.__code__.co_varnames[0])
    root = eval(root, function.__globals__) if isinstance(root, str) else root
    kinds = get_args(root) or (root,)
    if not all(isinstance(kind, type) and issubclass(kind, Operation) for kind in kinds):
        raise TypeError(f"the first parameter of {function.__name__} must be annotated with an op class")
    return kinds


@cache
def _load_built_in(package: str, module: str) -> None:
    """The models for the ops of `minimlir.dialects.NAME` are in the module `NAME` of this package."""
    if module.startswith("minimlir.dialects."):
        name = module.split(".")[2]
        if os.path.exists(os.path.join(load_module(package).__path__[0], f"{name}.py")):
            load_module(f"{package}.{name}")


value_bounds = Registry(
    "`f(op, result, facts)` gives an integer result as a `Linear`, or `None` if nothing is known of it."
)
size_bounds = Registry(
    "`f(op, result, axis)` gives a dynamic size of a result: an index, a value of its shape, or `None`."
)
branch_bounds = Registry("`f(op, region, facts)` gives the clauses that hold while the region runs.")
condition_bounds = Registry(
    "`f(op, outcome, facts)` gives the clauses that hold if the `i1` result has this outcome."
)
