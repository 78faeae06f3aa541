"""A loop nest in its compiled form. It is an op, or a cycle of blocks."""

from collections.abc import Iterator, Sequence

from minimlir.analysis.dominance import DominatorTree
from minimlir.dialects import func
from minimlir.ir import Block, Operation, Value
from minimlir.semantics.interpreter import work
from minimlir.semantics.interpreter.compiled.compiler import Compiler
from minimlir.semantics.interpreter.compiled.execution import Execution, Finished
from minimlir.semantics.interpreter.compiled.ops.control import Edge, write_blocks
from minimlir.semantics.interpreter.compiled.values import Declined
from minimlir.semantics.interpreter.faults import Unsupported
from minimlir.semantics.interpreter.machine import Jump, Machine, Outcome
from minimlir.semantics.interpreter.values import Datum

__all__ = ["CompiledNest", "Declined"]


class CompiledNest:
    """Raises `Declined` if the nest cannot be compiled, and `run` does if it cannot be run."""

    def __init__(self, root: Operation | Sequence[Block], captured: Sequence[Value], run: Machine) -> None:
        self.captured, self.compiler = list(captured), Compiler(run)
        self.arguments = [] if isinstance(root, Operation) else root[0].arguments
        c, ops = self.compiler, [root] if isinstance(root, Operation) else [op for b in root for op in b.ops]
        try:
            c.capture([*captured, *self.arguments], _with_callees(ops, run))
            if isinstance(root, Operation):
                c.finish(lambda run, given: Finished(given), c.emit(root), root.result_types)
            else:
                write_blocks(root, c.all(self.arguments), lambda last, edge: self._leave(root, last, edge), c)
        except (Unsupported, RecursionError) as refusal:
            raise Declined(str(refusal)) from None
        self.text = c.text()
        self.cost = work.COMPILED_LINE * len(c.code.lines)
        del c.run  # The code outlives the run, and all that the run holds.

    def _leave(self, blocks: Sequence[Block], last: Operation, edge: Edge | None) -> None:
        """Hands over the arguments of the next block, and the values that are used after the cycle."""
        assert edge is not None and last.parent_block is not None and last.parent_region is not None
        tree, inside = (
            DominatorTree(last.parent_region),
            {op for b in blocks for top in b.ops for op in top.walk()},
        )
        live = [
            value
            for block in blocks
            if block is last.parent_block or tree.dominates(block, last.parent_block)
            for value in [*block.arguments, *[result for op in block.ops for result in op.results]]
            if not inside.issuperset(value.users)
        ]
        values = [*live, *edge[1]]
        self.compiler.finish(
            lambda run, given: Finished(given, (live, edge[0])),
            self.compiler.all(values),
            [v.type for v in values],
        )

    def run(self, run: Machine, arguments: Sequence[Datum]) -> Outcome:
        given, types = (
            [*run.all(self.captured), *arguments],
            [v.type for v in [*self.captured, *self.arguments]],
        )
        values, exit = Execution(self.compiler, self.text, run).finish(given, types)
        if exit is None:
            return values
        live, block = exit
        run.values.update(zip(live, values))
        return Jump(block, values[len(live) :])


def _with_callees(roots: Sequence[Operation], run: Machine) -> Iterator[Operation]:
    pending, seen = list(roots), set(roots)
    while pending:
        for op in pending.pop().walk():
            yield op
            callee = run.program.symbol(op, op.callee) if isinstance(op, func.Call) else None
            if callee is not None and callee not in seen:
                seen.add(callee)
                pending.append(callee)
