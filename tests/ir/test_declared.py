"""Dialects, and the types and attributes that they declare."""

import pickle
from typing import Literal

import pytest

import minimlir
from minimlir import IRError
from minimlir.ir import (
    F32,
    I32,
    Attribute,
    Dialect,
    DialectAttr,
    DialectType,
    FloatType,
    IntegerType,
    Op,
    Size,
    TensorType,
    Type,
    prop,
)
from minimlir.ir.codecs import INT32, Choice
from minimlir.syntax.parameters import format_of
from minimlir.syntax.template import SyntaxStringError


class Ring(Type, name="decl.ring"):
    degree: int
    element: IntegerType

    syntax = "<{degree} x {element}>"

    def verify(self):
        if self.degree < 1:
            raise IRError(f"expects a positive degree, found {self.degree}")


class Token(Type, name="decl.async.token"):
    pass


class Pointer(Type, name="decl.ptr"):
    space: int = prop(INT32, default=0)

    syntax = "{?<{space}>?}"


class Box(Type, name="decl.box"):
    content: Type

    syntax = "<{content}>"


class Tile(Type, name="decl.tile"):
    shape: tuple[Size, ...]
    element: FloatType
    role: str | None = None

    syntax = "<{shape:shape}{element}{?, {role}?}>"


class Layout(Attribute, name="decl.layout"):
    order: tuple[int, ...]
    is_packed: bool = prop(key="packed", default=False)
    ring: Ring | None = None

    syntax = "<{struct:stripped}>"
    alias = "layout"


class Axis(Attribute, name="decl.axis"):
    value: Literal["x", "y"]

    syntax = "{value}"


class Span(Attribute, name="decl.span"):
    start: int
    length: int
    type: Type

    syntax = "<{ends(start, length)}>"
    grammar = 'ends: integer "to" integer'

    @classmethod
    def read_ends(cls, fields, start, end):
        fields.update(start=start, length=end - start)

    def write_ends(self, show):
        return f"{self.start} to {self.start + self.length}"


SIDE = Choice("decl.side", ["left", "right"], bare=True)
DECL = Dialect("decl", types=[Ring, Token, Pointer, Box, Tile], attributes=[Layout, Axis, Span, SIDE])


def read(text, aliases=""):
    module = minimlir.parse(f'{aliases}"toy.op"() {{key = {text}}} : () -> ()')
    found = module.body.entry.first_op.attributes.get("key")
    return found.value if text[0] != "#" else found


@pytest.mark.parametrize(
    ("text", "value", "printed"),
    [
        ("!decl.ring< 10  x i32 >", Ring(10, I32), "!decl.ring<10 x i32>"),
        ("!decl<ring<10 x i32>>", Ring(10, I32), "!decl.ring<10 x i32>"),
        ("!decl.async.token", Token(), None),
        ("!decl.ptr<0>", Pointer(), "!decl.ptr"),
        ("!decl.ptr<3>", Pointer(3), None),
        ("tensor<2x!decl.box<!decl.ptr>>", TensorType((2,), Box(Pointer())), None),
        ('!decl.tile<16x?xf32, "A">', Tile((16, None), F32, "A"), None),
        ("!decl.tile<f32>", Tile((), F32), None),
        ("#decl.layout<packed = false, order = [1, 0]>", Layout((1, 0)), "#decl.layout<order = [1, 0]>"),
        ("#decl.layout<order = [], ring = <2 x i32>>", Layout((), ring=Ring(2, I32)), None),
        ("#decl< axis  y >", Axis("y"), "#decl<axis y>"),
        ("#decl.span<2 to 5> : i32", Span(2, 3, I32), None),
        ("#decl<side  left>", SIDE.encode("left"), "#decl<side left>"),
    ],
)
def test_equal_parameters_give_one_object(text, value, printed):
    assert read(text) is value
    assert str(value) == (printed or text)
    assert pickle.loads(pickle.dumps(value)) is value


def test_aliases_inside_are_resolved():
    assert read("!decl.box<!a>", "!a = i32\n") is Box(I32)
    assert read("!other.box<!a>", "!a = i32\n") is read("!other.box<i32>")


def test_a_class_may_ask_for_an_alias():
    text = str(minimlir.parse('"toy.op"() {key = #decl.layout<order = [0]>} : () -> ()'))
    assert text.startswith("#layout = #decl.layout<order = [0]>\n")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("!decl.rign<1 x i8>", "1:19: error: the dialect 'decl' has no type .* did you mean '!decl.ring'"),
        ("#decl.layuot<>", "1:19: error: the dialect 'decl' has no attribute .* did you mean '#decl.layout'"),
        ("#arith.fastmth<none>", "1:19: error: .* did you mean '#arith.fastmath'"),
        ("!decl.ring<0 x i8>", "1:19: error: '!decl.ring' expects a positive degree, found 0"),
        ("!decl.ring<1 x f32>", "1:19: error: '!decl.ring' expects its 'element' to be of integer type"),
        ("!decl.ring<1, i8>", "1:31: error: expected 'x', found ','"),
        ("!decl.ring", "error: expected '<', found '}'"),
        ("!decl.async.token<1>", "1:36: error: expected the end of 'decl.async.token', found '<'"),
        ("#decl.layout<odrer = [1]>", "1:32: error: expected one of order, packed, ring, found 'odrer'"),
        ("#decl<axis z>", "1:30: error: expected one of x, y, found 'z'"),
        ("#decl.span<1 to 2>", "'#decl.span' needs its parameter 'type'"),
        ("!decl.box<" * 600 + "i1" + ">" * 600, "nests more than 500 levels"),
    ],
    ids=lambda text: text[:24],
)
def test_errors_are_located(text, error):
    with pytest.raises(IRError, match=error):
        read(text)


def test_the_constructor_verifies_every_time():
    for _ in range(2):
        with pytest.raises(IRError, match="positive degree"):
            Ring(0, I32)


def test_code_for_text_takes_declared_ones():
    assert DialectType("decl.ring", "< 4 x i32>") is Ring(4, I32)
    assert DialectAttr("decl", "<axis x>") is Axis("x")
    ring = Ring(4, I32)
    assert isinstance(ring, DialectType)
    assert (ring.name, ring.body) == ("decl.ring", "<4 x i32>")


def test_a_dialect_lists_what_has_its_prefix():
    assert DECL.types["decl.ring"] is Ring
    assert sorted(DECL.attributes) == ["decl.axis", "decl.layout", "decl.side", "decl.span"]
    with pytest.raises(TypeError, match="does not start with it"):
        Dialect("elsewhere", types=[Ring])


def test_a_parameter_needs_a_place_in_the_syntax():
    with pytest.raises(SyntaxStringError, match="no place for 'degree'"):
        format_of(type("Lost", (Ring,), {"syntax": "<{element}>"}))


def test_nothing_is_declared_twice():
    with pytest.raises(TypeError, match=r"the op 'arith\.addi' is built in"):
        type("Mine", (Op,), {}, name="arith.addi")
    with pytest.raises(TypeError, match=r"the op 'linalg\.conv_2d' is built in"):
        type("Mine", (Op,), {}, name="linalg.conv_2d")
    with pytest.raises(TypeError, match="the dialect 'scf' is built in"):
        Dialect("scf")
    with pytest.raises(TypeError, match=r"the type 'decl\.ring' is already declared in .*test_declared"):
        type("Other", (Type,), {}, name="decl.ring")
