"""Folds and patterns: plain functions, with a name and a reason."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final, Generic, TypeVar, get_args, overload

from minimlir.ir.graph import Operation, Value
from minimlir.ir.interned import Attribute
from minimlir.ir.locations import Location
from minimlir.ir.traits import OpInfo, Trait

EXTRAS: Final = "extras"
"""The label of a rewrite that `mlir-opt --canonicalize` lacks."""

INTERPROCEDURAL: Final = "interprocedural"
"""The label of a rewrite that keeps what a private function computes only for the calls that it has."""


class Done:
    """The type of `DONE`."""


DONE: Final = Done()
"""What a pattern returns when it has made all its changes through the rewriter."""

Folded = Value | Attribute | int
"""What one result becomes: a value, or a constant. An `int` takes the result's type."""

Outcome = Folded | Sequence[Folded] | Operation | Done | None
"""`None`: no match. The op itself: changed in place. Another op: its results, and it is inserted
if it is in no block yet. Else one replacement for each result; `()` erases an op that has none.
A result that stands in its own place is kept, and so is the op; some other result must then have a use."""

Fact = str | tuple[str, Sequence[Value]]
"""What a rewrite rests on: a sentence, or a format string and the values whose names fill it."""

FunctionT = TypeVar("FunctionT", bound=Callable[..., Outcome])


class Rule(Generic[FunctionT]):
    """A fold or a pattern. The annotation of the function's first parameter says which ops it is for."""

    def __init__(
        self, function: FunctionT, is_fold: bool, benefit: int, labels: Iterable[str], trait: Trait | None
    ) -> None:
        if isinstance(function, type):
            raise TypeError(f"the decorator takes no op class: write (op: {function.__name__}, ...) instead")
        self.function = function
        self.is_fold = is_fold
        self.benefit = benefit
        self.labels = frozenset(labels)
        self.trait = trait
        self.name = function.__name__.strip("_").replace("_", "-")
        parameters = function.__code__.co_varnames[: function.__code__.co_argcount]
        if len(parameters) != (1 if is_fold else 2) or parameters[0] not in function.__annotations__:
            expected = "(op: SomeOp)" if is_fold else "(op: SomeOp, rw: Rewriter)"
            raise TypeError(f"the parameters of {function.__name__} must be {expected}")
        root = function.__annotations__[parameters[0]]
        self.root: Any = eval(root, function.__globals__) if isinstance(root, str) else root
        if not all(
            isinstance(each, type) and issubclass(each, Operation)
            for each in get_args(self.root) or [self.root]
        ):
            raise TypeError(
                f"'{parameters[0]}' of {function.__name__} must be annotated with an op class, found {root!r}"
            )

    @property
    def reason(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    def for_driver(self) -> Callable[..., Outcome]:
        if (self.function.__module__ or "").startswith("minimlir."):
            return self.function
        from minimlir.rewrite.guard import guarded

        return guarded(self)

    def applies_to(self, info: OpInfo) -> bool:
        return issubclass(info.op_class, self.root) and (self.trait is None or info.has(self.trait))

    def refusal(self) -> tuple[Location, str] | None:
        """Where and why the last attempt failed, for a rule whose lines of Python would not tell."""
        return None

    def __repr__(self) -> str:
        return f"<{'fold' if self.is_fold else 'pattern'} {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _find, (self.function.__module__, self.function.__name__)


def _find(module: str, name: str) -> Any:
    __import__(module)
    return getattr(sys.modules[module], name)


class _Decorator:
    def __init__(self, is_fold: bool, doc: str) -> None:
        self.is_fold = is_fold
        self.__doc__ = doc

    @overload
    def __call__(self, function: FunctionT, /) -> Rule[FunctionT]: ...

    @overload
    def __call__(
        self, /, *, benefit: int = 1, labels: Iterable[str] = (), trait: Trait | None = None
    ) -> Callable[[FunctionT], Rule[FunctionT]]: ...

    def __call__(
        self,
        function: Any = None,
        /,
        *,
        benefit: int = 1,
        labels: Iterable[str] = (),
        trait: Trait | None = None,
    ) -> Any:
        def decorate(function: Any) -> Rule[Any]:
            return Rule(function, self.is_fold, benefit, labels, trait)

        return decorate if function is None else decorate(function)


fold = _Decorator(True, "Makes `f(op)` a fold: it builds no op, and changes at most its own op.")
pattern = _Decorator(False, "Makes `f(op, rw)` a pattern. It must change nothing if it returns `None`.")
