"""Bytecode, both ways: alone, and against mlir-opt where it is installed."""

import shutil
import subprocess
import tracemalloc
from pathlib import Path

import pytest

import minimlir
from minimlir import plugins
from minimlir.bytecode.encoding import MAGIC, AttributeCode, Cursor, Output, Section
from minimlir.bytecode.sections import Sections
from minimlir.cli.opt import main
from minimlir.syntax.printer import text_pieces
from minimlir.syntax.printing_flags import PrintingFlags

EVERYTHING = Path(__file__).with_name("everything.mlir").read_text(encoding="utf-8")
DETAILS = ["--mlir-print-debuginfo", "--mlir-print-value-users"]


def mlir_opt(data, *flags, release=22):
    tool = shutil.which(f"mlir-opt-{release}") or pytest.skip(f"needs mlir-opt-{release}")
    data = data.encode() if isinstance(data, str) else data
    return subprocess.check_output([tool, "--allow-unregistered-dialect", *flags], input=data)


def detailed(module):
    """With all that bytecode must keep. The users of a value are listed in the order of its uses."""
    return "".join(map(str, text_pieces(module, PrintingFlags(locations=True, value_users=True)))) + "\n"


def everything():
    return minimlir.parse(EVERYTHING, file="<stdin>")


def test_a_round_trip_keeps_everything():
    assert detailed(minimlir.parse(minimlir.to_bytecode(everything()))) == detailed(everything())


def test_mlir_opt_reads_what_is_written():
    assert mlir_opt(minimlir.to_bytecode(everything()), *DETAILS) == mlir_opt(EVERYTHING, *DETAILS)


@pytest.mark.parametrize("version", range(7))
def test_each_version_of_the_format_is_read(version):
    data = mlir_opt(EVERYTHING, "--emit-bytecode", f"--emit-bytecode-version={version}")
    assert detailed(minimlir.parse(data)) == mlir_opt(data, *DETAILS).decode()


def test_an_order_that_moves_few_uses_is_read():
    uses = '"toy.use"(%x) : (i1) -> ()\n' * 5
    nested = '"toy.outer"(%x) ({ "toy.a"(%x) : (i1) -> () "toy.b"(%x) : (i1) -> () }) : (i1) -> ()\n'
    text = f'%x = "toy.make"() : () -> i1\n{uses}{nested}{uses}'
    data = mlir_opt(text, "--emit-bytecode")
    assert detailed(minimlir.parse(data)) == mlir_opt(data, *DETAILS).decode()


@pytest.mark.parametrize("word", ["", "disjoint "])
def test_a_property_that_is_no_attribute(word):
    line = f"affine.linearize_index {word}[%arg0, %arg0] by (4, 8)"
    text = f"func.func @f(%arg0: index) {{ %0 = {line} : index\n return }}"
    written = minimlir.to_bytecode(minimlir.parse(text))
    assert line in str(minimlir.parse(written))
    assert line in mlir_opt(written).decode()
    assert line in str(minimlir.parse(mlir_opt(text, "--emit-bytecode")))


def test_mlir_19_is_upgraded_like_its_text():
    text = """
    func.func private @callee(f32) -> f32
    func.func @f(%m: memref<4xf32> {toy.a}, %i: index, %v: vector<4xf32>, %t: tensor<2xf32>) {
      %x = memref.load %m[%i] {nontemporal = true} : memref<4xf32>
      %y = call @callee(%x) : (f32) -> f32
      %z = memref.atomic_rmw maximumf %y, %m[%i] : (f32, memref<4xf32>) -> f32
      %s = vector.splat %z : vector<4xf32>
      %w = vector.shuffle %s, %v [0, 5] : vector<4xf32>, vector<4xf32>
      %b = bufferization.to_memref %t : memref<2xf32>
      %c = arith.constant dense<[1.0, -2.0]> : tensor<2xtf32>
      return
    }"""
    module = minimlir.parse(mlir_opt(text, "--emit-bytecode", release=19), file="old.mlirbc")
    assert str(module) == str(minimlir.parse(text))
    assert str(module.warnings[0]).startswith("old.mlirbc:0:0: ")
    assert "vector.splat -> vector.broadcast" in module.warnings[0].message


PLUGIN = """
from minimlir.ir import Op, Result, Type, Value, prop
from minimlir.ir.codecs import INT32, STRING

class Reduce(Op, name="tosa.reduce_sum"):
    source: Value
    later: str | None = prop(STRING, default=None)  # MLIR 22 does not have it.
    axis: int = prop(INT32, kw_only=True)
    result = Result(Type)
"""
REDUCTION = """
%0 = "toy.make"() : () -> tensor<2xf32>
%1 = "tosa.reduce_sum"(%0) <{axis = 0 : i32}> : (tensor<2xf32>) -> tensor<1xf32>"""


def test_the_declaration_of_a_plug_in_names_the_properties(tmp_path):
    data = mlir_opt(REDUCTION, "--emit-bytecode")
    with pytest.raises(minimlir.IRError, match="own encoding of the dialect 'tosa', which is not loaded"):
        minimlir.parse(data)
    (tmp_path / "tosa_sum.py").write_text(PLUGIN)
    plugin = plugins.load(str(tmp_path / "tosa_sum.py"))
    try:
        module = minimlir.parse(data)
        assert module.body.entry.last_op.axis == 0
        assert mlir_opt(minimlir.to_bytecode(module)) == mlir_opt(REDUCTION)
    finally:
        plugins.unload(plugin)


def test_an_unknown_op_that_mlir_opt_knows_keeps_its_properties():
    assert mlir_opt(minimlir.to_bytecode(minimlir.parse(REDUCTION))) == mlir_opt(REDUCTION)


def test_the_own_encoding_of_a_dialect_is_named():
    data = mlir_opt("func.func private @f(!quant.uniform<i8:f32, 2.0>)", "--emit-bytecode")
    with pytest.raises(minimlir.IRError, match="the own encoding of the dialect 'quant'"):
        minimlir.parse(data)


def test_an_op_kept_as_text_cannot_be_written():
    module = minimlir.parse("toy.mark at 1", keep_unknown_ops=True)
    with pytest.raises(minimlir.IRError, match=r"1:1: error: 'toy\.mark' was kept as text"):
        minimlir.to_bytecode(module)


@pytest.mark.parametrize("number", [0, 127, 128, 1 << 14, (1 << 56) - 1, 1 << 56, (1 << 64) - 1])
def test_a_varint_reads_back(number):
    out = Output()
    out.varint(number)
    cursor = Cursor(bytes(out), 0, len(out))
    assert (cursor.varint(), cursor.remaining) == (number, 0)


def test_every_cut_is_an_error():
    data = minimlir.to_bytecode(everything())
    for size in range(len(MAGIC), len(data)):
        with pytest.raises(minimlir.IRError, match="<string>:0:0: error: the bytecode is damaged or cut"):
            minimlir.parse(data[:size])


def test_a_later_version_is_refused():
    with pytest.raises(minimlir.IRError, match='version 7 of MLIR\'s bytecode, written by "future"'):
        minimlir.parse(MAGIC + b"\x0ffuture\0")


def test_a_length_is_not_believed():
    out, strings = Output(MAGIC + b"\x0d\0"), Output()
    strings.varint(1 << 60)
    out.section(Section.STRING, strings)
    for kind in Section.DIALECT, Section.ATTRIBUTE, Section.ATTRIBUTE_OFFSET, Section.IR:
        out.section(kind, Output())
    with pytest.raises(minimlir.IRError, match=f"a length of {1 << 60} exceeds the 0 bytes that are left"):
        minimlir.parse(bytes(out))


def with_arrays(count, elements_of):
    """A file with that many nested arrays of two elements, each changed to hold `elements_of(its index)`."""
    value = "unit"
    for _ in range(count):
        value = f"[{value}, unit]"
    data = minimlir.to_bytecode(minimlir.parse(f'"toy.op"() {{a = {value}}} : () -> ()'))
    changed = bytearray(data)
    for index, entry in enumerate(Sections(data).attributes):
        if data[entry.start] >> 1 == AttributeCode.ARRAY:
            changed[entry.start + 2 : entry.end] = [number << 1 | 1 for number in elements_of(index)]
    return bytes(changed)


def test_an_attribute_cannot_contain_itself():
    with pytest.raises(minimlir.IRError, match="this attribute contains itself"):
        minimlir.parse(with_arrays(1, lambda index: [index, index]))


def test_sharing_cannot_blow_an_attribute_up():
    with pytest.raises(minimlir.IRError, match="is too large: spelled out"):
        minimlir.parse(with_arrays(60, lambda index: [index - 1, index - 1]))


def test_the_deepest_ir_makes_a_round_trip():
    attribute = "[" * 490 + "]" * 490
    text = '"toy.op"() ({' * 500 + f'"toy.op"() {{a = {attribute}}} : () -> ()' + "}) : () -> ()" * 500
    module = minimlir.parse(text)
    assert minimlir.parse(minimlir.to_bytecode(module)).is_equivalent(module)


@pytest.mark.parametrize("flags", [[], ["--emit-bytecode"]])
def test_a_blob_is_held_once(tmp_path, flags):
    size = 20 << 20
    text = f"""%0 = arith.constant dense_resource<w> : tensor<{size}xi8>
    {{-# dialect_resources: {{builtin: {{w: "0x40000000{"AB" * size}"}}}} #-}}"""
    module = minimlir.parse(text)
    (tmp_path / "in").write_bytes(minimlir.to_bytecode(module))
    tracemalloc.start()
    try:
        assert main([str(tmp_path / "in"), "-o", str(tmp_path / "out"), *flags]) == 0
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 1.6 * size
    assert minimlir.parse_file(tmp_path / "out").resources == module.resources
