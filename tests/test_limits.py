"""Large and deep inputs go through, and those past a limit are refused. `benchmarks/` shows the growth."""

import pytest

import minimlir
from minimlir.dialects import arith
from minimlir.ir.elements import MAX_FOLDED_ELEMENTS
from minimlir.ir.limits import MAX_NESTING


def canonical(text):
    module = minimlir.parse(text)
    assert minimlir.canonicalize(module).converged
    minimlir.verify(module)
    return module


def function(lines, arguments="%a0: i32, %c: i1, %n: index", result=""):
    end = f"return {result} : i32" if result else "return"
    return "\n".join([f"func.func @f({arguments}) {'-> i32' if result else ''} {{", *lines, end, "}"])


def nested_loops(depth):
    loops = [f"affine.for %i{level} = 0 to %n {{" for level in range(depth)]
    return function([*loops, '"toy.use"(%i0) : (index) -> ()', "}" * depth])


def test_regions_up_to_the_limit():
    module = canonical(nested_loops(MAX_NESTING - 1))
    text = str(module.clone())
    assert text.count("affine.for") == MAX_NESTING - 1
    assert str(minimlir.parse(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        nested_loops(MAX_NESTING),
        f'"toy.op"() : () -> {"tuple<" * 10_000}{">" * 10_000}',
        f'"toy.op"() {{a = {"[" * 10_000}{"]" * 10_000}}} : () -> ()',
        f"#m = affine_map<(i) -> ({'(' * 10_000}i{')' * 10_000})>",
        f"#m = affine_map<(i) -> (i{' mod 7 * 2' * 10_000})>",
        "!t0 = i1\n"
        + "".join(f"!t{n + 1} = tuple<!t{n}>\n" for n in range(10_000))
        + '"toy.op"() : () -> !t10000',
        "!t0 = i1\n"
        + "".join(f"!t{n + 1} = tuple<!t{n}, !t{n}>\n" for n in range(99))
        + '"toy.op"() : () -> !t99',
        f'#a0 = "{"x" * 100_000}"\n'
        + "".join(f"#a{n + 1} = [#a{n}, #a{n}]\n" for n in range(14))
        + '"toy.op"() {a = #a14} : () -> ()',
    ],
    ids=[
        "regions",
        "types",
        "arrays",
        "parentheses",
        "expression",
        "aliases",
        "doubling aliases",
        "long string",
    ],
)
def test_past_a_limit_the_refusal_has_a_place(text):
    with pytest.raises(minimlir.IRError, match=r"<string>:\d+:\d+: error: .*(deep|large)"):
        str(minimlir.parse(text))


def test_a_long_chain_folds_without_recursion():
    steps = [f"%a{k + 1} = arith.addi %a{k}, %one : i32" for k in range(30_000)]
    module = canonical(function(["%one = arith.constant 1 : i32", *steps], result="%a30000"))
    assert [op.value.value for op in module.find(arith.Constant)] == [30_000]


def test_a_value_with_100_000_uses():
    uses = ['"toy.use"(%same) : (i32) -> ()'] * 100_000
    module = canonical(function(["%same = arith.andi %a0, %a0 : i32", *uses]))
    assert len(module.walk()[1].body.arguments[0].uses) == 100_000


def test_10_000_blocks():
    block = '^b{0}:\n%c{0} = "toy.test"() : () -> i1\ncf.cond_br %c{0}, ^b{1}, ^b0'
    module = canonical(function(["cf.br ^b0", *[block.format(k, k + 1) for k in range(10_000)], "^b10000:"]))
    assert len(module.walk()[1].body.blocks) == 10_002


def test_a_large_hex_constant_is_kept_as_it_is():
    digits = "0123456789ABCDEF" * 1_000_000
    assert digits in str(
        canonical(f'"toy.op"() {{a = dense<"0x{digits}"> : tensor<2000000xf32>}} : () -> ()')
    )


def test_a_large_constant_may_have_an_alias():
    text = "x" * 20_000_000
    assert text in str(minimlir.parse(f'#a = "{text}"\n#b = [#a]\n"toy.op"() {{a = #b}} : () -> ()'))


def test_a_splat_of_a_trillion_elements_folds_as_one():
    type = "tensor<1000000x1000000xi32>"
    lines = [
        f"%c = arith.constant dense<3> : {type}",
        f"%s = arith.muli %c, %c : {type}",
        f'"toy.use"(%s) : ({type}) -> ()',
    ]
    assert f"dense<9> : {type}" in str(canonical(function(lines, "")))


@pytest.mark.parametrize(("size", "folds"), [(8, True), (MAX_FOLDED_ELEMENTS + 1, False)])
def test_no_fold_spells_out_a_constant_past_the_limit(size, folds):
    type = f"vector<{size}xi32>"
    lines = [
        f"%zeros = arith.constant dense<0> : {type}",
        "%one = arith.constant 1 : i32",
        f"%v = vector.insert %one, %zeros[0] : i32 into {type}",
        f'"toy.use"(%v) : ({type}) -> ()',
    ]
    assert ("vector.insert" not in str(canonical(function(lines, "")))) == folds


def test_maps_that_would_double_stay_small():
    map = "affine_map<()[s0] -> (s0 floordiv 3 + s0 mod 5 * 7)>"
    steps = [f"%n{k + 1} = affine.apply {map}()[%n{k}]" for k in range(100)]
    module = canonical(function([*steps, '"toy.use"(%n100) : (index) -> ()'], "%n0: index"))
    assert len(str(module)) < 1_000_000
