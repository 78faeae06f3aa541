"""The public names and signatures. Run this file to add new ones to `surface.txt`."""

import importlib
import inspect
from pathlib import Path

from minimlir.cli.opt import FLAGS
from minimlir.ir.registry import all_ops, load_dialect
from minimlir.passes.pattern_names import all_rules
from minimlir.passes.table import PASSES

PINNED = Path(__file__).with_name("surface.txt")
MODULES = ["minimlir", "minimlir.ir", "minimlir.rewrite", "minimlir.syntax", "minimlir.plugins"]
MODULES += ["minimlir.semantics", "minimlir.building", "minimlir.declarative", "minimlir.ir.affine"]
REWRITER = """because changed constant erase folded inline inline_region insert insert_after insert_at_end
insert_at_start insert_before move replace replace_uses value"""


def parameters(function):
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(signature.replace(parameters=bare, return_annotation=signature.empty))


def surface():
    for name in MODULES:
        module = importlib.import_module(name)
        for key in module.__all__:
            value = getattr(module, key)
            # A compiled function has no signature to inspect.
            is_plain = name in ("minimlir", "minimlir.plugins") and key not in ("to_text", "verify")
            yield f"{name}.{key}{parameters(value) if is_plain and inspect.isfunction(value) else ''}"
    rewriter = importlib.import_module("minimlir").Rewriter
    yield from [f"Rewriter.{method}" for method in REWRITER.split() if hasattr(rewriter, method)]
    for name, op in all_ops().items():
        if home := load_dialect(name.partition(".")[0]):
            assert getattr(home, op.__name__) is op
            yield f"op {name} {op.__name__}({', '.join(op.schema().fields)})"
    yield from [f"rule {rule.name}" for rule in all_rules()]
    yield from [f"flag {flag.name}" for flags in FLAGS.values() for flag in flags]
    yield from [" ".join(["pass", name, *each.options]) for name, each in PASSES.items()]


def test_the_surface_is_the_pinned_one():
    assert sorted(set(PINNED.read_text().splitlines()) ^ set(surface())) == []


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted({*surface(), *PINNED.read_text().splitlines()})))
