"""The functions, products, convolutions and poolings whose maps are fixed by their names.

A row reads `loops: inputs -> init`, with one letter for each loop. A capital letter runs over a window, so
the axis `h` of the first input stands for `h * stride + H * dilation` where there is a loop `H`.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, ClassVar, Final

from minimlir.dialects.linalg.named import Function, Named
from minimlir.dialects.linalg.products import Contraction, add_product
from minimlir.dialects.linalg.scalars import NAMED_UNARY, Scalars
from minimlir.ir import I64, AffineExpr, AffineMap, DenseAttr, IRError, Value
from minimlir.ir.affine import dim

FUNCTIONS: Final = (*NAMED_UNARY, "add", "sub", "mul", "div", "div_unsigned", "max", "min", "powf", "select")
PRODUCTS: Final = {
    "dot": "k: k, k ->",
    "matvec": "mk: mk, k -> m",
    "vecmat": "nk: k, kn -> n",
    "batch_matvec": "bmk: bmk, bk -> bm",
    "batch_vecmat": "bnk: bk, bkn -> bn",
    "mmt4d": "mnkxyz: mkxz, nkyz -> mnxy",
    "batch_mmt4d": "bmnkxyz: bmkxz, bnkyz -> bmnxy",
}
QUANTIZED_PRODUCTS: Final = {
    "quantized_matmul": "mnk: mk, kn -> mn",
    "quantized_batch_matmul": "bmnk: bmk, bkn -> bmn",
}
PLAIN_CONVOLUTIONS: Final = {
    "conv_1d": "wW: w, W -> w",
    "conv_2d": "hwHW: hw, HW -> hw",
    "conv_3d": "dhwDHW: dhw, DHW -> dhw",
}
CONVOLUTIONS: Final = {
    "conv_1d_nwc_wcf": "nwfWc: nwc, Wcf -> nwf",
    "conv_1d_ncw_fcw": "nfwcW: ncw, fcW -> nfw",
    "conv_2d_nhwc_hwcf": "nhwfHWc: nhwc, HWcf -> nhwf",
    "conv_2d_nhwc_fhwc": "nhwfHWc: nhwc, fHWc -> nhwf",
    "conv_2d_nchw_fchw": "nfhwcHW: nchw, fcHW -> nfhw",
    "conv_2d_ngchw_fgchw": "ngfhwcHW: ngchw, fgcHW -> ngfhw",
    "conv_2d_ngchw_gfchw": "ngfhwcHW: ngchw, gfcHW -> ngfhw",
    "conv_2d_nhwgc_gfhwc": "nhwgfHWc: nhwgc, gfHWc -> nhwgf",
    "conv_3d_ndhwc_dhwcf": "ndhwfDHWc: ndhwc, DHWcf -> ndhwf",
    "conv_3d_ncdhw_fcdhw": "nfdhwcDHW: ncdhw, fcDHW -> nfdhw",
    "depthwise_conv_1d_nwc_wc": "nwcW: nwc, Wc -> nwc",
    "depthwise_conv_1d_ncw_cw": "nwcW: ncw, cW -> ncw",
    "depthwise_conv_1d_nwc_wcm": "nwcmW: nwc, Wcm -> nwcm",
    "depthwise_conv_2d_nhwc_hwc": "nhwcHW: nhwc, HWc -> nhwc",
    "depthwise_conv_2d_nchw_chw": "nhwcHW: nchw, cHW -> nchw",
    "depthwise_conv_2d_nhwc_hwcm": "nhwcmHW: nhwc, HWcm -> nhwcm",
    "depthwise_conv_3d_ndhwc_dhwc": "ndhwDHWc: ndhwc, DHWc -> ndhwc",
    "depthwise_conv_3d_ncdhw_cdhw": "ndhwDHWc: ncdhw, cDHW -> ncdhw",
    "depthwise_conv_3d_ndhwc_dhwcm": "ndhwmDHWc: ndhwc, DHWcm -> ndhwcm",
}
WITH_QUANTIZED_TWIN: Final = (
    "conv_2d_nhwc_hwcf",
    "conv_2d_nhwc_fhwc",
    "conv_2d_nchw_fchw",
    "conv_2d_ngchw_gfchw",
    "conv_2d_nhwgc_gfhwc",
    "conv_3d_ndhwc_dhwcf",
    "depthwise_conv_2d_nhwc_hwc",
    "depthwise_conv_2d_nhwc_hwcm",
)
POOLINGS: Final = {
    "nwc": ("nwcW: nwc, W -> nwc", "sum max min max_unsigned min_unsigned"),
    "ncw": ("ncwW: ncw, W -> ncw", "sum max"),
    "nhwc": ("nhwcHW: nhwc, HW -> nhwc", "sum max min max_unsigned min_unsigned"),
    "nchw": ("nchwHW: nchw, HW -> nchw", "sum max"),
    "ndhwc": ("ndhwcDHW: ndhwc, DHW -> ndhwc", "sum max min"),
}


@lru_cache(maxsize=512)
def _maps(row: str, scalars: int, strides: Sequence[int], dilations: Sequence[int]) -> tuple[AffineMap, ...]:
    loops, image, kernel, init = [*row.translate(str.maketrans(":,->", "    ")).split(), ""][:4]
    windows = [loop.lower() for loop in loops if loop.isupper()]

    def index(axis: str) -> AffineExpr:
        position = dim(loops.index(axis))
        if axis not in windows:
            return position
        at = windows.index(axis)
        return position * strides[at] + dim(loops.index(axis.upper())) * dilations[at]

    others = [
        AffineMap.selecting(len(loops), map(loops.index, axes)) for axes in (kernel, *[""] * scalars, init)
    ]
    return (AffineMap.of(len(loops), 0, map(index, image)), *others)


class Tabled(Named):
    """Any inputs after the first two are scalars."""

    row: ClassVar[str]

    formula = add_product
    input_count = 2
    shows_maps = True

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        return _maps(self.row, self.input_count - 2, (1, 1, 1), (1, 1, 1))


class Product(Tabled, Contraction):
    """A contraction with fixed maps."""


class Windowed(Tabled):
    """It slides a window over its first input. Absent strides and dilations are all 1."""

    strides: DenseAttr | None = None
    dilations: DenseAttr | None = None

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        steps = [(1, 1, 1) if each is None else each.numbers for each in (self.strides, self.dilations)]
        return _maps(self.row, self.input_count - 2, *steps)

    def verify_properties(self) -> None:
        count = sum([loop.isupper() for loop in self.row.partition(":")[0]])
        for noun, given in ("strides", self.strides), ("dilations", self.dilations):
            if given is not None and (given.type.shape != (count,) or given.type.element is not I64):
                raise IRError(
                    f"expects its '{noun}' to be {count} integers of type i64, found '{given.type}'"
                )
            if given is not None and 0 in given.numbers:
                raise IRError(f"expects its '{noun}' not to be 0, found {given}")


def _add_quantized_product(scalars: Scalars, variant: str, *arguments: Value) -> Value:
    """Each factor is taken relative to its zero point."""
    lhs, rhs, lhs_zero, rhs_zero, total = arguments
    factors = [
        scalars.apply("sub", scalars.cast(factor, total.type), scalars.cast(zero, total.type))
        for factor, zero in ((lhs, lhs_zero), (rhs, rhs_zero))
    ]
    return scalars.apply("add", total, scalars.apply("mul", *factors))


def _pool(scalars: Scalars, function: str, element: Value, window: Value, old: Value) -> Value:
    return scalars.apply(function, old, scalars.cast(element, old.type, not function.endswith("unsigned")))


def _declare(base: type[Named], name: str, doc: str, **members: Any) -> None:
    body = {"__doc__": doc, "__module__": __name__, **members}
    class_name = name.title().replace("_", "")
    # Pickle finds a class by its name in its module.
    globals()[class_name] = type(class_name, (base,), body, name=f"linalg.{name}")


def _declare_all() -> None:
    functions = {"sum": "add", "max": "max_signed", "min": "min_signed"}
    for name in FUNCTIONS:
        function = functions.get(name, name)
        _declare(Function, name, f"Applies `{function}` to each element, without casts.", variant=function)
    quantized: dict[str, Any] = {"formula": _add_quantized_product, "input_count": 4}
    for name, row in PRODUCTS.items():
        _declare(Product, name, f"The sum of products `{row}`.", row=row)
    for name, row in QUANTIZED_PRODUCTS.items():
        _declare(Tabled, name, f"The sum of products `{row}`, with two zero points.", row=row, **quantized)
    for name, row in PLAIN_CONVOLUTIONS.items():
        _declare(Tabled, name, f"The convolution `{row}`.", row=row)
    for name, row in CONVOLUTIONS.items():
        _declare(Windowed, name, f"The convolution `{row}`.", row=row)
        if name in WITH_QUANTIZED_TWIN:
            _declare(
                Windowed, f"{name}_q", f"The convolution `{row}`, with two zero points.", row=row, **quantized
            )
    for layout, (row, kinds) in POOLINGS.items():
        for kind in kinds.split():
            doc = f"The `{kind}` of each window in `{row}`; only the shape of the second input matters."
            variant = functions.get(kind, kind)
            _declare(Windowed, f"pooling_{layout}_{kind}", doc, row=row, formula=_pool, variant=variant)


_declare_all()
