"""Which functions a proof can be tried on. This file does not import the solver, which takes a while."""

from typing import Final

from minimlir.ir import Operation, ShapedType, TensorType, Type, VectorType, element_type
from minimlir.ir.traits import Elementwise
from minimlir.semantics.checker.fills import is_number
from minimlir.semantics.proofs.formulas import find_encoder

MAX_ELEMENTS: Final = 256
"""In all arguments together, and in each result."""

_STEERING: Final = {
    "affine": "for if yield",
    "arith": "constant",
    "cf": "assert br cond_br switch",
    "func": "call func return",
    "index": "bool.constant constant sizeof",
    "scf": "condition execute_region for if index_switch while yield",
    "tensor": "cast collapse_shape concat dim empty expand_shape extract extract_slice from_elements generate"
    " insert insert_slice pad rank reshape splat yield",
    "ub": "poison unreachable",
    "vector": "broadcast constant_mask deinterleave extract extract_strided_slice from_elements insert"
    " insert_strided_slice interleave shape_cast shuffle step to_elements transpose",
}
STEERING_OPS: Final = frozenset([f"{d}.{name}" for d, names in _STEERING.items() for name in names.split()])
"""The interpreter's meaning of these never computes with an element, so it serves for unknown ones too."""

_INDEX_OPS: Final = frozenset(
    [f"affine.{name}" for name in ("apply", "min", "max", "linearize_index", "delinearize_index")]
)


def is_arithmetic(op: Operation) -> bool:
    return is_built_in_arithmetic(op) or find_encoder(op) is not None


def is_built_in_arithmetic(op: Operation) -> bool:
    is_elementwise = op.info.has(Elementwise) and op.info.dialect in ("arith", "math", "vector")
    return op.name not in STEERING_OPS and (
        is_elementwise or op.name in _INDEX_OPS or op.info.dialect == "index"
    )


def is_covered(ops: list[Operation], inputs: tuple[Type, ...]) -> bool:
    if not all(op.name in STEERING_OPS or is_arithmetic(op) for op in ops):
        return False
    if not all(is_number(type) or _is_fixed_array(type) for type in inputs):
        return False
    return sum(type.element_count if isinstance(type, ShapedType) else 1 for type in inputs) <= MAX_ELEMENTS


def _is_fixed_array(type: Type) -> bool:
    is_array = isinstance(type, TensorType | VectorType) and type.is_static
    return is_array and is_number(element_type(type))
