"""What the threads of a block or a subgroup do together."""

from collections.abc import Sequence
from math import prod

from minimlir.dialects.gpu.attributes import BROADCAST, REDUCTION, SHUFFLE_MODE
from minimlir.ir import (
    I1,
    I32,
    ConditionallySpeculatable,
    Constraint,
    FloatType,
    IndexType,
    IRError,
    Op,
    Region,
    Result,
    Results,
    Type,
    Value,
    VectorType,
    element_type,
    operand,
    prop,
    region,
    same_as,
)
from minimlir.ir.codecs import INT32, INT64, Keyword
from minimlir.ir.constraints import ANY_FLOAT, SIGNLESS_INTEGER
from minimlir.ir.traits import Isolated, NoMemoryEffect, Pure, RecursiveEffects, Terminator
from minimlir.ir.types import types_text
from minimlir.syntax import Draft, Writer
from minimlir.syntax.draft import set_types

NUMBER = SIGNLESS_INTEGER | ANY_FLOAT
_NUMBERS = NUMBER | Constraint(
    "a fixed vector of those with one axis",
    lambda type: (
        isinstance(type, VectorType)
        and type.rank == 1
        and not type.is_scalable
        and NUMBER.holds(type.element)
    ),
)


def _require_power_of_two(what: str, number: int) -> None:
    if (number % (1 << 32)).bit_count() != 1:
        raise IRError(f"expects its {what} to be a power of two, found {number}")


class Barrier(Op, name="gpu.barrier"):
    """Waits for all threads of the block, and makes their accesses to memory visible to one another."""

    syntax = "{attrs}"


class Yield(Op, name="gpu.yield", traits=[Pure, Terminator]):
    """Ends the region of a reduction or of `gpu.warp_execute_on_lane_0`, and gives its results."""

    values: Sequence[Value] = ()

    syntax = "{attrs} {?{values} : {values.type}?}"


class Reduction(Op):
    """Combines one value of each thread. `uniform` promises that all threads run it, or none."""

    value: Value
    uniform: bool = prop(Keyword("uniform"), default=False, kw_only=True)
    result = Result(type=same_as("value"))

    @classmethod
    def read_gpu_reduction_kind(cls, draft: Draft, word: str | None) -> None:
        if word is not None:
            draft["kind"] = REDUCTION.read([word])

    def write_gpu_reduction_kind(self, out: Writer) -> str:
        kind = getattr(self, "kind", None)
        return f"  {kind}" if kind else " "

    def verify(self) -> None:
        kind, element = getattr(self, "kind", None), element_type(self.value.type)
        if kind not in (None, "add", "mul") and str(kind).endswith("f") != isinstance(element, FloatType):
            raise IRError(f"cannot reduce '{self.value.type}' with '{kind}'")


class AllReduce(Reduction, name="gpu.all_reduce", traits=[Isolated]):
    """Gives each thread the reduction over its block, by a `kind` or else by a region."""

    value: Value = operand(NUMBER)
    kind: str | None = prop(REDUCTION, key="op", default=None)
    body: Region = region(blocks="any", default=None)

    syntax = (
        "`{gpu_reduction_kind(kind)} {value} {?{uniform}?} {body} {attrs}"
        " : ({value.type}) -> {result.type:result}"
    )

    def verify_in_context(self) -> None:
        if bool(self.body.blocks) == (self.kind is not None):
            raise IRError("expects either a kind of reduction or a body")
        if not self.body.blocks:
            return
        type = self.value.type
        if list(self.body.entry.argument_types) != [type, type]:
            raise IRError(f"expects its body to take two arguments of type '{type}'")
        yields = [block.last_op for block in self.body.blocks if isinstance(block.last_op, Yield)]
        if not yields or any([value.type for value in each.operands] != [type] for each in yields):
            raise IRError(f"expects its body to yield one value of type '{type}'")


class SubgroupReduce(Reduction, name="gpu.subgroup_reduce"):
    """Gives each thread the reduction over its subgroup, or over a cluster of its lanes."""

    value: Value = operand(_NUMBERS)
    kind: str = prop(REDUCTION, key="op")
    cluster_size: int | None = prop(INT32, default=None)
    cluster_stride: int = prop(INT32, default=1)

    syntax = (
        "`{gpu_reduction_kind(kind)} {value} {?{uniform}?}"
        " {?cluster(size = {cluster_size}{?, stride = {cluster_stride}?})?}"
        " {attrs} : ({value.type}) -> {result.type:result}"
    )

    def verify(self) -> None:
        super().verify()
        if self.cluster_size is not None:
            _require_power_of_two("cluster size", self.cluster_size)
        elif self.cluster_stride != 1:
            raise IRError("cannot have a cluster stride without a cluster size")
        _require_power_of_two("cluster stride", self.cluster_stride)


class Shuffle(Op, name="gpu.shuffle", traits=[Pure]):
    """The value of another lane among the first `width`, and whether there is such a lane."""

    value: Value = operand(_NUMBERS)
    offset: Value = operand(type=I32)
    width: Value = operand(type=I32)
    mode: str = prop(SHUFFLE_MODE)
    result = Result(type=same_as("value"), name="shuffleResult")
    valid = Result(type=I1, name="valid")

    syntax = "{mode} {value}, {offset}, {width} {attrs} : {value.type}"


class Rotate(Op, name="gpu.rotate", traits=[Pure]):
    """The value of the lane `offset` further on, around a ring of `width` lanes, and whether it is valid."""

    value: Value = operand(_NUMBERS)
    offset: int = prop(INT32)
    width: int = prop(INT32)
    result = Result(type=same_as("value"), name="rotateResult")
    valid = Result(type=I1, name="valid")

    syntax = "{value}, {offset}, {width} {attrs} : {value.type}"

    def verify(self) -> None:
        _require_power_of_two("width", self.width)
        if not 0 <= self.offset < self.width:
            raise IRError(f"expects an offset from 0 to below its width {self.width}, found {self.offset}")


class SubgroupBroadcast(
    Op, ConditionallySpeculatable, name="gpu.subgroup_broadcast", traits=[NoMemoryEffect]
):
    """Gives all lanes the value of one: the first that is active, or a given one."""

    source: Value = operand(type=same_as("result"))
    kind: str = prop(BROADCAST, key="broadcast_type")
    lane: Value | None = operand(type=I32, default=None)
    result = Result()

    syntax = "{source}, {kind} {lane} {attrs} : {result.type}"

    def is_speculatable(self) -> bool:
        """Which lane is the first active one depends on the branches around the op."""
        return self.lane is not None

    def verify(self) -> None:
        if (self.lane is not None) != (self.kind == "specific_lane"):
            raise IRError("expects a lane with 'specific_lane', and with no other kind")


class WarpExecuteOnLane0(Op, name="gpu.warp_execute_on_lane_0", traits=[RecursiveEffects]):
    """Runs its body in the first lane alone. A vector in there is spread over all lanes out here."""

    lane: Value[IndexType]
    warp_size: int = prop(INT64)
    arguments: Sequence[Value]
    body: Region = region(terminator="gpu.yield")
    outputs = Results()

    syntax = "({lane})[{warp_size}] {?{gpu_warp_arguments}?} {?{gpu_warp_results}?} {gpu_warp_body} {attrs}"

    @classmethod
    def read_gpu_warp_arguments(cls, draft: Draft, *parts: Value | list[Type]) -> None:
        draft["arguments"] = [part for part in parts if isinstance(part, Value)]
        set_types(draft["arguments"], [type for part in parts if isinstance(part, list) for type in part])

    def write_gpu_warp_arguments(self, out: Writer) -> str:
        return f"args({out.typed(self.arguments)})" if self.arguments else ""

    @classmethod
    def read_gpu_warp_results(cls, draft: Draft, types: list[Type]) -> None:
        draft["outputs"] = types

    def write_gpu_warp_results(self, out: Writer) -> str:
        return f"-> ({out.types(self.results)})" if self.results else ""

    @classmethod
    def read_gpu_warp_body(cls, draft: Draft, body: Region) -> None:
        draft["body"], draft["arguments"] = body, draft.get("arguments", [])

    def write_gpu_warp_body(self, out: Writer) -> str:
        return out.region(self.body, terminator=bool(self.results))

    def verify_in_context(self) -> None:
        sides = (self.body.arguments, self.arguments), (self.body.entry.terminator.operands, self.results)
        for inner, outer in sides:
            wholes, shares = [value.type for value in inner], [value.type for value in outer]
            if len(wholes) != len(shares) or not all(map(self._is_spread, wholes, shares)):
                raise IRError(
                    f"cannot spread {types_text(wholes)} over {self.warp_size} lanes as {types_text(shares)}"
                )

    def _is_spread(self, whole: Type, share: Type) -> bool:
        if whole is share or not (isinstance(whole, VectorType) and isinstance(share, VectorType)):
            return whole is share
        if whole.rank != share.rank or whole.element is not share.element:
            return False
        parts = list(map(divmod, whole.static_shape, share.static_shape))
        return not any(rest for _, rest in parts) and prod(count for count, _ in parts) == self.warp_size
