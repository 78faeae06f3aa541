"""A pattern, and what its rewrite can do."""

from collections.abc import Sequence

from minimlir import ir
from minimlir.dialects.pdl.handles import (
    PATTERN,
    REWRITE,
    Operand,
    Operands,
    Operation,
    Result,
    Results,
    lies_in,
)
from minimlir.dialects.pdl.types import (
    HANDLE,
    OPERATION,
    TYPES,
    VALUE,
    VALUES,
    RangeType,
    element_of_range,
    one_of,
)
from minimlir.ir import I16, IRError, Op, Region, Value, operand, prop, region
from minimlir.ir.codecs import STRING, SYMBOL_NAME, Integer
from minimlir.ir.traits import Isolated, NoTerminator, Pure, Symbol, Terminator
from minimlir.syntax import Draft, Writer

_NODES = (Operand, Operands, Operation, Result, Results)


class Rewrite(Op, name=REWRITE, traits=[NoTerminator, Terminator]):
    """Ends a pattern. Its region, or a plug-in's function, changes what was matched."""

    root: Value | None = operand(type=OPERATION, default=None)
    function: str | None = prop(STRING, key="name", default=None)
    arguments: Sequence[Value] = operand(HANDLE, default=())
    body: Region = region(blocks="optional", default=None)

    syntax = "{?{root}?} {?with {function}{?({arguments} : {arguments.type})?}?} {?{body}?} {attrs:keyword}"
    parents = (PATTERN,)
    default_dialect = "pdl"

    def verify_in_context(self) -> None:
        if (self.function is None) != bool(self.body.blocks):
            raise IRError("needs either a region or the name of a function")
        if self.body.arguments or (self.function is None and self.arguments):
            raise IRError("cannot pass arguments to its region")


class Pattern(Op, name=PATTERN, traits=[Isolated, Symbol]):
    """A rewrite pattern: the ops that it matches, and then its rewrite."""

    benefit: int = prop(Integer(I16))
    body: Region = region()
    sym_name: str | None = prop(SYMBOL_NAME, default=None)

    syntax = "{?{sym_name}?} : benefit({benefit}) {attrs:keyword} {body}"
    default_dialect = "pdl"

    @property
    def rewrite(self) -> Rewrite:
        terminator = self.body.entry.terminator
        assert isinstance(terminator, Rewrite)
        return terminator

    @property
    def matched_ops(self) -> list[Operation]:
        return [op for op in self.body.entry.ops if isinstance(op, Operation)]

    def verify(self) -> None:
        if self.benefit < 0:
            raise IRError(f"cannot have the negative benefit {self.benefit}")

    def verify_in_context(self) -> None:
        if not isinstance(self.body.entry.last_op, Rewrite):
            raise IRError(f"must end with '{REWRITE}'")
        for op in self.body.walk():
            if op.info.dialect != "pdl":
                raise IRError("can only hold ops of its dialect", notes=[(op.location, "this is none")])
        if not self.matched_ops:
            raise IRError("must match at least one op")
        rewritten = [
            op
            for op in self.body.entry.ops
            if isinstance(op, _NODES) and any(lies_in(user, REWRITE) for user in op.results[0].users)
        ]
        connected = _connected_to(rewritten[:1])
        for op in rewritten:
            if op not in connected:
                raise IRError("must match ops that are connected", notes=[(op.location, "this is apart")])


def _connected_to(start: Sequence[ir.Operation]) -> set[ir.Operation]:
    found, waiting = set(start), list(start)
    while waiting:
        op = waiting.pop()
        sources = op.inputs if isinstance(op, Operation) else op.operands * isinstance(op, (Result, Results))
        for other in [*[value.producer for value in sources], *[u for r in op.results for u in r.users]]:
            if other and other not in found and lies_in(other, PATTERN) and not isinstance(other, Rewrite):
                found.add(other)
                waiting.append(other)
    return found


class ApplyNativeRewrite(Op, name="pdl.apply_native_rewrite"):
    """Calls a plug-in's function, which may change the IR and give handles."""

    function: str = prop(STRING, key="name")
    arguments: Sequence[Value] = operand(HANDLE, default=())
    outputs = ir.Results(where=HANDLE)

    syntax = "{function}{?({arguments} : {arguments.type})?} {?: {outputs.type}?} {attrs}"
    parents = (REWRITE,)

    def verify(self) -> None:
        if not self.arguments and not self.outputs:
            raise IRError("needs an argument or a result")


class Range(Op, name="pdl.range", traits=[Pure]):
    """Joins values or types, and lists of them, into one list."""

    arguments: Sequence[Value] = operand(HANDLE, default=())
    result = ir.Result(where=one_of(TYPES, VALUES))

    syntax = "{pdl_range} {attrs}"
    parents = (REWRITE,)

    @classmethod
    def read_pdl_range(cls, draft: Draft, parts: list[Value] | ir.Type) -> None:
        if isinstance(parts, ir.Type):
            draft["result"] = parts
        else:
            draft["arguments"], draft["result"] = parts, RangeType(element_of_range(parts[0].type))

    def write_pdl_range(self, out: Writer) -> str:
        return f"{out.typed(self.arguments)} " if self.arguments else f": {out.show(self.result.type)}"

    def verify(self) -> None:
        for value in self.arguments:
            if element_of_range(value.type) is not element_of_range(self.result.type):
                raise IRError(f"cannot put a '{value.type}' into a '{self.result.type}'")


class Replace(Op, name="pdl.replace"):
    """Replaces an op with values, or with the results of another op."""

    target: Value = operand(type=OPERATION)
    replacement: Value | None = operand(type=OPERATION, default=None)
    values: Sequence[Value] = operand(one_of(VALUE, VALUES), default=())

    syntax = "{target} with{?({values} : {values.type})?} {?{replacement}?} {attrs}"
    parents = (REWRITE,)

    def verify(self) -> None:
        if self.replacement is not None and self.values:
            raise IRError("can replace with an op or with values, but not with both")


class Erase(Op, name="pdl.erase"):
    """Erases an op."""

    target: Value = operand(type=OPERATION)

    syntax = "{target} {attrs}"
    parents = (REWRITE,)
