"""Imports point one way, and the plain path stays lean."""

import ast
import importlib
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
LAYERS = [
    *[
        "bundle",
        "regexes",
        "ir",
        "files",
        "shell",
        "syntax",
        "dialects",
        "bytecode",
        "analysis",
        "value_bounds",
        "rewrite",
        "semantics",
    ],
    *["compat", "reading", "passes", "plugins", "declarative"],
    *["checking", "filecheck", "reduction", "fuzzing", "tablegen", "building", "api", "cli"],
]
# `str` prints an op or a declared type, and `DialectType(name, body)` reads the latter.
EXCEPTIONS = {
    ("minimlir/ir/graph.py", "minimlir.syntax.printer"),
    ("minimlir/ir/graph.py", "minimlir.syntax.highlighting"),
    ("minimlir/ir/declared.py", "minimlir.syntax.parameters"),
    ("minimlir/ir/declared.py", "minimlir.syntax.statements"),
}


def imports(folder):
    for path in sorted((ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("minimlir."):
                yield path.relative_to(ROOT), node.module


def rank(name):
    return LAYERS.index(name.removesuffix(".py"))


def test_no_module_imports_a_later_layer():
    found = {
        (path.as_posix(), module)
        for path, module in imports("minimlir")
        if path.parts[1] != "__init__.py" and rank(module.split(".")[1]) > rank(path.parts[1])
    }
    assert found == EXCEPTIONS


def test_patterns_use_nothing_that_judges_or_runs_them():
    assert {module.split(".")[1] for _, module in imports("patterns")} <= {
        "ir",
        "dialects",
        "analysis",
        "rewrite",
    }


# Every name of these modules that has no leading underscore is meant for rules and plug-ins.
OPEN_MODULES = {"minimlir.ir.traits", "minimlir.ir.floats", "minimlir.ir.float_arithmetic"}


def is_public(module, name):
    if f"{module}.{name}" in OPEN_MODULES or module == "minimlir.dialects":
        return True
    listed = getattr(importlib.import_module(module), "__all__", None)
    if listed is not None:
        return name in listed
    is_dialect = module.rpartition(".")[0] == "minimlir.dialects"
    return (is_dialect or module in OPEN_MODULES) and not name.startswith("_")


def test_patterns_import_only_what_a_plug_in_can():
    private = {
        f"{path.relative_to(ROOT)}: {node.module}.{alias.name}"
        for path in (ROOT / "patterns").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("minimlir.")
        for alias in node.names
        if not is_public(node.module, alias.name)
    }
    assert private == set()


def test_a_small_run_imports_no_library():
    script = f"""
import sys
from minimlir.cli.opt import main
main([{str(ROOT / "examples/reshape.mlir")!r}, "--canonicalize", "-o", "/dev/null"])
print(*sys.modules)
"""
    for _ in range(2):  # In a checkout, the first run may have Lark build tables.
        loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"lark", "networkx", "rich", "numpy", "z3", "minimlir.compat", "minimlir.semantics"} & set(
        loaded
    )
