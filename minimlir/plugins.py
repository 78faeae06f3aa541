"""Plug-ins: modules whose dialects, rules and passes join the built-in ones until they are unloaded."""

from __future__ import annotations

import os
import sys
from types import ModuleType

from minimlir.ir.errors import IRError
from minimlir.ir.graph import Operation
from minimlir.ir.locations import FileLocation
from minimlir.ir.ownership import Entry, register, withdraw
from minimlir.passes.base import Pass, Setting
from minimlir.passes.table import PASSES

__all__ = ["Pass", "install", "load", "load_installed", "pattern_pass", "unload"]

ENTRY_POINT_GROUP = "minimlir.plugins"
_FROM_FILE = "minimlir_plugin_"

# What importing each unloaded module had registered, for the day that it is installed again.
_withdrawn: dict[str, list[Entry]] = {}


def pattern_pass(name: str, summary: str) -> Pass:
    """A pass that applies the rules labelled `name`, together with all folds."""

    def run(op: Operation, setting: Setting) -> object:
        from minimlir.passes.folders import apply_folder

        return apply_folder(name.replace("-", "_"), op, setting)

    return Pass(name, summary, run)


def install(module: ModuleType) -> None:
    """A rule joins the canonicalizer, unless one of its labels is the name of another pass."""
    from minimlir.rewrite.catalog import add_rules, rules_in

    for owner, registry, key, value in _withdrawn.pop(module.__name__, ()):
        register(registry, key, value, owner)
    _check_syntax()
    for value in vars(module).values():
        if isinstance(value, Pass):
            register(PASSES, value.name, value, module.__name__)
    for rule in rules_in(module):
        for name in sorted(rule.labels & PASSES.keys()) or ["canonicalize"]:
            add_rules(
                "plugins" if name == "canonicalize" else name.replace("-", "_"), [rule], module.__name__
            )


def _check_syntax() -> None:
    """A mistake in a declaration shows now, and not when the op, type or attribute is first read."""
    from minimlir.ir.registry import from_plugins, may_be_unknown
    from minimlir.syntax.parameters import format_of
    from minimlir.syntax.tables import op_table
    from minimlir.syntax.template import template_of

    for op_class in from_plugins("op"):
        # An imported dialect has hundreds of ops, whose tables were built when it was imported.
        (template_of if may_be_unknown(op_class.op_name) else op_table)(op_class.schema())
    for declared in [*from_plugins("type"), *from_plugins("attribute")]:
        if isinstance(declared, type):
            format_of(declared)


def unload(module: ModuleType) -> None:
    """Takes back all that a plug-in has added. IR that holds its ops can still be printed."""
    entries = withdraw(module.__name__)
    if module.__name__.startswith(_FROM_FILE):
        sys.modules.pop(module.__name__, None)
    else:
        _withdrawn.setdefault(module.__name__, []).extend(entries)


def load(path: str | os.PathLike[str]) -> ModuleType:
    """Runs a Python file, once, and installs what it defines."""
    from importlib.machinery import SourceFileLoader
    from zlib import crc32

    file = os.path.abspath(path)
    name = f"{_FROM_FILE}{crc32(os.fsencode(file)):08x}"
    if name not in sys.modules:
        source = SourceFileLoader(name, file).get_data(os.fspath(path))
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = file
        try:
            exec(compile(source, os.fspath(path), "exec"), vars(module))
            install(module)
        except Exception as error:
            unload(module)
            raise failure(error, os.fspath(path)) from error
    return sys.modules[name]


def load_installed() -> None:
    """Installs the modules that packages name in the entry point group `minimlir.plugins`."""
    if not _may_have_entry_points():
        return
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            install(entry.load())
        except Exception as error:
            raise failure(error, entry.value) from error


def failure(error: Exception, file: str) -> IRError:
    """An exception from a plug-in's code, at the innermost line of `file` that it passed."""
    from traceback import extract_tb

    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == file]
    line = (error.lineno if isinstance(error, SyntaxError) else lines[-1] if lines else 1) or 1
    return IRError(f"the plug-in failed: {type(error).__name__}: {error}", FileLocation(file, line, 1))


def blame(error: Exception, paths: list[str]) -> None:
    """Raises `failure` if the error passed one of these files: a crash there is no internal error."""
    from traceback import extract_tb

    for frame in reversed(extract_tb(error.__traceback__)):
        if frame.filename in paths:
            raise failure(error, frame.filename) from error


def _may_have_entry_points() -> bool:
    """Importing `importlib.metadata` takes longer than all the rest of a small run."""
    header = f"[{ENTRY_POINT_GROUP}]".encode()
    for folder in filter(os.path.isdir, sys.path):
        for name in os.listdir(folder):
            if name.endswith("-info") and os.path.exists(path := f"{folder}/{name}/entry_points.txt"):
                with open(path, "rb") as file:
                    if header in file.read():
                        return True
    return False
