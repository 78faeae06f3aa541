"""Older forms of scf ops."""

from collections.abc import Sequence
from typing import Any

from minimlir.compat.forms import OlderForm
from minimlir.dialects import scf
from minimlir.dialects.scf.structure import bind
from minimlir.ir import INDEX, ArrayAttr, Block, IndexType, IRError, Op, Region, Results, Value, region
from minimlir.syntax import Draft, Writer


class Reduce(OlderForm, was="scf.reduce"):
    """One of several in the body of an `scf.parallel`, which `join_reductions` joins into its terminator."""

    value: Value
    reducer: Region = region()

    syntax = "({value}) : {value.type} {reducer} {attrs}"
    until, found, today = 17, "scf.reduce(%x) : type", "scf.reduce(%x : type)"

    def upgrade(self) -> Op:
        return scf.Reduce([self.value], [self.reducer.take()])


class ForeachThread(OlderForm, was="scf.foreach_thread"):
    """Before it had `shared_outs`, its results were the tensors that its terminator inserts into."""

    counts: Sequence[Value[IndexType]]
    shared: Sequence[Value]
    body: Region = region(terminator="scf.forall.in_parallel")
    mapping: ArrayAttr | None = None
    thread_dim_mapping: ArrayAttr | None = None
    outputs = Results()

    syntax = "{threads} {?-> {outputs.type:result}?} {body} {attrs}"
    grammar = 'threads: induction_variables "in" parallel_list ["shared_outs" assignments]'
    until, today = 16, "scf.forall"

    @classmethod
    def read_threads(cls, draft: Draft, counters: list[Value], counts: list[Value], pairs: Any) -> None:
        for counter in counters:
            counter.type = INDEX
        draft["counts"], draft["pairs"] = counts, pairs

    def write_threads(self, out: Writer) -> str:
        raise NotImplementedError("an older form is never printed")

    @classmethod
    def finish_reading(cls, draft: Draft) -> None:
        pairs = draft.fields.pop("pairs")
        draft["shared"] = [] if pairs is None else bind(pairs, draft.get("outputs", []))

    def upgrade(self) -> Op:
        if self.thread_dim_mapping is not None and self.thread_dim_mapping.elements:
            raise IRError("has a 'thread_dim_mapping': write 'scf.forall' with 'mapping = [#gpu.thread<x>]'")
        terminator = self.body.entry.last_op if self.body.blocks else None
        if not isinstance(terminator, scf.InParallel):
            raise IRError("expects its body to end with 'scf.foreach_thread.perform_concurrently'")
        terminator.complete()
        rank, shared = len(self.counts), self.shared or self._share_destinations(terminator.body.entry)
        return self.as_todays(
            scf.Forall, lower_bounds=[0] * rank, upper_bounds=self.counts, steps=[1] * rank, shared=shared
        )

    def _share_destinations(self, insertions: Block) -> list[Value]:
        shared: list[Value] = []
        for op in insertions.ops:
            if op.name == "tensor.parallel_insert_slice":
                shared.append(op.operands[1])
                op.set_operand(1, self.body.entry.add_argument(shared[-1].type))
        return shared


class ExecuteRegion(OlderForm, was="scf.execute_region"):
    body: Region = region(blocks="any")
    outputs = Results()

    syntax = "-> {outputs.type} {body} {attrs}"
    until, found = 13, "scf.execute_region with types outside parentheses"

    def upgrade(self) -> Op:
        return self.as_todays(scf.ExecuteRegion)
