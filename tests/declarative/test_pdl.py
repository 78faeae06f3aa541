"""Applying and proving patterns of the pdl dialect."""

import re

import pytest

import minimlir
from minimlir.cli import check, opt
from minimlir.declarative import check_patterns, load_patterns, native_constraint, native_rewrite
from minimlir.dialects import arith
from minimlir.ir import IntegerAttr


def pattern(match, rewrite, name="@p"):
    """`%x = NAME(%a, %b) {"key" = %k} -> %t` is short for an op `%x_op` and its result `%x`."""

    def spelled(found):
        result, op, operands, attributes, type = found.groups("")
        values = f"({operands} : {', '.join(['!pdl.value'] * operands.count('%'))})" if operands else ""
        types = f"-> ({type} : !pdl.type)" if type else ""
        return (
            f'{result}_op = operation "{op}"{values} {attributes} {types}\n{result} = result 0 of {result}_op'
        )

    text = f"pdl.pattern {name} : benefit(2) {{\n{match}\nrewrite %r_op {{\n{rewrite}\n}}\n}}"
    text = re.sub(r"give (%\w+)", r"replace %r_op with (\1 : !pdl.value)", text)
    return re.sub(r"(%\w+) = (\w+\.\w+)\(([%\w, ]*)\)( \{.*?\})?(?: -> (%\w+))?", spelled, text)


XY = "%t = type\n%x = operand : %t\n%y = operand : %t\n"
XC = '%t = type\n%x = operand : %t\n%k = attribute\n%c = arith.constant() {"value" = %k} -> %t\n'
UNDO_XOR = pattern(f"{XY}%s = test.xor(%x, %y) -> %t\n%r = test.xor(%s, %y) -> %t", "give %x")
SHIFT = pattern(
    f'{XC}apply_native_constraint "IsPowerOfTwo"(%k : !pdl.attribute)\n%r = arith.muli(%x, %c) -> %t',
    '%l = apply_native_rewrite "Log2"(%k : !pdl.attribute) : !pdl.attribute\n'
    '%n = arith.constant() {"value" = %l}\n%s = arith.shli(%x, %n)\ngive %s',
)
TWO_XORS = """func.func @f(%a: i8, %b: i8, %c: i8) -> (i8, i8) {
  %0 = "test.xor"(%a, %b) : (i8, i8) -> i8
  %1 = "test.xor"(%0, %b) : (i8, i8) -> i8
  %2 = "test.xor"(%0, %c) : (i8, i8) -> i8
  return %1, %2 : i8, i8
}"""
TIMES = """func.func @f(%a: i8) -> i8 {{
  %c = arith.constant {} : i8
  %0 = arith.muli %a, %c : i8
  return %0 : i8
}}"""


@native_constraint("IsPowerOfTwo")
def is_power_of_two(factor):
    return isinstance(factor, IntegerAttr) and factor.unsigned.bit_count() == 1


@native_constraint("OnlyOperand")
def only_operand(op):
    return op.operands[0] if len(op.operands) == 1 else None


@native_rewrite("Log2")
def log2(rw, factor):
    return IntegerAttr(factor.unsigned.bit_length() - 1, factor.type)


@native_rewrite("Double")
def double(rw, op, value):
    rw.replace(op, [rw.insert(arith.AddI(value, value)).result])


def rewritten(patterns, text):
    module = minimlir.parse(text)
    minimlir.canonicalize(module, extra_patterns=load_patterns(minimlir.parse(patterns)))
    minimlir.verify(module)
    return str(module)


def verdict(text):
    [found] = check_patterns(load_patterns(minimlir.parse(text)))
    return str(found)


def test_a_handle_that_is_used_twice_is_one_value():
    assert "return %arg0, %1 :" in rewritten(UNDO_XOR, TWO_XORS)


def test_native_functions_and_derived_result_types():
    assert "arith.shli %arg0, %c3_i8 : i8" in rewritten(SHIFT, TIMES.format(8))
    assert "arith.muli" in rewritten(SHIFT, TIMES.format(6))


def test_a_negated_constraint():
    text = pattern(
        f'{XC}apply_native_constraint "IsPowerOfTwo"(%k : !pdl.attribute) {{isNegated = true}}\n'
        "%r = arith.muli(%x, %c) -> %t",
        "give %x",
    )
    assert ["muli" in rewritten(text, TIMES.format(factor)) for factor in (8, 6)] == [True, False]


def test_a_constraint_with_a_result_and_a_native_rewrite_in_place_of_the_region():
    text = """pdl.pattern : benefit(1) {
      %all = operands
      %types = types
      %op = operation "test.twice"(%all : !pdl.range<value>) -> (%types : !pdl.range<type>)
      %only = apply_native_constraint "OnlyOperand"(%op : !pdl.operation) : !pdl.value
      rewrite %op with "Double"(%only : !pdl.value)
    }"""
    result = rewritten(text, TWO_XORS.replace('xor"(%a, %b) : (i8, i8)', 'twice"(%a) : (i8)'))
    assert "arith.addi %arg0, %arg0" in result


def test_an_op_beside_the_root_is_found_among_the_users():
    text = pattern(
        f"{XY}%z = operand\n%s = test.xor(%x, %y) -> %t\n%r = test.xor(%s, %y) -> %t\n"
        "%o = test.other(%s, %z) -> %t",
        "give %x\nreplace %o_op with (%z : !pdl.value)",
    )
    assert "return %1, %2" in rewritten(text, TWO_XORS)
    assert "return %arg0, %arg2" in rewritten(text, TWO_XORS.replace('xor"(%0, %c', 'other"(%0, %c'))


def test_ranges_follow_the_fields_of_an_op():
    text = """pdl.pattern : benefit(1) {
      %m = operand
      %at = operands
      %t = type
      %load = operation "memref.load"(%m, %at : !pdl.value, !pdl.range<value>) -> (%t : !pdl.type)
      rewrite %load {
        %all = range %at, %m : !pdl.range<value>, !pdl.value
        %new = operation "test.load"(%all : !pdl.range<value>)
        replace %load with %new
      }
    }"""
    program = """func.func @f(%m: memref<2x2xi8>, %i: index) -> i8 {
      %0 = memref.load %m[%i, %i] : memref<2x2xi8>
      return %0 : i8
    }"""
    assert '"test.load"(%arg1, %arg1, %arg0) : (index, index, memref<2x2xi8>) -> i8' in rewritten(
        text, program
    )


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (SHIFT.replace("Log2", "Log3"), r":11:\d+: error: there is no native rewrite 'Log3'"),
        (SHIFT.replace("arith.shli", "arith.shl"), r":14:\d+: error: there is no op 'arith.shl'"),
        (SHIFT.replace("arith.shli", "arith.addf"), r":14:\d+: error: the new 'arith.addf' op expects"),
        (
            SHIFT.replace('"Log2"(%k : !pdl.attribute)', '"Double"(%r_op, %x : !pdl.operation, !pdl.value)'),
            "returned None",
        ),
        (pattern(f"{XC}%r = arith.muli(%x, %c) -> %t", "erase %r_op"), "its results are used"),
        (TIMES.format(1), "expected a 'pdl.pattern'"),
    ],
)
def test_faults_of_a_pattern_have_a_place(text, error):
    with pytest.raises(minimlir.IRError, match=error):
        rewritten(text, TIMES.format(8))


def test_the_command_knows_a_pattern_by_its_name(tmp_path, capfd):
    from minimlir.ir.ownership import withdraw

    (patterns := tmp_path / "mine.mlir").write_text(UNDO_XOR.replace("@p", ""))
    (program := tmp_path / "in.mlir").write_text(TWO_XORS)
    words = [str(program), "--allow-unregistered-dialect", f"--load-patterns={patterns}"]
    try:
        assert opt.main([*words, "--canonicalize=enable-patterns=mine-1", "--explain", "--why-not=4"]) == 0
        out, err = capfd.readouterr()
        assert "return %arg0," in out and "mine-1 on 'test.xor'" in err
        assert "mine.mlir:4:6: note: this 'pdl.operand' does not match" in err
        assert opt.main([*words, "--canonicalize=disable-patterns=pdl"]) == 0
        assert "return %1," in capfd.readouterr().out
    finally:
        withdraw(f"patterns of {patterns}")


def test_a_proof_for_all_constants_and_widths():
    text = pattern(
        f"{XC}%s = arith.xori(%x, %c) -> %t\n%r = arith.xori(%s, %x) -> %t",
        '%n = arith.constant() {"value" = %k}\ngive %n',
    )
    assert verdict(text).startswith("@p: proved for i1 to i64, index")


@pytest.mark.parametrize(
    ("match", "rewrite", "shown"),
    [
        # Only where the constant is 0 or the product wraps.
        (
            f"{XC}%m = arith.muli(%x, %c) -> %t\n%r = arith.divui(%m, %c) -> %t",
            "give %x",
            "differs: for %arg0",
        ),
        # Only for some of the predicates that the pattern leaves open.
        (
            "%t = type\n%b = type\n%x = operand : %t\n%r = arith.cmpi(%x, %x) -> %b",
            '%k = attribute = true\n%n = arith.constant() {"value" = %k}\ngive %n',
            "arith.cmpi ne",
        ),
        # Only if the operand that is not selected is poison.
        (
            "%t = type : i1\n%x = operand : %t\n%y = operand : %t\n%r = arith.select(%x, %y, %x) -> %t",
            "%n = arith.andi(%x, %y)\ngive %n",
            "poison",
        ),
        # Only for a type other than that of the constant.
        (
            f"{XY}%r = arith.subi(%x, %x) -> %t".replace("%y = operand : %t\n", ""),
            '%k = attribute = 0 : i8\n%n = arith.constant() {"value" = %k}\ngive %n',
            "now invalid",
        ),
        # Only where the two widths are not those of the extension.
        (
            "%t = type\n%u = type\n%x = operand : %t\n%e = arith.trunci(%x) -> %u\n"
            "%r = arith.extsi(%e) -> %t",
            "give %x",
            "arith.trunci",
        ),
    ],
)
def test_wrong_patterns(match, rewrite, shown):
    found = verdict(pattern(match, rewrite))
    assert found.startswith("@p: differs") and shown in found


def test_a_native_function_is_never_called_proved():
    typed = SHIFT.replace("%t = type", "%t = type : i4")
    assert re.match("@p: tested .*a native function decides", verdict(typed))
    assert verdict(typed.replace("arith.muli", "arith.divsi").replace("shli", "shrsi")).startswith(
        "@p: differs"
    )


def test_what_has_no_instances_is_not_checked():
    assert verdict(UNDO_XOR).startswith("@p: not checked: nothing is known of 'test.xor'")


PAIR = """func.func @src(%x: i8, %c: i8) -> i8 {
  %is_less = arith.cmpi PREDICATE, %x, %c : i8
  cf.assert %is_less, "precondition"
  %r = arith.minui %x, %c : i8
  return %r : i8
}
func.func @tgt(%x: i8, %c: i8) -> i8 {
  return %x : i8
}"""
NEVER_AT_I1 = """func.func @src(%x: i8) {
  %zero = arith.constant 0 : i8
  %is_positive = arith.cmpi sgt, %x, %zero : i8
  cf.assert %is_positive, "precondition"
  return
}
func.func @tgt(%x: i8) {
  return
}"""
NARROW = """func.func @src(%x: i8) -> i8 {
  %c = arith.constant 7 : i8
  %r = arith.shrui %x, %c : i8
  return %r : i8
}
func.func @tgt(%x: i8) -> i8 {
  %c = arith.constant 0 : i8
  %is_negative = arith.cmpi slt, %x, %c : i8
  %r = arith.extui %is_negative : i1 to i8
  return %r : i8
}"""


@pytest.mark.parametrize(
    ("text", "flags", "status", "shown"),
    [
        (PAIR.replace("PREDICATE", "ult"), ["--each-width"], 0, "@src: proved for i1 to i64\n"),
        (PAIR.replace("PREDICATE", "slt"), [], 1, "@src: differs"),
        (PAIR.replace("PREDICATE", "ne"), ["--each-width"], 1, "@src: differs"),
        (NEVER_AT_I1, ["--each-width"], 0, "for i2 to i64; undefined on every input that was tried for i1"),
        (NARROW, [], 0, "@src: proved"),
        (NARROW, ["--each-width"], 1, "%arg0: i9"),
    ],
)
def test_src_and_tgt(text, flags, status, shown, tmp_path, capfd):
    (tmp_path / "rule.mlir").write_text(text)
    assert check.main([str(tmp_path / "rule.mlir"), *flags]) == status
    assert shown in capfd.readouterr().out
