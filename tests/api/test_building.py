"""Writing IR from Python, and looking at it."""

import inspect
import pickle
import warnings
from xml.etree import ElementTree

import ml_dtypes
import numpy as np
import pytest

import minimlir
from minimlir import ir
from minimlir.building import InsertionPoint, affine_for, body_of, for_, function, located, new_module
from minimlir.dialects import arith, func, scf, tensor
from minimlir.ir import F32, I8, I32, INDEX, DenseAttr, FloatAttr, Region, TensorType, VectorType
from minimlir.ir.floats import FORMATS
from minimlir.ir.registry import all_ops

ADDS_ZERO = """func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %x, %zero : i32
  return %sum : i32
}"""


def names(op):
    return [each.name for each in op.walk()[1:]]


def test_loops_get_their_bounds_and_terminators():
    with new_module() as module, function("f", [INDEX, I8]) as (n, small):
        with affine_for(0, n, 2), for_(0, small) as counter:
            assert counter.type is I8
        with body_of(scf.ExecuteRegion(Region(), to=[]).body):
            scf.Yield()
    assert "affine.for %arg2 = 0 to %arg0 step 2 {" in str(module)
    assert "scf.for %arg3 = %c0_i8 to %arg1 step %c1_i8  : i8 {" in str(module)


def test_an_error_points_at_the_line_that_built_the_op():
    with pytest.raises(minimlir.IRError) as caught, new_module(), function("f", [I32, I8]) as (wide, narrow):
        line = arith.AddI(wide, narrow) and inspect.currentframe().f_lineno
    assert str(caught.value).startswith(f"{__file__}:{line}:1: error: 'arith.addi'")


def test_places_and_locations():
    module = minimlir.parse(ADDS_ZERO)
    [add] = module.find(arith.AddI)
    with InsertionPoint(add), located("a.py", 3):
        before = arith.Constant(1, I32)
    with InsertionPoint.after(add), located("named"):
        after = arith.Constant(2, I32)
    with InsertionPoint.at_start(add.parent_block):
        first = arith.Constant(3, I32)
    assert (before.next_op, after.previous_op, first.previous_op) == (add, add, None)
    assert str(before.location) == 'loc("a.py":3:1)' and str(after.location).startswith('loc("named"(')
    assert arith.Constant(4, I32).parent_block is None


def test_what_the_library_builds_stays_out_of_the_callers_block():
    with new_module() as module, function("f"):
        other = minimlir.parse("func.func @g(%c: i1) -> i1 {\n%n = arith.xori %c, %c : i1\nreturn %n : i1\n}")
        minimlir.run_pipeline(other, "canonicalize", verify=True)
    assert names(module) == ["func.func", "func.return"]
    assert names(other) == ["func.func", "arith.constant", "func.return"]


def test_an_op_stands_for_its_only_result():
    size = arith.Constant(3, INDEX)
    empty = tensor.Empty([size], to=TensorType([None, 4], F32))
    part = tensor.ExtractSlice(empty, [size, 0], [1, 4], [1, 1], to=TensorType([4], F32))
    assert part.offsets == (size.result, 0) and part.source is empty.result
    with pytest.raises(TypeError, match="has 0 results"):
        arith.AddI(func.Return(), size)
    with pytest.raises(TypeError, match="found 1"):
        arith.AddI(size, 1)


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ((255, I8), "-1 : i8"),
        ((1, F32), "1.000000e+00 : f32"),
        ((True,), "true"),
        ((np.int16(3),), "3 : i16"),
        ((2, VectorType([3], I8)), "dense<2> : vector<3xi8>"),
        (([[1, 2]], TensorType([1, 2], INDEX)), "dense<[[1, 2]]> : tensor<1x2xindex>"),
        ((np.array([1, 2], ">i4"),), "dense<[1, 2]> : tensor<2xi32>"),
        ((np.array([1, 2]), TensorType([2], ir.F16)), "dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf16>"),
        ((np.array(2, ml_dtypes.float8_e4m3fn),), "dense<2.000000e+00> : tensor<f8E4M3FN>"),
    ],
)
def test_constants(arguments, text):
    assert str(arith.Constant(*arguments).value) == text


@pytest.mark.parametrize(
    "arguments", [(1,), (256, I8), (1.5, I8), ([1, 2], VectorType([3], I8)), (np.array(["a"]),)]
)
def test_what_is_no_constant(arguments):
    with pytest.raises((TypeError, ValueError)):
        arith.Constant(*arguments)


@pytest.mark.parametrize("kind", [bool, "i1", "i8", "f2", "f8", "c8", ml_dtypes.bfloat16])
@pytest.mark.parametrize("numbers", [[[0, 1, 2], [3, 4, 5]], [[1, 1]], 1, []])
def test_arrays_come_back(kind, numbers):
    array = np.array(numbers, kind).T
    back = np.asarray(minimlir.parse_attribute(str(DenseAttr.from_numpy(array))))
    assert back.shape == array.shape and back.tolist() == array.tolist()


def test_a_float_is_a_value_and_an_int_is_bits():
    with pytest.warns(UserWarning, match=r"write 1\.0 for the number"):
        least = FloatAttr(1, F32)
    with warnings.catch_warnings(action="error"):
        assert (least.bits, FloatAttr(1.0, F32).value) == (1, 1.0)
        assert FloatAttr(0x3FC00000, F32) is FloatAttr(np.float32(1.5), type=F32)
        assert FloatAttr(bits=1, type=F32) is least
    assert pickle.loads(pickle.dumps(FloatAttr(1.5, F32))).value == 1.5


def test_every_float_type_has_a_name():
    assert [str(getattr(ir, name.upper())) for name in FORMATS] == list(FORMATS)


def test_signatures():
    assert list(inspect.signature(scf.For).parameters)[:5] == ["lower", "upper", "step", "inits", "body"]
    assert list(inspect.signature(arith.Constant).parameters) == ["value", "type", "to"]
    assert all("fields" not in inspect.signature(op).parameters for op in all_ops().values())


def test_types_and_attributes_from_text():
    assert minimlir.parse_type(" tensor<4x?xf32> ") is TensorType([4, None], F32)
    assert minimlir.parse_attribute("1.5 : f32") is FloatAttr(1.5, F32)
    for text in ("", "i32 i32", "tensor<4", "1", "!alias"):
        with pytest.raises(minimlir.IRError, match=r"<string>:1:\d+: error"):
            minimlir.parse_type(text)


def test_looking_up_a_symbol():
    module = minimlir.parse(f"module @inner {{ {ADDS_ZERO} }}\nfunc.func private @g()")
    inner = module.lookup("@inner::@f")
    assert inner.sym_name == "f" and module.lookup("f") is module.lookup("g::f") is None
    assert ir.lookup_symbol(inner.body.entry.terminator, "f") is inner


def test_a_pipeline_reports_on_all_its_passes():
    module = minimlir.parse(f"{ADDS_ZERO}\n{ADDS_ZERO.replace('@f', '@g')}")
    report = minimlir.run_pipeline(module, "func.func(canonicalize), cse", explain=True)
    assert report.converged and report.fired["add-zero"] == 2
    assert len(report.rewrites) == sum(report.fired.values())


@pytest.mark.parametrize(
    "pipeline", ["cse cse", "cse,,cse", "cse,", ",cse", "cse), any(cse", "any(cse)cse", "any(cse,)", "cse{"]
)
def test_a_malformed_pipeline(pipeline):
    with pytest.raises(minimlir.PipelineError):
        minimlir.run_pipeline(minimlir.parse(""), pipeline)


def test_what_a_notebook_shows():
    module = minimlir.parse(ADDS_ZERO)
    assert "arith.addi" in module.find(arith.AddI)[0]._repr_html_()
    picture = ElementTree.fromstring(minimlir.to_networkx(module)._repr_svg_())
    heights = {each.text: int(each.get("y")) for each in picture if each.text}
    assert heights["0 : i32"] < heights["arith.addi"] < heights["func.return"]
    assert "add-zero" in minimlir.canonicalize(module.clone())._repr_html_()
    assert "- %sum = arith.addi %x, %zero" in minimlir.canonicalize(module, explain=True)._repr_html_()
