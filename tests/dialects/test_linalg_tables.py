"""Every named op that a table declares can be built, printed and read back."""

import pytest

from minimlir.analysis.verifier import verify
from minimlir.dialects.linalg.named import Function
from minimlir.dialects.linalg.tables import Tabled
from minimlir.ir import registry
from minimlir.syntax.parser import parse
from minimlir.syntax.printer import to_text

TABLED = [name for name, kind in registry.all_ops().items() if issubclass(kind, Tabled)]
FUNCTIONS = [name for name, kind in registry.all_ops().items() if issubclass(kind, Function)]


def round_trip(name, types):
    *inputs, init = [f"%arg{position}" for position in range(len(types))]
    line = f"{name} ins({', '.join(inputs)} : {', '.join(types[:-1])}) outs({init} : {types[-1]})"
    arguments = ", ".join(f"{value}: {type}" for value, type in zip([*inputs, init], types))
    module = parse(f"func.func @f({arguments}) {{\n  {line}\n  return\n}}")
    verify(module)
    assert line in to_text(parse(to_text(module, generic=True)))
    return next(op for op in module.walk() if op.name == name)


@pytest.mark.parametrize("name", TABLED)
def test_products_and_windows(name):
    kind = registry.find_op(name)
    loops, _, operands = kind.row.partition(":")
    ranks = [len(axes.strip()) for axes in operands.replace("->", ",").split(",")]
    image, kernel, init = [f"memref<{'?x' * rank}i32>" for rank in ranks]
    op = round_trip(name, [image, kernel, *["i32"] * (kind.input_count - 2), init])
    assert len(op.iterator_types) == len(loops)
    assert op.iterator_types.count("parallel") == ranks[-1]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions(name):
    function = name.removeprefix("linalg.")
    data = "memref<2xi32>" if function == "div_unsigned" else "memref<2xf32>"
    is_binary = function in ("add", "sub", "mul", "div", "div_unsigned", "max", "min", "powf")
    inputs = ["memref<2xi1>", data, data] if function == "select" else [data] * (1 + is_binary)
    op = round_trip(name, [*inputs, data])
    assert op.yielded[0].producer.operands[-1] is op.body.arguments[len(inputs) - 1]
