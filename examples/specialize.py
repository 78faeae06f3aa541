"""A tool that embeds the rewriter: it fixes an argument of a function, and prints what is left.

python examples/specialize.py examples/halve.mlir halve 0 42
"""

import sys

import minimlir
from minimlir.dialects import arith, func
from minimlir.ir import IntegerAttr


def specialize(module: minimlir.Module, name: str, position: int, number: int) -> minimlir.Report:
    (function,) = [each for each in module.find(func.Func) if each.sym_name == name]
    entry = function.body.entry
    argument = entry.arguments[position]
    constant = arith.Constant(IntegerAttr(number, argument.type))
    entry.insert(constant, entry.first_op)
    argument.replace_uses(constant.result)
    return minimlir.canonicalize(function)


if __name__ == "__main__":
    file, name, position, number = sys.argv[1:]
    try:
        module = minimlir.parse_file(file)
    except minimlir.IRError as error:
        sys.exit(str(error))
    report = specialize(module, name, int(position), int(number))
    print(f"// {', '.join(report.fired)}\n{module}")
