"""Writing one function of LLVM IR, in which every value is an `i64` or a condition."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial, reduce
from operator import add, and_, eq, le, lt, mul, ne, or_, sub
from typing import Final

from minimlir.semantics.interpreter.values import signed, unsigned

Word = int | str
"""A number, or the name of a register."""
Condition = bool | str

OUT_OF_WORK: Final = -1
DECLINED: Final = -2
RAISED: Final = -3
TOO_LARGE: Final = -4
"""What the function returns, other than the number of a site."""

# So much work tells what an iteration takes, and later iterations may be so many times shorter.
_SAMPLE: Final = 1 << 26
_MARGIN: Final = 3

_FOLDS: Final = {"add": add, "sub": sub, "mul": mul, "and": and_, "or": or_}
_NEUTRAL: Final = {"add": 0, "sub": 0, "or": 0, "mul": 1, "and": -1}
_ORDERS: Final = {"eq": eq, "ne": ne, "slt": lt, "sle": le, "ult": lt, "ule": le}


class Code:
    """The function takes the address of a mailbox of words, and a callback that takes the number of a site.

    Word 0 of the mailbox is the work that may still be done, and word 1 the address of zeroed scratch memory.
    """

    HEADER_WORDS: Final = 2

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.cost = 0
        """The work in the code that was written since the last `charge`."""
        self.mailbox_words = self.HEADER_WORDS
        self._variables: list[str] = []
        self._declarations: dict[str, None] = {}
        self._names = self._loops = 0
        self._work = self.variable(self.value("load i64, ptr %mailbox"))
        self.scratch = self.value(f"load i64, ptr {self._mail(1)}")

    def text(self) -> str:
        endings = {"out_of_work": OUT_OF_WORK, "declined": DECLINED, "raised": RAISED, "too_large": TOO_LARGE}
        for label, number in endings.items():
            self.start(label)
            self.leave(number)
        head = "define i64 @nest(ptr noalias %mailbox, ptr %callback) nounwind {"
        return "\n".join([*self._declarations, head, *self._variables, *self.lines, "}"])

    # Values.

    def value(self, instruction: str) -> str:
        self._names += 1
        self.lines.append(f"%v{self._names} = {instruction}")
        return f"%v{self._names}"

    def binary(self, name: str, lhs: Word, rhs: Word) -> Word:
        if name in _FOLDS:
            if isinstance(lhs, int) and isinstance(rhs, int):
                return signed(_FOLDS[name](lhs, rhs), 64)
            if rhs == _NEUTRAL[name] or (lhs == _NEUTRAL[name] and name != "sub"):
                return lhs if rhs == _NEUTRAL[name] else rhs
            if name in ("mul", "and") and 0 in (lhs, rhs):
                return 0
        return self.value(f"{name} i64 {lhs}, {rhs}")

    def fold(self, name: str, words: Iterable[Word]) -> Word:
        return reduce(partial(self.binary, name), [_NEUTRAL[name], *words])

    def add(self, *terms: Word) -> Word:
        return self.fold("add", terms)

    def sub(self, lhs: Word, rhs: Word) -> Word:
        return self.binary("sub", lhs, rhs)

    def mul(self, *factors: Word) -> Word:
        return self.fold("mul", factors)

    def dot(self, lhs: Iterable[Word], rhs: Iterable[Word]) -> Word:
        return self.add(*map(self.mul, lhs, rhs))

    def call(self, function: str, result: str, *arguments: str) -> str:
        """Each argument has its type in front."""
        types = ", ".join([argument.split()[0] for argument in arguments])
        self._declarations[f"declare {result} @{function}({types}) nounwind nobuiltin memory(none)"] = None
        return self.value(f"call {result} @{function}({', '.join(arguments)})")

    def extreme(self, name: str, words: Iterable[Word]) -> Word:
        """The name is `smin`, `smax`, `umin` or `umax`."""
        return reduce(lambda a, b: self.call(f"llvm.{name}.i64", "i64", f"i64 {a}", f"i64 {b}"), words)

    def select(self, condition: Condition, if_true: Word, if_false: Word) -> Word:
        if isinstance(condition, bool) or if_true == if_false:
            return if_true if condition else if_false
        return self.value(f"select i1 {condition}, i64 {if_true}, i64 {if_false}")

    # Conditions.

    def compare(self, predicate: str, lhs: Word, rhs: Word) -> Condition:
        if predicate in _ORDERS and isinstance(lhs, int) and isinstance(rhs, int):
            read = unsigned if predicate.startswith("u") else signed
            return bool(_ORDERS[predicate](read(lhs, 64), read(rhs, 64)))
        if predicate == "eq" and lhs == rhs:
            return True
        return self.value(f"icmp {predicate} i64 {lhs}, {rhs}")

    def all(self, conditions: Iterable[Condition]) -> Condition:
        open_ = [each for each in conditions if each is not True]
        if not open_ or False in open_:
            return not open_
        return reduce(lambda lhs, rhs: self.value(f"and i1 {lhs}, {rhs}"), open_)

    def any(self, conditions: Iterable[Condition]) -> Condition:
        return self.negated(self.all([self.negated(each) for each in conditions]))

    def negated(self, condition: Condition) -> Condition:
        return not condition if isinstance(condition, bool) else self.value(f"xor i1 {condition}, true")

    def equal(self, lhs: Iterable[Word], rhs: Iterable[Word]) -> Condition:
        return self.all([self.compare("eq", a, b) for a, b in zip(lhs, rhs)])

    # Memory.

    def variable(self, initial: Word = 0, is_kept: bool = False) -> str:
        """A kept variable is set once, when the function is entered."""
        self._names += 1
        name = f"%v{self._names}"
        self._variables.append(f"{name} = alloca i64")
        (self._variables if is_kept else self.lines).append(f"store i64 {initial}, ptr {name}")
        return name

    def get(self, variable: str) -> str:
        return self.value(f"load i64, ptr {variable}")

    def set(self, variable: str, word: Word) -> None:
        self.lines.append(f"store i64 {word}, ptr {variable}")

    def _pointer(self, address: Word, offset: int) -> str:
        return self.value(
            f"getelementptr i8, ptr {self.value(f'inttoptr i64 {address} to ptr')}, i64 {offset}"
        )

    def load(self, address: Word, offset: int = 0, type: str = "i64") -> str:
        found = self.value(f"load {type}, ptr {self._pointer(address, offset)}, align 1")
        return found if type == "i64" else self.value(f"zext {type} {found} to i64")

    def store(self, word: Word, address: Word, offset: int = 0, type: str = "i64") -> None:
        word = word if type == "i64" else self.value(f"trunc i64 {word} to {type}")
        self.lines.append(f"store {type} {word}, ptr {self._pointer(address, offset)}, align 1")

    # Talking to Python.

    def _mail(self, position: int) -> str:
        self.mailbox_words = max(self.mailbox_words, position + 1)
        return self.value(f"getelementptr i64, ptr %mailbox, i64 {position}")

    def send(self, words: Sequence[Word]) -> None:
        for position, word in enumerate(words, self.HEADER_WORDS):
            self.set(self._mail(position), word)

    def receive(self, count: int) -> list[Word]:
        return [self.get(self._mail(self.HEADER_WORDS + position)) for position in range(count)]

    def call_back(self, site: int) -> None:
        """Python says in the mailbox what the site has cost. After an interrupt it leaves 0 there."""
        self.set(self._mail(1), 0)
        self.lines.append(f"call void %callback(i64 {site}, ptr %mailbox) nounwind")
        self.guard(self.compare("sgt", cost := self.get(self._mail(1)), 0), "raised")
        self.set(self._work, self.sub(self.get(self._work), cost))

    def leave(self, number: int) -> None:
        self.set("%mailbox", self.get(self._work))
        self.lines.append(f"ret i64 {number}")

    # Control.

    def label(self) -> str:
        self._names += 1
        return f"b{self._names}"

    def start(self, label: str) -> None:
        self.lines.append(f"{label}:")

    def jump(self, label: str) -> None:
        self.lines.append(f"br label %{label}")

    def branch(self, condition: Condition, if_true: str, if_false: str, is_likely: bool = False) -> None:
        condition = str(condition).lower()
        if is_likely:
            condition = self.call("llvm.expect.i1", "i1", f"i1 {condition}", "i1 true")
        self.lines.append(f"br i1 {condition}, label %{if_true}, label %{if_false}")

    def guard(self, condition: Condition, otherwise: str) -> None:
        if condition is not True:
            self.branch(condition, following := self.label(), otherwise, is_likely=True)
            self.start(following)

    @contextmanager
    def unless(self, condition: Condition, is_rare: bool = False) -> Iterator[None]:
        body, end = self.label(), self.label()
        self.branch(condition, end, body, is_rare)
        self.start(body)
        yield
        self.jump(end)
        self.start(end)

    @contextmanager
    def when(self, condition: Condition) -> Iterator[None]:
        with self.unless(self.negated(condition)):
            yield

    def charge(self) -> None:
        """Every cycle of the function does this, so it ends."""
        left = self.sub(self.get(self._work), self.cost + 1)
        self.set(self._work, left)
        self.guard(self.compare("sge", left, 0), "out_of_work")
        self.cost = 0

    def afford(self, work: Word) -> None:
        self.guard(self.compare("ule", work, self.get(self._work)), "too_large")

    @contextmanager
    def loop(self, lower: Word, upper: Word, step: Word = 1, order: str = "slt") -> Iterator[Word]:
        """The step must be positive. The counter never wraps."""
        if (lower, upper) == (0, 1):
            yield 0
            return
        counter, body, end = self.variable(lower), self.label(), self.label()
        at_entry, self._loops = self.get(self._work), self._loops + 1
        loops = self._loops
        self.branch(self.compare(order, lower, upper), body, end)
        self.start(body)
        outer, self.cost = self.cost, 0
        index = self.get(counter)
        yield index
        self.charge()
        self.cost = outer
        if self._loops > loops:
            self._look_ahead(
                at_entry, self.add(self.sub(index, lower), step), self.sub(self.sub(upper, index), 1)
            )
        self.set(counter, self.add(index, step))
        self.branch(self.compare("ugt", self.sub(upper, index), step), body, end)
        self.start(end)

    def _look_ahead(self, at_entry: Word, done: Word, ahead: Word) -> None:
        """Gives up early on an outer loop that is far too long, to judge by its iterations so far."""
        left = self.get(self._work)
        spent = self.sub(at_entry, left)
        with self.unless(self.compare("slt", spent, _SAMPLE), is_rare=True):
            needed = self.binary("udiv", ahead, self.extreme("umax", [done, 1]))
            affordable = self.mul(self.add(self.binary("udiv", left, spent), 1), _MARGIN)
            self.guard(self.compare("ule", needed, affordable), "too_large")

    @contextmanager
    def grid(self, axes: Iterable[tuple[Word, Word, Word]]) -> Iterator[list[Word]]:
        with ExitStack() as loops:
            yield [loops.enter_context(self.loop(*axis)) for axis in axes]

    @contextmanager
    def each(self, shape: Sequence[Word], order: Sequence[int] | None = None) -> Iterator[list[Word]]:
        """Each index of a shape. `order` lists the axes from the outermost loop to the innermost."""
        axes = list(range(len(shape)) if order is None else order)
        with self.grid([(0, shape[axis], 1) for axis in axes]) as point:
            yield [point[axes.index(axis)] for axis in range(len(shape))]
