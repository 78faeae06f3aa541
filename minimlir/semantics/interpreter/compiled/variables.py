"""Values that control flow carries: block arguments, and the results of loops and conditionals."""

from collections.abc import Sequence
from dataclasses import replace

from minimlir.ir import Operation, TensorType, Type, Value, VectorType
from minimlir.semantics.interpreter.compiled.compiler import Compiler
from minimlir.semantics.interpreter.compiled.values import Declined, Held, Strided, word_count


class Joined:
    """Values that come from one of several branches. An array stays where its branch made it."""

    def __init__(self, types: Sequence[Type], compiler: Compiler) -> None:
        self.types, self.compiler = types, compiler
        self._words = [[compiler.code.variable(is_kept=True) for _ in range(word_count(t))] for t in types]

    def set(self, values: Sequence[Held]) -> None:
        for variables, held in zip(self._words, values):
            for variable, word in zip(variables, held.words):
                self.compiler.code.set(variable, word)

    def set_to_operands(self, terminator: Operation) -> None:
        """Each tensor is then owned."""
        c = self.compiler
        self.set(
            [
                c.writable(v, terminator) if isinstance(v.type, TensorType) else c[v]
                for v in terminator.operands
            ]
        )

    def get(self) -> list[Held]:
        c = self.compiler
        found = [
            c.rebuilt(type, list(map(c.code.get, words))) for type, words in zip(self.types, self._words)
        ]
        return [
            replace(h, is_owned=True) if isinstance(t, TensorType) else h for h, t in zip(found, self.types)
        ]


class Carried:
    """Values that a cycle carries. Each array has cells of its own, as the op that made it will run again."""

    def __init__(self, types: Sequence[Type], homes: dict[int, Strided], compiler: Compiler) -> None:
        self.types, self.homes, self.compiler = types, homes, compiler
        self._others = Joined([type for at, type in enumerate(types) if at not in homes], compiler)

    @classmethod
    def starting_with(cls, inits: Sequence[Value], loop: Operation, c: Compiler) -> "Carried":
        homes = {
            at: c.writable(value, loop) for at, value in enumerate(inits) if isinstance(c[value], Strided)
        }
        carried = cls([value.type for value in inits], homes, c)
        carried._others.set([c[value] for at, value in enumerate(inits) if at not in homes])
        return carried

    @classmethod
    def of_types(cls, types: Sequence[Type], c: Compiler) -> "Carried":
        arrays = {at: type for at, type in enumerate(types) if isinstance(type, TensorType | VectorType)}
        if any(isinstance(type, TensorType) and not type.is_static for type in arrays.values()):
            raise Declined("a tensor of dynamic shape as the argument of a block")
        return cls(types, {at: c.arrays.fresh(c.shape(type)) for at, type in arrays.items()}, c)

    def get(self) -> list[Held]:
        c, others = self.compiler, iter(self._others.get())
        return [
            c.typed(self.homes[at], t) if at in self.homes else next(others)
            for at, t in enumerate(self.types)
        ]

    def set(self, values: Sequence[Held]) -> None:
        c, code, moves = self.compiler, self.compiler.code, []
        self._others.set([held for at, held in enumerate(values) if at not in self.homes])
        for at, home in self.homes.items():
            source = values[at]
            c.decline_unless(code.equal(source.shape, home.shape))
            is_there = source.is_owned and code.compare("eq", source.address, home.address)
            if is_there is not True:
                # One may be a view of the old contents of another, so all are read before any is written.
                spare = c.arrays.fresh(home.shape)
                with code.unless(is_there):
                    c.arrays.copy(source, spare)
                moves.append((is_there, spare, home))
        for is_there, spare, home in moves:
            with code.unless(is_there):
                c.arrays.copy(spare, home)
