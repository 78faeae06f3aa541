"""The grammar is the truth: Lark's own parser and minimlir's loop take and refuse the same texts."""

import re
from functools import cache
from pathlib import Path

import pytest
from lark import Lark, LarkError

import minimlir
from minimlir.ir.registry import BUILTIN_DIALECTS, all_ops, find_op
from minimlir.syntax.grammar_files import FOLDER, read_grammar
from minimlir.syntax.template import template_of

SHARED = [read_grammar(name) for name in ("tokens", "common", "builtin", "structure")]
# These two are what the parser's own loop adds to the tables.
GLUE = "%ignore TRIVIA\nBODY: /<[^<>]*>/\n"


@cache
def stock(start, op=None):
    if op is None:
        return Lark("\n".join([*SHARED, GLUE, 'custom_op: "none"']), start=start)
    dialect = Path(FOLDER, "ops", f"{op.partition('.')[0]}.lark")
    own = template_of(find_op(op).schema()).rules.replace("start:", f'custom_op: "{op}"', 1)
    return Lark("\n".join([*SHARED, GLUE, own, dialect.read_text() if dialect.exists() else ""]), start=start)


@pytest.mark.parametrize(
    "text",
    [
        "memref<4x?xvector<[2]xf32>, strided<[?, 1], offset: -3>, 1>",
        "(tuple<>, complex<f16>) -> (tensor<*xi1>, !toy.box<7>)",
        'loc(fused<"m">[callsite("a":1:2 to :5 at "b"), unknown])',
        "affine_map<(i, j)[n] -> (i floordiv 2 - -j, n * (i + 1) mod 3)>",
        "affine_set<(i) : (i >= 0, 3 == i)>",
        '{a, "b c" = [1 : i8, -2.5, @f::@g], d = dense<[(1, 2)]> : tensor<1xcomplex<i8>>}',
        "sparse<[[0]], [1]> : tensor<2xi8>",
        "array<i1: true, false>",
    ],
)
def test_attributes(text):
    assert stock("attribute").parse(text)
    assert minimlir.parse(f'"toy.op"() {{key = {text}}} : () -> ()')


@pytest.mark.parametrize("text", ["tuple<i1,>", "[1 2]", "{a = }", "affine_map<(i) -> i>", "dense<1>"])
def test_both_refuse(text):
    with pytest.raises(LarkError):
        stock("attribute").parse(text)
    with pytest.raises(minimlir.IRError):
        minimlir.parse(f'"toy.op"() {{key = {text}}} : () -> ()')


VALUES = '%i, %m, %x = "toy.values"() : () -> (index, memref<8xf32>, f32)\n'


@pytest.mark.parametrize(
    ("op", "text"),
    [
        (None, '#a = 1 "toy.op"(%i) <{p = #a}> ({^b(%y: i1): "br"()[^c] : () -> () ^c: "end"() : () -> ()})'
               " : (index) -> ()"),
        ("arith.addi", "%r = arith.addi %i, %i overflow<nsw> {note} : index"),
        ("memref.subview", "memref.subview %m[0] [%i] [1] : memref<8xf32> to memref<?xf32, strided<[1]>>"),
        ("affine.store", "affine.store %x, %m[symbol(%i) floordiv 2 + 1] : memref<8xf32>"),
        ("scf.for", 'scf.for %k = %i to %i step %i { "toy.use"(%k) : (index) -> () } loc("here")'),
    ],
)  # fmt: skip
def test_files(op, text):
    assert stock("file", op).parse(VALUES + text)
    assert minimlir.parse(VALUES + text)


def syntaxes():
    """The names of the built-in ops that have each set of rules."""
    found = {}
    for name, op in all_ops().items():
        if op.syntax is not None and name.partition(".")[0] in BUILTIN_DIALECTS:
            found.setdefault(template_of(op.schema()).rules, []).append(name)
    return found


def whole_grammar():
    """Each op has tables of its own, so the rules that it brings get a number here."""
    parts, alternatives = [], []
    for number, (rules, names) in enumerate(syntaxes().items()):
        own = re.findall(r"(?m)^\s*[!?]*(\w+)\s*:", rules)
        numbered = {name: f"{name}_{number}" for name in own}
        parts.append("".join(numbered.get(word, word) for word in re.findall(r'"[^"]*"|\w+|\W', rules)))
        spellings = " | ".join(f'"{each}"' for name in names for each in (name, name.partition(".")[2]))
        parts.append(f"name_{number}: {spellings}")
        alternatives.append(f"name_{number} start_{number}")
    dialects = [path.read_text() for path in sorted(Path(FOLDER, "ops").glob("*.lark"))]
    glue = GLUE.replace("[^<>]*>", "(?:[^<>]|->|<(?:[^<>]|->|<[^<>]*>)*>)*>")
    return "\n".join([*SHARED, glue, *dialects, *parts, f"custom_op: {' | '.join(alternatives)}"])


def smallest_examples():
    """For each set of rules, the smallest op of the lit tests that has it."""
    ops = {}
    files = sorted((Path(__file__).parents[1] / "lit").rglob("*.mlir"))
    for case in [case for path in files for case in path.read_text(encoding="utf-8").split("// -----")]:
        try:
            module = minimlir.parse(case)
        except minimlir.IRError:
            continue
        for op in module.walk():
            if isinstance(op, minimlir.ir.Op) and op.syntax is not None:
                ops.setdefault(template_of(op.schema()).rules, []).append(op)
    smallest = {rules: min(found, key=lambda op: len(op.walk())) for rules, found in ops.items()}
    return {rules: minimlir.to_text(op, local_scope=True) for rules, op in smallest.items()}


def test_the_syntax_of_every_op():
    parser, examples = Lark(whole_grammar(), start="operation"), smallest_examples()
    assert [names for rules, names in syntaxes().items() if rules not in examples] == [], "add a lit test"
    for rules in syntaxes():
        assert parser.parse(examples[rules])
