"""`minimlir.run`, on numbers and arrays."""

import numpy as np
import pytest

import minimlir

SCALE = minimlir.parse("""\
func.func @main(%m: memref<?xi8>, %t: tensor<2xf32>, %k: i8) -> (tensor<2xf32>, i1) {
  linalg.map ins(%m : memref<?xi8>) outs(%m : memref<?xi8>) (%x: i8, %old: i8) {
    %y = arith.muli %x, %k overflow<nsw> : i8
    linalg.yield %y : i8
  }
  %sum = arith.addf %t, %t : tensor<2xf32>
  %is_odd = arith.trunci %k : i8 to i1
  return %sum, %is_odd : tensor<2xf32>, i1
}
func.func @divide(%a: i32, %b: i32) -> i32 {
  %q = arith.divui %a, %b : i32
  return %q : i32
}
func.func @unset() -> tensor<2xf16> {
  %e = tensor.empty() : tensor<2xf16>
  return %e : tensor<2xf16>
}""")


def test_a_memref_is_updated_in_place_and_results_come_back():
    numbers = np.array([1, 2, 3, 4], np.int8)
    total, is_odd = minimlir.run(SCALE, numbers[::2], [0.1, 2], 3)
    assert numbers.tolist() == [3, 2, 9, 4]
    assert total.dtype == np.float32 and total.tolist() == [2 * float(np.float32(0.1)), 4]
    assert is_odd is True


def test_an_integer_may_be_given_as_unsigned():
    assert minimlir.run(SCALE, 2**32 - 2, 2, entry="divide") == 2**31 - 1


def test_poison_and_unspecified_elements_are_masked():
    numbers = np.ma.array([1, 100, 5], mask=[False, False, True], dtype=np.int8)
    minimlir.run(SCALE, numbers, [0, 0], 2)
    assert numbers.tolist() == [2, None, None]
    assert minimlir.run(SCALE, entry="unset").mask.all()
    assert minimlir.run(SCALE, np.ma.masked, 2, entry="divide") is np.ma.masked


def test_a_plain_array_cannot_take_poison():
    numbers = np.array([1, 100], np.int8)
    with pytest.raises(minimlir.IRError, match=r"argument 0 is left with poison .* at \[1\]"):
        minimlir.run(SCALE, numbers, [0, 0], 2)
    assert numbers.tolist() == [1, 100]


def test_undefined_behaviour_is_located():
    with pytest.raises(minimlir.IRError, match="<string>:11:8: error: undefined behaviour: division by zero"):
        minimlir.run(SCALE, 1, 0, entry="divide")


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((), TypeError, "but 0 were given"),
        (([1], [0, 0], 1), TypeError, "argument 0 .* not a NumPy array of int8"),
        ((np.zeros(1, np.int8), [0, 0, 0], 1), ValueError, "argument 1 .* axis 0 is 3, but must be 2"),
        ((np.zeros(1, np.int8), [0, 0], 256), ValueError, "argument 2 .* 256 does not fit"),
        ((np.zeros(1, np.int8), [0, 0], 0.5), TypeError, "argument 2 must be a 'i8'"),
    ],
)
def test_wrong_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        minimlir.run(SCALE, *arguments)
