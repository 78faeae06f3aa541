"""A dialect that has nothing but interfaces and bounds: no rule of its own."""

from collections.abc import Sequence

from minimlir import ir
from minimlir.analysis.bounds import branch_bounds, value_bounds
from minimlir.ir import IndexType, Op, Region, Value
from minimlir.ir.codecs import INT64, STRING, SYMBOL_NAME, SYMBOL_REFERENCE
from minimlir.ir.traits import Isolated, Pure, RecursiveEffects, Symbol, Terminator


class Yield(Op, name="toy.yield", traits=[Pure, Terminator]):
    values: Sequence[Value] = ()


class Repeat(Op, ir.LoopLikeOpInterface, name="toy.repeat", traits=[RecursiveEffects]):
    count: Value[IndexType]
    inits: Sequence[Value]
    body: Region = ir.region()
    outputs = ir.Results(type=ir.same_as("inits"))

    def loop_counters(self):
        return [ir.LoopCounter(self.body.arguments[0], 0, self.count, 1)]


class Accumulate(Op, ir.LoopLikeOpInterface, name="toy.accumulate", traits=[RecursiveEffects]):
    """It carries exactly one value, which therefore cannot be dropped."""

    init: Value
    body: Region = ir.region()
    result = ir.Result(type=ir.same_as("init"))


class IfPositive(Op, ir.RegionBranchOpInterface, name="toy.if_positive", traits=[RecursiveEffects]):
    number: Value[IndexType]
    then_region: Region = ir.region()
    else_region: Region = ir.region()
    outputs = ir.Results()


@branch_bounds
def sign(op: IfPositive, region, facts):
    number = facts.of(op.number)
    return [[(number >= 1 if region is op.then_region else number <= 0,)]]


class Wrap(Op, ir.ConditionallySpeculatable, name="toy.wrap", traits=[Pure]):
    source: Value[IndexType]
    modulus: int = ir.prop(INT64)
    result = ir.Result(IndexType)

    def is_speculatable(self):
        return self.modulus > 0


@value_bounds
def wrapped(op: Wrap, result, facts):
    return facts.bounded(0, op.modulus - 1) if op.modulus > 0 else None


class Routine(Op, ir.CallableOpInterface, name="toy.routine", traits=[Isolated, Symbol]):
    sym_name: str = ir.prop(SYMBOL_NAME)
    sym_visibility: str | None = ir.prop(STRING, default=None)
    body: Region = ir.region(default=None)


class Invoke(Op, ir.CallOpInterface, name="toy.invoke"):
    routine: str = ir.prop(SYMBOL_REFERENCE)
    arguments: Sequence[Value] = ()
    outputs = ir.Results()

    def call_target(self):
        return self.routine
