"""Enums, and the attributes that map loops to processors."""

from collections.abc import Sequence
from typing import Any, Literal

from minimlir.ir import I64, AffineMap, Attribute, DialectAttr, IRError, prop
from minimlir.ir.codecs import AttributeOf, Choice
from minimlir.ir.declared import join_name
from minimlir.ir.interned import Show
from minimlir.syntax.builtin_rules import affine_map
from minimlir.syntax.literals import number_attribute


class _Spaced(Choice):
    """A bare word, which mlir-opt prints with a space of its own in front."""

    def __init__(self, name: str, words: str) -> None:
        super().__init__(name, words.split(), bare=True)

    def encode(self, value: str) -> Attribute:
        return DialectAttr(*join_name(self.name, f" {value}"))

    def write(self, value: str, show: Show) -> str:
        return f" {value}"


AXES = ("x", "y", "z")
DIMENSION = _Spaced("gpu.dim", "x y z")
REDUCTION = _Spaced(
    "gpu.all_reduce_op", "add mul minui minsi minnumf maxui maxsi maxnumf and or xor minimumf maximumf"
)
SHUFFLE_MODE = _Spaced("gpu.shuffle_mode", "xor up down idx")
BROADCAST = _Spaced("gpu.broadcast", "first_active_lane specific_lane")
MMA_ELEMENTWISE = _Spaced(
    "gpu.mma_element_wise", "addf mulf subf maxf minf divf addi muli subi divs divu negatef negates extf"
)
PRUNING = _Spaced("gpu.prune_2to4_spmat_flag", "NONE PRUNE_ONLY PRUNE_AND_CHECK")
TRANSPOSE_MODE = _Spaced("gpu.mat_transpose_mode", "NON_TRANSPOSE TRANSPOSE CONJUGATE_TRANSPOSE")
SPGEMM_PHASE = _Spaced("gpu.spgemm_work_estimation_or_compute_kind", "WORK_ESTIMATION COMPUTE")

_SPACES = ("global", "workgroup", "private")
ADDRESS_SPACE = Choice("gpu.address_space", _SPACES)
MEMORY_SPACE = Choice("gpu.memory_space", _SPACES)

# What an axis of an `scf.forall` is spread over.
_MAPPING_IDS = (*AXES, *[f"linear_dim_{number}" for number in range(10)])
BLOCK, WARPGROUP, WARP, THREAD, LANE = (
    Choice(f"gpu.{unit}", _MAPPING_IDS) for unit in ("block", "warpgroup", "warp", "thread", "lane")
)


class MaskAttr(Attribute, name="gpu.mask"):
    """One bit for each processing unit that takes part in an `scf.forall`."""

    bits: int

    syntax = "<{gpu_mask(bits)}>"
    grammar = "gpu_mask: number"

    @classmethod
    def read_gpu_mask(cls, fields: dict[str, Any], text: str) -> None:
        number: Any = number_attribute(text, I64)
        fields["bits"] = number.unsigned

    def write_gpu_mask(self, show: Show) -> str:
        return str(self.bits)


class _BareMap(AttributeOf[AffineMap]):
    """`(d0) -> (d0)`, without `affine_map<...>` around it."""

    rule = 'affine_inputs "->" "(" (affine_sum ("," affine_sum)*)? ")"'

    def read(self, parts: Sequence[Any]) -> AffineMap:
        return affine_map(*parts)

    def write(self, value: AffineMap, show: Show) -> str:
        return str(value).removeprefix("affine_map<")[:-1]


class LoopDimMapAttr(Attribute, name="gpu.loop_dim_map"):
    """Maps an axis of an `scf.parallel`: `map` gives its index from an id, and `bound` the number of ids."""

    processor: Literal["block_x", "block_y", "block_z", "thread_x", "thread_y", "thread_z", "sequential"]
    map: AffineMap = prop(_BareMap(AffineMap))
    bound: AffineMap = prop(_BareMap(AffineMap))

    syntax = "<{struct}>"


def require_three_sizes(key: str, sizes: Sequence[int] | None) -> None:
    if sizes is None or len(sizes) != len(AXES):
        raise IRError(f"expects '{key}' to be an array<i32> of three sizes")
