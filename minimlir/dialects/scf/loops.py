"""Loops whose iterations run in order."""

from collections.abc import Sequence
from typing import Any

from minimlir.dialects.scf.structure import (
    Structured,
    bind,
    require_arguments,
    require_passed,
    require_terminator,
    require_yield,
    types_of,
)
from minimlir.ir import (
    I1,
    INDEX,
    CarriedValue,
    ConditionallySpeculatable,
    FunctionType,
    IntegerAttr,
    IRError,
    KnownConstants,
    LoopCounter,
    LoopLikeOpInterface,
    Op,
    Operation,
    Region,
    Results,
    Type,
    Value,
    constant_int,
    operand,
    prop,
    region,
    same_as,
)
from minimlir.ir.codecs import Keyword
from minimlir.ir.constraints import ANY_INDEX, SIGNLESS_INTEGER
from minimlir.ir.traits import AllocationScope, Pure, Terminator
from minimlir.ir.types import result_types_text
from minimlir.syntax import Draft, Writer


class For(
    Structured, LoopLikeOpInterface, ConditionallySpeculatable, name="scf.for", traits=[AllocationScope]
):
    """A loop from `lower` to below `upper`, which may have loop-carried values."""

    lower: Value = operand(SIGNLESS_INTEGER | ANY_INDEX)
    upper: Value = operand(type=same_as("lower"))
    step: Value = operand(type=same_as("lower"))
    inits: Sequence[Value]
    body: Region = region(terminator="scf.yield")
    is_unsigned: bool = prop(Keyword("unsigned"), key="unsignedCmp", default=False)
    outputs = Results(type=same_as("inits"))

    syntax = "{for_header(is_unsigned)} {structured_body} {attrs}"

    @property
    def induction_variable(self) -> Value:
        return self.body.arguments[0]

    @property
    def carried(self) -> list[Value]:
        """The arguments of the body that start as `inits`."""
        return self.body.arguments[1:]

    def loop_counters(self) -> Sequence[LoopCounter]:
        lower, upper, step = self.operands[:3]
        return (LoopCounter(self.body.arguments[0], lower, upper, step, self.is_unsigned),)

    def is_speculatable(self) -> bool:
        """A larger step may carry the counter past the greatest integer."""
        return constant_int(self.step) == 1

    @classmethod
    def read_for_header(
        cls,
        draft: Draft,
        unsigned: object,
        counter: Value,
        lower: Value,
        upper: Value,
        step: Value,
        carried: list[Any] | None,
        type: Type | None,
    ) -> None:
        counter.type = lower.type = INDEX if type is None else type
        draft["lower"], draft["upper"], draft["step"] = lower, upper, step
        draft["inits"] = [] if carried is None else bind(*carried)
        if unsigned is not None:
            draft["is_unsigned"] = True

    def write_for_header(self, out: Writer) -> str:
        counter, lower, upper, step = map(out.name, [self.induction_variable, *self.operands[:3]])
        text = f"{'unsigned ' if self.is_unsigned else ''}{counter} = {lower} to {upper} step {step}"
        if self.results:
            text += f" iter_args{out.assignments(self.carried, self.inits)} -> ({out.types(self.results)})"
        type = self.lower.type
        return text if type is INDEX else f"{text}  : {out.show(type)}"

    def write_structured_body(self, out: Writer) -> str:
        return out.region(self.body, arguments=False, terminator=False)

    def verify_in_context(self) -> None:
        require_arguments(self.body, [self.lower.type, *self.result_types])
        require_yield(self.body, self.result_types)


class Condition(Op, name="scf.condition", traits=[Pure, Terminator]):
    """Hands values to the `after` region of a while loop if the condition holds, and else to its results."""

    condition: Value = operand(type=I1)
    values: Sequence[Value] = ()

    syntax = "({condition}) {attrs} {?{values} : {values.type}?}"
    parents = ("scf.while",)


class While(Structured, LoopLikeOpInterface, name="scf.while"):
    """Runs `before` and `after` in turn, until the condition at the end of `before` fails."""

    inits: Sequence[Value]
    before: Region = region()
    after: Region = region()
    outputs = Results()

    syntax = "{while_header} {structured_body} do {after} {attrs:keyword}"

    @property
    def test(self) -> Condition:
        """The terminator of `before`."""
        terminator = self.before.entry.terminator
        assert isinstance(terminator, Condition)
        return terminator

    def carried_values(self) -> Sequence[CarriedValue]:
        """The results come from the condition, and need not match them."""
        parts = zip(self.operands, self.before.arguments, self.after.entry.terminator.operands)
        return [CarriedValue(init, argument, yielded, None) for init, argument, yielded in parts]

    def successor_regions(self, source: Region | None, known: KnownConstants) -> Sequence[Region | None]:
        if source is not self.before:
            return (self.before,)
        if isinstance(condition := known(self.test.condition), IntegerAttr):
            return (self.after if condition.value else None,)
        return self.after, None

    def successor_inputs(self, target: Region | None) -> Sequence[Value]:
        return self.results if target is None else target.arguments

    def successor_operands(self, sender: Operation) -> range:
        return range(1 if isinstance(sender, Condition) else 0, len(sender.operands))

    @classmethod
    def read_while_header(cls, draft: Draft, assignments: list[Any] | None, type: Type) -> None:
        if not isinstance(type, FunctionType):
            raise IRError(f"expects a function type, found '{type}'")
        draft["inits"], draft["outputs"] = bind(assignments or [], type.inputs), list(type.results)

    def write_while_header(self, out: Writer) -> str:
        inits = self.operands
        text = f": ({out.types(inits)}) -> {result_types_text(self.result_types, out.show)}"
        return f"{out.assignments(self.before.arguments, inits)} {text}" if inits else text

    @classmethod
    def read_structured_body(cls, draft: Draft, body: Region) -> None:
        draft["before"] = body

    def verify_in_context(self) -> None:
        carried = types_of(self.operands)
        require_terminator(self.before, Condition, "its 'before' region")
        require_arguments(self.before, carried, "its 'before' region")
        require_passed(self.test, self.test.values, self.result_types)
        require_arguments(self.after, self.result_types, "its 'after' region")
        require_yield(self.after, carried, "its 'after' region")
