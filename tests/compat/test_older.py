"""What reading an older file reports, and what it leaves alone."""

import subprocess
import sys

import pytest

import minimlir
from minimlir.compat.forms import all_forms, forms_of
from minimlir.compat.renames import REMOVED, RENAMED, UNPREFIXED
from minimlir.ir import registry
from minimlir.syntax.tables import op_table

OLD = """// A comment.
func @f(%a: i32) -> i32 {
  %0 = addi %a, %a : i32
  %1 = addi %0, %0 : i32
  return %1 : i32
}
"""


def test_one_warning_names_each_spelling_once():
    (warning,) = minimlir.parse(OLD, file="old.mlir").warnings
    assert warning.message == "upgraded older spellings to MLIR 22: func -> func.func; addi -> arith.addi"
    assert warning.location.prefix() == "old.mlir:2:1: "


def test_the_result_needs_no_upgrade():
    assert minimlir.parse(str(minimlir.parse(OLD))).warnings == ()


def test_an_upgraded_op_keeps_its_location():
    module = minimlir.parse("%0 = arith.constant 1 : i8\n%1 = vector.splat %0 : vector<2xi8>", file="a")
    assert module.body.entry.last_op.location.prefix() == "a:2:6: "


def test_valid_input_does_not_import_the_package():
    script = "import sys, minimlir; minimlir.parse('module {}'); print('minimlir.compat' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_an_unregistered_op_with_an_older_name_is_valid_as_it_is():
    assert '"std.return"()' in str(minimlir.parse('"std.return"() : () -> ()'))


def test_each_new_name_exists_and_no_old_one_does():
    for rename in [*RENAMED.values(), *UNPREFIXED.values()]:
        assert registry.find_op(rename.today) or rename.today in RENAMED or forms_of(rename.today)
    assert not [name for name in [*RENAMED, *REMOVED] if registry.find_op(name)]


@pytest.mark.parametrize("form", all_forms(), ids=lambda form: f"{form.op_name}-{form.__name__}")
def test_an_older_form_has_a_table_and_stays_out_of_the_registry(form):
    assert op_table(form.schema()) is not None
    assert registry.find_op(form.op_name) is not form
