"""The order in which rules are tried."""

import os
import sys

import pytest

import minimlir
from minimlir import fold, plugins
from minimlir.dialects import arith
from minimlir.ir import Dialect
from minimlir.ir.dialect import load_module
from minimlir.ir.registry import find_op
from minimlir.rewrite.catalog import CANONICAL_FOLDERS, canonical_rules, folder_rules, pass_folders

FOLDERS = [*CANONICAL_FOLDERS, *pass_folders()]
ROOT = load_module("minimlir.patterns").__path__[0]


def files_of(rules):
    return list(dict.fromkeys(rule.function.__module__.split(".")[-1] for rule in rules))


@pytest.mark.parametrize("folder", [each for each in FOLDERS if os.path.isdir(os.path.join(ROOT, each))])
def test_listed_files_come_first_and_the_others_by_name(folder):
    stated = list(getattr(load_module(f"minimlir.patterns.{folder}"), "ORDER", ()))
    shipped = [rule for rule in folder_rules(folder) if rule.function.__module__.startswith("minimlir.")]
    files = files_of(shipped)
    assert files == stated + sorted(set(files) - set(stated)), "ORDER names a file that has no rules"


def test_folders_go_from_the_narrow_to_the_wide():
    rules = canonical_rules(find_op("tensor.dim").schema())
    folders = list(dict.fromkeys(rule.function.__module__.split(".")[2] for rule in rules))
    assert folders[:2] == ["tensor", "shaped"]
    assert folders[2:] in ([], ["builtin"])


def gives(number, **options):
    def constant(op: arith.MulI):
        return number

    return fold(**options)(constant)


@pytest.mark.parametrize(
    ("rules", "factor", "result"),
    [
        ([gives(1), gives(2)], "%x", "%c1_i8"),
        ([gives(2), gives(1)], "%x", "%c2_i8"),
        ([gives(1), gives(2, benefit=2)], "%x", "%c2_i8"),
        ([gives(2)], "%one", "%arg0"),
        ([gives(2, benefit=100)], "%one", "%c2_i8"),
    ],
)
def test_benefit_decides_then_what_is_built_in_then_the_list(rules, factor, result):
    module = minimlir.parse(
        "func.func @f(%x: i8) -> i8 {\n%one = arith.constant 1 : i8\n"
        f"%0 = arith.muli %x, {factor} : i8\nreturn %0 : i8\n}}"
    )
    exec("Dialect('ordered', rules=rules)", {"__name__": "ordered", "Dialect": Dialect, "rules": rules})
    try:
        minimlir.canonicalize(module)
    finally:
        plugins.unload(type(sys)("ordered"))
    assert f"return {result} :" in str(module)
