"""Ops that only changed their name, and ops that are gone."""

from typing import NamedTuple

from minimlir.compat.record import TODAY, Record
from minimlir.ir import IRError


class Rename(NamedTuple):
    today: str
    until: int
    """The last release that wrote the old name."""


def _moved(old: str, new: str, until: int, names: str) -> dict[str, Rename]:
    """From the prefix `old` to the prefix `new`; `a=b` changes the rest of the name too."""
    pairs = [name.partition("=") for name in names.split()]
    return {f"{old}{name}": Rename(f"{new}{changed or name}", until) for name, _, changed in pairs}


RENAMED = {
    **_moved(
        "std.",
        "memref.",
        12,
        "alloc alloca dealloc load store prefetch subview view transpose dma_start dma_wait assume_alignment"
        " memref_cast=cast memref_reshape=reshape memref_reinterpret_cast=reinterpret_cast"
        " global_memref=global get_global_memref=get_global",
    ),
    **_moved(
        "std.",
        "tensor.",
        12,
        "subtensor=extract_slice subtensor_insert=insert_slice tensor_cast=cast extract_element=extract"
        " tensor_from_elements=from_elements dynamic_tensor_from_elements=generate yield",
    ),
    **_moved("std.", "math.", 12, "atan atan2 cos exp exp2 log log10 log1p log2 powf rsqrt sin sqrt tanh"),
    **_moved("std.tensor_", "memref.", 12, "load=tensor_load store=tensor_store to_memref=buffer_cast"),
    **_moved(
        "std.",
        "arith.",
        13,
        "addf addi subf subi mulf muli divf remf negf cmpf cmpi and=andi or=ori xor=xori bitcast"
        " divi_signed=divsi divi_unsigned=divui remi_signed=remsi remi_unsigned=remui"
        " ceildivi_signed=ceildivsi floordivi_signed=floordivsi"
        " shift_left=shli shift_right_signed=shrsi shift_right_unsigned=shrui"
        " maxf=maximumf minf=minimumf maxsi minsi maxui minui"
        " index_cast trunci sexti=extsi zexti=extui fpext=extf fptrunc=truncf fptosi fptoui sitofp uitofp",
    ),
    **_moved("std.", "math.", 13, "absf ceilf=ceil floorf=floor fmaf=fma copysign"),
    **_moved("std.", "memref.", 13, "atomic_rmw generic_atomic_rmw atomic_yield"),
    **_moved("memref.", "bufferization.", 13, "clone tensor_load=to_tensor buffer_cast=to_memref"),
    **_moved("linalg.tensor_", "tensor.", 13, "collapse_shape expand_shape"),
    **_moved(
        "linalg.",
        "linalg.",
        13,
        "conv_1d_input_nwc_filter_wcf=conv_1d_nwc_wcf conv_2d_input_nhwc_filter_hwcf=conv_2d_nhwc_hwcf"
        " conv_2d_input_nhwc_filter_ohwi_poly=conv_2d_nhwc_fhwc"
        " conv_2d_nchw=conv_2d_nchw_fchw conv_3d_input_ndhwc_filter_dhwcf=conv_3d_ndhwc_dhwcf"
        " depthwise_conv_2d_input_nhwc_filter_hwc=depthwise_conv_2d_nhwc_hwc"
        " depthwise_conv_2d_input_nhwc_filter_hwc_poly=depthwise_conv_2d_nhwc_hwc"
        " depthwise_conv_2d_input_nhwc_filter_hwcf=depthwise_conv_2d_nhwc_hwcm",
    ),
    **{
        f"linalg.{product}_{types}": Rename(f"linalg.{product}", 13)
        for product in ("batch_matmul", "dot", "matmul", "matvec", "vecmat")
        for types in ("i8_i8_i32", "i16_i16_i32", "i32_i32_i32")
    },
    **_moved("std.", "arith.", 14, "select"),
    **_moved("std.", "cf.", 14, "assert br cond_br switch"),
    **_moved("std.", "func.", 14, "call call_indirect return"),
    **_moved("builtin.", "func.", 14, "func"),
    **_moved("math.", "math.", 15, "abs=absf"),
    **_moved("scf.foreach_thread.", "scf.forall.", 16, "perform_concurrently=in_parallel"),
    **_moved("arith.", "arith.", 17, "maxf=maximumf minf=minimumf"),
    **_moved("bufferization.", "bufferization.", 20, "to_memref=to_buffer"),
    **_moved("tensor.", "linalg.", 20, "pack unpack"),
}

UNPREFIXED = {
    "func": Rename("func.func", 14),
    '"func"': Rename("func.func", 13),
    '"module"': Rename("builtin.module", 13),
    '"unrealized_conversion_cast"': Rename("builtin.unrealized_conversion_cast", 13),
}
"""Builtin ops had no prefix, not even in the generic form."""

_AS_GENERIC = "write it as a 'linalg.generic'"
_AS_SLICES = "write it with 'vector.extract_strided_slice' and 'vector.insert_strided_slice'"

REMOVED = {
    "linalg.conv": "write a convolution with its layout in its name, such as 'linalg.conv_2d_nhwc_hwcf'",
    "linalg.indexed_generic": "write 'linalg.generic', with 'linalg.index' for the indices",
    "linalg.pooling_max": "write a pooling with its layout in its name, such as 'linalg.pooling_nhwc_max'",
    "linalg.pooling_min": "write a pooling with its layout in its name, such as 'linalg.pooling_nhwc_min'",
    "linalg.pooling_sum": "write a pooling with its layout in its name, such as 'linalg.pooling_nhwc_sum'",
    "linalg.range": "pass offsets, sizes and strides to 'memref.subview'",
    "linalg.reshape": "write 'memref.collapse_shape' or 'memref.expand_shape'",
    "linalg.tensor_reshape": "write 'tensor.collapse_shape' or 'tensor.expand_shape'",
    "linalg.tiled_loop": "write 'scf.forall' or 'scf.for'",
    "vector.extract_map": _AS_SLICES,
    "vector.insert_map": _AS_SLICES,
    "vector.flat_transpose": "it is now 'llvm.intr.matrix.transpose'; or write 'vector.transpose'",
    "vector.matrix_multiply": "it is now 'llvm.intr.matrix.multiply'; or write 'vector.contract'",
    "vector.reshape": "write 'vector.shape_cast'",
    "vector.warp_execute_on_lane_0": "it is now 'gpu.warp_execute_on_lane_0'",
    **dict.fromkeys(
        [
            "linalg.conv_1d_input_ncw_filter_wcf",
            "linalg.conv_1d_ncw",
            "linalg.conv_1d_nwc",
            "linalg.conv_2d_input_nchw_filter_hwcf",
            "linalg.conv_2d_input_nhwc_filter_ohwi_poly_q",
            "linalg.conv_2d_nhwc",
            "linalg.conv_3d_input_ncdhw_filter_dhwcf",
            "linalg.conv_3d_ncdhw",
            "linalg.conv_3d_ndhwc",
            "linalg.matmul_column_major",
            "linalg.soft_plus_2d",
        ],
        _AS_GENERIC,
    ),
}
"""What to write in the place of each op that has no exact counterpart among the known dialects."""


def names_since(name: str, spelled: str, record: Record, offset: int) -> list[str]:
    """Each name that an op has had since it was spelled this way; today's is last."""
    if name in REMOVED:
        record.note(name, "", TODAY - 1, offset)
        raise IRError(f"'{name}' is gone from MLIR {TODAY}: {REMOVED[name]}")
    first = UNPREFIXED.get(spelled) or RENAMED.get(name)
    if first is None:
        return [name]
    names = [name, first.today]
    while names[-1] in RENAMED:
        names.append(RENAMED[names[-1]].today)
    record.note(spelled.strip('"'), names[-1], first.until, offset)
    return names
