"""A plug-in that is unloaded leaves nothing behind."""

import sys
from pathlib import Path

import pytest

import minimlir
from minimlir import IRError, plugins
from minimlir.ir import dialect
from minimlir.passes.pattern_names import all_rules
from minimlir.passes.table import PASSES

POLYNOMIAL = Path(__file__).parents[2] / "examples/polynomial.py"

# A complete integer op: its declaration, a fold, its meaning, its bounds and its formula.
LOW_BITS = '''
from minimlir import fold
from minimlir.analysis.bounds import value_bounds
from minimlir.ir import Dialect, IndexType, Op, Result, Value, constant_int
from minimlir.ir.traits import Pure
from minimlir.plugins import pattern_pass
from minimlir.semantics import scalar_formula, scalar_meaning

class LowBits(Op, name="bits.low", traits=[Pure]):
    source: Value[IndexType]
    result = Result(IndexType)
    syntax = "{source} {attrs}"

@fold
def low_bits_of_constant(op: LowBits):
    """The remainder by 8 is the lowest three bits."""
    number = constant_int(op.source)
    return None if number is None else number % 8

@scalar_meaning
def meaning(op: LowBits):
    return lambda x: x & 7

@value_bounds
def bounds(op: LowBits, result, facts):
    return facts.bounded(0, 7)

@scalar_formula
def formula(op: LowBits):
    return lambda x: x & 7

BITS = Dialect("bits")
LOWER = pattern_pass("lower-bits", "Nothing yet")
'''
PROGRAM = """func.func @f(%x: index) -> (i1, index) {
  %c8 = arith.constant 8 : index
  %c13 = arith.constant 13 : index
  %low = bits.low %x
  %is_small = arith.cmpi slt, %low, %c8 : index
  %five = bits.low %c13
  return %is_small, %five : i1, index
}"""


@pytest.fixture
def load(tmp_path):
    loaded = []

    def load(source, name="plugin"):
        (tmp_path / f"{name}.py").write_text(source)
        loaded.append(plugins.load(tmp_path / f"{name}.py"))
        return loaded[-1]

    yield load
    for module in loaded:
        plugins.unload(module)


def simplified(text):
    module = minimlir.parse(text)
    before = module.clone()
    minimlir.canonicalize(module)
    return str(module), minimlir.check(before, module)[0]


def test_one_file_gives_an_op_everything(load):
    load(LOW_BITS)
    text, verdict = simplified(PROGRAM)
    assert "return %true, %c5" in text
    assert "proved" in str(verdict)


def test_ops_rules_and_passes_go(load):
    plugins.unload(load(LOW_BITS))
    with pytest.raises(IRError, match="unknown dialect 'bits'"):
        minimlir.parse(PROGRAM)
    assert "low-bits-of-constant" not in [rule.name for rule in all_rules()]
    assert "lower-bits" not in PASSES


def test_a_changed_file_is_loaded_anew(load):
    module = load(LOW_BITS)
    assert "%true" in simplified(PROGRAM)[0]
    plugins.unload(module)
    load(LOW_BITS.replace("@value_bounds", ""))
    assert "arith.cmpi" in simplified(PROGRAM)[0]


def test_a_hidden_meaning_comes_back(load):
    text = "func.func @f(%x: i8) -> i8 {{\n%0 = arith.{} %x, %x : i8\nreturn %0 : i8\n}}"
    pair = [minimlir.parse(text.format(name)) for name in ("minsi", "maxsi")]
    module = load(
        "from minimlir.dialects import arith\nfrom minimlir.semantics import scalar_meaning\n"
        "@scalar_meaning\ndef nothing(op: arith.MaxSI):\n    return lambda a, b: 0\n"
    )
    assert not minimlir.check(*pair)[0].passed
    plugins.unload(module)
    assert minimlir.check(*pair)[0].passed


def test_types_go():
    plugins.unload(plugins.load(POLYNOMIAL))
    assert "!poly.poly< 1 >" in str(minimlir.parse("func.func private @f(!poly.poly< 1 >)"))


def test_a_plugin_that_fails_leaves_nothing(load):
    with pytest.raises(IRError, match="ZeroDivisionError"):
        load(LOW_BITS + "1 / 0")
    assert dialect.find("op", "bits.low") is None


def test_an_imported_module_can_be_installed_again(tmp_path, monkeypatch):
    (tmp_path / "bits_plugin.py").write_text(LOW_BITS)
    monkeypatch.syspath_prepend(tmp_path)
    module = __import__("bits_plugin")
    for _ in range(2):
        plugins.install(module)
        assert "return %true, %c5" in simplified(PROGRAM)[0]
        plugins.unload(module)
        assert dialect.find("op", "bits.low") is None
    del sys.modules["bits_plugin"]


def test_two_plugins_cannot_declare_one_op(load):
    load(LOW_BITS)
    with pytest.raises(IRError, match=r"other\.py:9:1: .* 'bits\.low' is already declared in .*plugin\.py"):
        load(LOW_BITS, "other")
    assert minimlir.parse(PROGRAM)


def test_a_cell_may_be_run_again():
    cell = {"__name__": "notebook"}
    for _ in range(2):
        exec(LOW_BITS, cell)
    assert minimlir.parse(PROGRAM).find(cell["LowBits"])
    plugins.unload(type(sys)("notebook"))


def test_a_plugin_replaces_an_op_that_was_built_in_after_it(load):
    with pytest.warns(UserWarning, match=r"replaces the built-in op 'pdl\.erase'"):
        module = load('from minimlir.ir import Op\nclass Erase(Op, name="pdl.erase"):\n    syntax = "now"')
    assert "pdl.erase now" in str(minimlir.parse("pdl.erase now"))
    plugins.unload(module)
    assert dialect.find("op", "pdl.erase").__module__.startswith("minimlir.dialects.pdl")
