"""Older forms of linalg ops."""

from typing import ClassVar

from minimlir.compat.forms import OlderForm
from minimlir.dialects import linalg, tensor
from minimlir.dialects.linalg.named import CAST
from minimlir.dialects.linalg.scalars import Scalars, model_body
from minimlir.dialects.linalg.structured import MAPS
from minimlir.ir import (
    AffineMap,
    DictionaryAttr,
    IRError,
    MemRefType,
    Mixed,
    Op,
    OptionalResult,
    Region,
    Result,
    TensorType,
    Value,
    dynamic_parts,
    mixed,
    operand,
    prop,
    region,
    registry,
    same_as,
    static_parts,
)
from minimlir.ir.codecs import INT64, Keyword


class InitTensor(OlderForm, was="linalg.init_tensor"):
    sizes: Mixed = mixed("static_sizes")
    result = Result(TensorType)

    syntax = "[{sizes}] {attrs} : {result.type}"
    until, today = 15, "tensor.empty"

    def upgrade(self) -> Op:
        if static_parts(self.sizes) != self.result.type.shape:
            raise IRError(f"expects the sizes of '{self.result.type}'")
        return tensor.Empty(dynamic_parts(self.sizes), to=self.result.type)


class PadTensor(OlderForm, was="linalg.pad_tensor"):
    """`output` only suggested a buffer for the result."""

    source: Value[TensorType]
    low: Mixed = mixed("static_low")
    high: Mixed = mixed("static_high")
    output: Value | None = operand(type=same_as("result"), default=None)
    body: Region = region(default=None)
    nofold: bool = prop(Keyword("nofold"), default=False)
    result = Result(TensorType)

    syntax = (
        "{source} {?{nofold}?} low[{low}] high[{high}] {?into {output}?} {body} {attrs}"
        " : {source.type} to {result.type}"
    )
    until, today = 13, "tensor.pad"

    def upgrade(self) -> Op:
        last = self.body.entry.last_op if self.body.blocks else None
        if not isinstance(last, linalg.Yield) or len(last.operands) != 1:
            raise IRError("expects its body to end with a 'linalg.yield' of one value")
        self.body.entry.append(ending := tensor.Yield(last.operands[0]))
        ending.location = last.location
        last.erase()
        return self.as_todays(tensor.Pad)


class Fill(OlderForm, was="linalg.fill"):
    value: Value
    dest: Value[TensorType | MemRefType]
    body: Region = region(default=None)
    result = OptionalResult(TensorType)

    syntax = "({value}, {dest}) {attrs} : {value.type}, {dest.type} {?-> {result.type}?}"
    until, found = 14, "linalg.fill without ins and outs"

    def upgrade(self) -> Op:
        return linalg.Fill([self.value], [self.dest], to=self.result_types).with_body()


class Copy(OlderForm, was="linalg.copy"):
    source: Value[MemRefType]
    dest: Value[MemRefType]
    body: Region = region(default=None)
    source_order: AffineMap | None = prop(key="inputPermutation", default=None)
    dest_order: AffineMap | None = prop(key="outputPermutation", default=None)

    syntax = "({source}, {dest}) {attrs} : {source.type}, {dest.type}"
    until, found = 13, "linalg.copy without ins and outs"

    def upgrade(self) -> Op:
        copy = linalg.Copy([self.source], [self.dest]).with_body()
        if self.source_order is None and self.dest_order is None:
            return copy
        rank = self.dest.type.rank
        maps = tuple(order or AffineMap.identity(rank) for order in (self.source_order, self.dest_order))
        body = copy.body.take()
        copy.erase()
        return linalg.Generic([self.source], [self.dest], maps, (linalg.PARALLEL,) * rank, body=body)


class _Named(OlderForm, linalg.Named):
    """Today's op builds the body, and the maps that the generic form repeats may be others now."""

    cast: str | None = prop(CAST, default=None)

    def complete(self) -> None:
        kept = {key: value for key, value in self.attributes.entries if "memoized" not in key}
        self.attributes = DictionaryAttr.of(kept)

    def upgrade(self) -> Op:
        self.complete()
        if self.segments != (self.input_count, 1):
            raise IRError(f"expects {self.input_count} 'ins' and 1 'outs'")
        return self.successor()

    def successor(self) -> Op:
        raise NotImplementedError


class _Product(_Named):
    """A matrix product whose name told which input is transposed."""

    axes: ClassVar[tuple[str, str, str]]
    input_count = 2
    until = 21

    def successor(self) -> Op:
        product = linalg.BatchMatmul if "b" in self.axes[0] else linalg.Matmul
        maps = tuple(
            AffineMap.selecting(len(product.loops), map(product.loops.index, each)) for each in self.axes
        )
        return product(self.inputs, self.inits, indexing_maps=maps, cast=self.cast).with_body()


class MatmulTransposeA(_Product, was="linalg.matmul_transpose_a"):
    axes, today = ("km", "kn", "mn"), "linalg.matmul"


class MatmulTransposeB(_Product, was="linalg.matmul_transpose_b"):
    axes, today = ("mk", "nk", "mn"), "linalg.matmul"


class BatchMatmulTransposeA(_Product, was="linalg.batch_matmul_transpose_a"):
    axes, today = ("bkm", "bkn", "bmn"), "linalg.batch_matmul"


class BatchMatmulTransposeB(_Product, was="linalg.batch_matmul_transpose_b"):
    axes, today = ("bmk", "bnk", "bmn"), "linalg.batch_matmul"


class MatmulUnsigned(_Product, was="linalg.matmul_unsigned"):
    cast: str | None = prop(CAST, default="cast_unsigned")

    axes, until, today = ("mk", "kn", "mn"), 19, "linalg.matmul"


class Matmul(_Named, was="linalg.matmul"):
    maps: tuple[AffineMap, ...] = prop(MAPS, key="indexing_maps", kw_only=True)

    syntax = "{attrs} {linalg_operands} {linalg_results} indexing_maps = {maps}"
    input_count = 2
    until, found = 20, "linalg.matmul that ends with indexing_maps"

    def successor(self) -> Op:
        return linalg.Matmul(self.inputs, self.inits, indexing_maps=self.maps, cast=self.cast).with_body()


def _cast_and_apply(scalars: Scalars, variant: str, *arguments: Value) -> Value:
    function, cast = variant.split()
    inputs = [scalars.cast(each, arguments[-1].type, cast == "cast_signed") for each in arguments[:-1]]
    return scalars.apply(function, *inputs)


class _Elementwise(_Named):
    """Unlike `linalg.elementwise`, it took scalars, and converted its inputs to the type of its init."""

    fun: str = prop(kw_only=True)
    until, today = 20, "linalg.elementwise"

    def successor(self) -> Op:
        rank, types = len(linalg.shape_of(self.inits[0])), tuple(map(linalg.scalar_type, self.operands))
        maps = tuple(
            AffineMap.selecting(rank, range(rank if linalg.shape_of(v) else 0)) for v in self.operands
        )
        if len(set(types)) == 1 and len(set(maps)) == 1:
            return linalg.Elementwise(self.inputs, self.inits, self.fun, maps).with_body()
        body = model_body(_cast_and_apply, f"{self.fun} {self.cast or 'cast_signed'}", types).clone()
        return linalg.Generic(self.inputs, self.inits, maps, (linalg.PARALLEL,) * rank, body=body)


class ElemwiseUnary(_Elementwise, was="linalg.elemwise_unary"):
    fun: str = prop(linalg.DIALECT.attributes["linalg.unary_fn"], default="exp")

    input_count = 1


class ElemwiseBinary(_Elementwise, was="linalg.elemwise_binary"):
    fun: str = prop(linalg.DIALECT.attributes["linalg.binary_fn"], default="add")

    input_count = 2


class _Winograd(OlderForm):
    source: Value[TensorType]
    dest: Value[TensorType]
    m: int = prop(INT64)
    r: int = prop(INT64)
    result = Result(TensorType)

    syntax = "{attrs} m({m}) r({r}) ins({source} : {source.type}) outs({dest} : {dest.type}) -> {result.type}"
    until, found, today = 20, "m(...) r(...) of Winograd transforms", "fmr(...)"

    def upgrade(self) -> Op:
        todays = registry.find_op(self.name)
        assert todays is not None
        codec = todays.schema().property_by_key["fmr"].codec
        return self.as_todays(todays, fmr=codec.read([f"F_{self.m}_{self.r}"]))


class WinogradFilterTransform(_Winograd, was="linalg.winograd_filter_transform"):
    pass


class WinogradInputTransform(_Winograd, was="linalg.winograd_input_transform"):
    pass


class WinogradOutputTransform(_Winograd, was="linalg.winograd_output_transform"):
    pass
