"""The public names and signatures. Run this file to add new ones to `surface.txt`."""

import ast
import importlib
import inspect
import sys
from pathlib import Path

import pytest

from minimlir.ir.registry import all_ops, load_dialect
from minimlir.passes.pattern_names import all_rules
from minimlir.passes.table import PASSES

PINNED = Path(__file__).with_name("surface.txt")
MODULES = ["minimlir", "minimlir.ir", "minimlir.rewrite", "minimlir.syntax", "minimlir.plugins"]
MODULES += ["minimlir.semantics", "minimlir.building", "minimlir.declarative"]
# What the manual uses beside the names in `__all__`.
FURTHER_NAMES = {
    "minimlir.ir.affine": "constant dim simplify symbol",
    "minimlir.semantics.watch": "RewriteChecker",
}
METHODS = {
    "minimlir.Rewriter": """because changed constant erase folded inline inline_region insert insert_after
        insert_at_end insert_at_start insert_before move replace replace_uses value""",
    "minimlir.Module": "clone is_equivalent lookup",
    "minimlir.ir.Op": "erase find rebuilt walk",
    "minimlir.ir.Block": "append insert",
    "minimlir.ir.Value": "replace_uses",
    "minimlir.ir.DenseAttr": "from_numpy to_numpy",
    "minimlir.ir.AffineExpr": "ceildiv floordiv",
    "minimlir.ir.AffineMap": "of simplified",
    "minimlir.ir.ShapedType": "with_shape",
    "minimlir.building.InsertionPoint": "after at_start",
}
COMMANDS = ["check", "fuzz", "import_dialect", "reduce", "run", "update_checks"]

# Compiled code has no signature if a default is no literal. `.ci/run` also runs this file on plain Python.
HIDDEN = "(?)"


class Elided:
    def __repr__(self):
        return "..."


def parameters(value):
    """Empty for what is not called, and for the classes that users do not construct."""
    is_data = inspect.isclass(value) and hasattr(value, "normalize") and value.__match_args__
    if not (inspect.isroutine(value) or is_data or getattr(value, "__name__", "") in ("Dialect", "Pass")):
        return ""

    def bare(each):
        is_literal = each.default in (each.empty, None, ()) or type(each.default) in (bool, int, float, str)
        return each.replace(annotation=each.empty, default=each.default if is_literal else Elided())

    try:
        listed = [bare(each) for name, each in inspect.signature(value).parameters.items() if name != "self"]
    except ValueError:
        return HIDDEN
    return str(inspect.Signature(listed))


def surface():
    for name in [*MODULES, *FURTHER_NAMES]:
        module = importlib.import_module(name)
        for key in FURTHER_NAMES[name].split() if name in FURTHER_NAMES else module.__all__:
            yield f"{name}.{key}{parameters(getattr(module, key))}"
    for path, methods in METHODS.items():
        module, _, name = path.rpartition(".")
        owner = getattr(importlib.import_module(module), name)
        yield from [f"{name}.{method}{parameters(getattr(owner, method))}" for method in methods.split()]
    for name, op in all_ops().items():
        if home := load_dialect(name.partition(".")[0]):
            home = sys.modules[op.__module__] if op.__module__.endswith("gpu.sparse") else home
            assert getattr(home, op.__name__) is op
            yield f"op {name} {op.__name__}({', '.join(op.schema().fields)})"
    yield from [f"rule {rule.name}" for rule in all_rules()]
    sections = importlib.import_module("minimlir.cli.opt").FLAGS.values()
    yield from [f"flag {flag.name}" for flags in sections for flag in flags]
    for command in COMMANDS:
        yield from [
            f"flag {command} {flag.name}" for flag in importlib.import_module(f"minimlir.cli.{command}").FLAGS
        ]
    yield from [" ".join(["pass", name, *each.options]) for name, each in PASSES.items()]


def subject(line):
    return " ".join(line.split()[:2]) if line.startswith("pass ") else line.partition("(")[0]


def defaults(line):
    """By position and by keyword: the text of each parameter's default, or `None`."""
    found = ast.parse(f"def f({line.partition('(')[2]}: pass").body[0].args
    names = [each.arg for each in [*found.posonlyargs, *found.args]]
    given = [None] * (len(names) - len(found.defaults)) + found.defaults
    keywords = zip([each.arg for each in found.kwonlyargs], found.kw_defaults)
    return [
        {name: node and ("..." if isinstance(node, ast.Call) else ast.unparse(node)) for name, node in pairs}
        for pairs in (zip(names, given), keywords)
    ]


def still_serves(new, old):
    """Whether each use of what `old` describes works with `new`."""
    if old.startswith("pass "):
        return set(old.split()) <= set(new.split())
    if new.endswith(HIDDEN):
        return True
    if "(" not in old or "(" not in new:
        return "(" not in old
    if old.startswith("op "):
        fields = iter(defaults(new)[0])
        return all(field in fields for field in defaults(old)[0])
    (old_positional, old_keywords), (positional, keywords) = defaults(old), defaults(new)
    before, after = old_positional | old_keywords, positional | keywords
    return (
        list(positional)[: len(old_positional)] == list(old_positional)
        and all(name in after and default in (None, after[name]) for name, default in before.items())
        and all(after[name] is not None for name in after.keys() - before.keys())
    )


@pytest.fixture(scope="module")
def current():
    return {subject(line): line for line in surface()}


def test_all_that_was_released_still_works(current):
    pinned = PINNED.read_text().splitlines()
    assert [
        old for old in pinned if subject(old) not in current or not still_serves(current[subject(old)], old)
    ] == []


def test_all_that_is_public_is_pinned(current):
    assert (
        sorted(
            {line for line in current.values() if not line.endswith(HIDDEN)}
            - set(PINNED.read_text().splitlines())
        )
        == []
    )


@pytest.mark.parametrize(
    ("new", "serves"),
    [
        ("f(a, b=1, c=2, *, d=3, e=4)", True),
        ("f(a=0, b=1, *, d=3)", True),
        ("f(a, c=2, b=1, *, d=3)", False),
        ("f(a, b=2, *, d=3)", False),
        ("f(a, b=1, *, d=3, e)", False),
        ("f(a, b=1)", False),
    ],
)
def test_which_changes_of_a_signature_are_safe(new, serves):
    assert still_serves(new, "f(a, b=1, *, d=3)") == serves


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted({*surface(), *PINNED.read_text().splitlines()})))
