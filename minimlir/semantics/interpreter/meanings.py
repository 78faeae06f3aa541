"""How an op gets its meaning. A plug-in uses the same two decorators as the built-in dialects."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_type_hints

from minimlir.ir import Operation, ownership
from minimlir.ir.registry import BUILTIN_DIALECTS

if TYPE_CHECKING:
    from minimlir.semantics.interpreter.machine import Machine

Meaning = Callable[[Any, "Machine"], Any]
Kernel = Callable[..., Any]
KernelMaker = Callable[..., Kernel]
MeaningT = TypeVar("MeaningT", bound=Meaning)
KernelT = TypeVar("KernelT", bound=Kernel)
KernelMakerT = TypeVar("KernelMakerT", bound=KernelMaker)

# Keyed by an op's name, its class or a family.
MEANINGS: dict[Any, Meaning] = {}
KERNEL_MAKERS: dict[Any, KernelMaker] = {}
# Keyed by the class of a declared type.
SAMPLERS: dict[type, Callable[..., Any]] = {}
_loaded: set[str] = set()


def meaning(function: MeaningT) -> MeaningT:
    """Makes `f(op, run)` the meaning of the ops that the annotation of `op` names.

    It returns the result, a list if there are several, or `None` if there is none.
    """
    entry: Meaning = function
    for root in annotated_ops(function):
        ownership.register(MEANINGS, root, entry)
    return function


def scalar_meaning(function: KernelMakerT) -> KernelMakerT:
    """For an elementwise op: `f(op)` returns the function of one element of each operand.

    That function is applied across vectors and tensors, and never sees poison: poison in, poison out.
    It is tried on samples of an unspecified operand. `f(op, run)` may also ask for the width of an index.
    """
    entry: KernelMaker = function
    for root in annotated_ops(function):
        ownership.register(KERNEL_MAKERS, root, entry)
    return function


def sample_value(function: KernelT) -> KernelT:
    """Makes `f(type, draw)` the source of the checker's inputs of the declared type that annotates `type`.

    `draw(I32)` gives the next value of a type that it is made of. Without it, such an input is a token.
    """
    entry: Kernel = function
    for root in annotated_ops(function):
        ownership.register(SAMPLERS, root, entry)
    return function


def sees_poison(kernel: Kernel) -> Kernel:
    """Marks a function of elements that deals with poison itself."""
    vars(kernel)["sees_poison"] = True
    return kernel


def invertible(kernel: Kernel) -> Kernel:
    """Marks a function of two elements that reaches every value from either one, as a sum does."""
    vars(kernel)["is_invertible"] = True
    return kernel


def kernel_of(make: KernelMaker, op: Operation, run: "Machine") -> Kernel:
    takes_machine = make.__code__.co_argcount - len(make.__defaults__ or ()) > 1
    return make(op, run) if takes_machine else make(op)


def annotated_ops(function: Callable[..., Any]) -> tuple[Any, ...]:
    root = get_type_hints(function).get(function.__code__.co_varnames[0])
    if root is None:
        raise TypeError(f"the first parameter of {function.__name__} must be annotated with an op class")
    return get_args(root) or (root,)


def find(op: Operation) -> tuple[Meaning | None, KernelMaker | None]:
    """What is registered for the op's name, or else for its nearest class."""
    dialect = op.info.dialect
    if dialect not in _loaded and dialect in BUILTIN_DIALECTS:
        import_module(f"minimlir.semantics.interpreter.ops.{dialect}")
        _loaded.add(dialect)
    for key in (op.name, *type(op).__mro__):
        if key in MEANINGS or key in KERNEL_MAKERS:
            return MEANINGS.get(key), KERNEL_MAKERS.get(key)
    return None, None


def is_built_in(op: Operation) -> bool:
    """A plug-in may derive its op from a built-in one, or give a built-in op another meaning."""
    modules = [each.__module__ for each in (type(op), *find(op)) if each is not None]
    return all(module.startswith("minimlir.") for module in modules)
