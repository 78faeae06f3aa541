"""Whatever is printed reads back equal."""

from hypothesis import given, settings
from hypothesis import strategies as st

import minimlir
from minimlir import ir
from minimlir.dialects import arith, builtin, func, scf
from minimlir.ir import affine, elements, locations
from minimlir.ir.floats import FORMATS

names = st.text(st.characters(codec="utf-8"), min_size=1, max_size=6)
strings = st.binary(max_size=8).map(lambda raw: raw.decode("utf-8", "surrogateescape"))
sizes = st.none() | st.integers(0, 2**40)
integer_types = st.builds(ir.IntegerType, st.integers(1, 200), st.sampled_from(["", "s", "u"]))
float_types = st.sampled_from(sorted(FORMATS)).map(ir.FloatType)
scalars = integer_types | float_types | st.just(ir.INDEX)


def tuples(items, most=3, least=0):
    return st.lists(items, min_size=least, max_size=most).map(tuple)


@st.composite
def vector_types(draw):
    axes = draw(tuples(st.tuples(st.integers(1, 9), st.booleans())))
    return ir.VectorType((), draw(scalars)).with_axes(axes)


@st.composite
def memref_types(draw):
    shape = draw(tuples(sizes))
    numbers = st.none() | st.integers(-99, 99)
    strided = st.builds(ir.StridedLayout, tuples(numbers, len(shape), len(shape)), numbers)
    space = st.none() | st.builds(ir.IntegerAttr, st.integers(0, 9)) | st.builds(ir.StringAttr, strings)
    return ir.MemRefType(shape, draw(scalars | vector_types()), draw(st.none() | strided), draw(space))


types = st.recursive(
    scalars
    | vector_types()
    | memref_types()
    | st.builds(ir.TensorType, tuples(sizes), scalars)
    | st.builds(ir.UnrankedTensorType, scalars)
    | st.builds(ir.ComplexType, integer_types | float_types),
    lambda inner: (
        st.builds(ir.TupleType, tuples(inner)) | st.builds(ir.FunctionType, tuples(inner), tuples(inner))
    ),
    max_leaves=5,
)


def numbers_of(type):
    if not isinstance(type, ir.FloatType):
        return st.integers(-(2**210), 2**210)
    # The 80-bit format has several encodings of one number; this keeps to the usual one.
    return st.integers(0, 2**type.width - 1).map(
        lambda bits: type.format.convert(bits, type.format)[0] if type.width == 80 else bits
    )


@st.composite
def dense_attributes(draw):
    shape = draw(tuples(st.integers(0, 3)) | st.just((101,)))
    type = ir.TensorType(shape, draw(scalars))
    drawn = draw(tuples(numbers_of(type.element), 4, 1))
    return ir.DenseAttr.of(type, (drawn * type.element_count)[: type.element_count])


expressions = st.recursive(
    st.integers(0, 2).map(affine.dim)
    | st.integers(0, 1).map(affine.symbol)
    | st.integers(-99, 99).map(affine.constant),
    lambda inner: (
        st.builds(affine.operate, st.sampled_from("+-"), inner, inner)
        | st.builds(
            affine.operate,
            st.sampled_from(["*", "mod", "floordiv", "ceildiv"]),
            inner,
            st.integers(1, 9).map(affine.constant),
        )
    ),
    max_leaves=6,
)
maps = tuples(expressions).map(lambda results: ir.AffineMap(3, 2, results))
places = st.recursive(
    st.builds(locations.FileLocation, strings, st.integers(0, 99), st.integers(0, 99)),
    lambda inner: (
        st.builds(locations.NamedLocation, strings, inner)
        | st.builds(locations.CallSiteLocation, inner, inner)
        | tuples(inner).map(locations.fuse)
    ),
    max_leaves=4,
)
attributes = st.recursive(
    scalars.flatmap(lambda type: numbers_of(type).map(lambda number: elements.scalar_attribute(number, type)))
    | st.builds(ir.StringAttr, strings)
    | st.builds(ir.TypeAttr, types)
    | st.builds(ir.SymbolRefAttr, names, tuples(names))
    | st.builds(ir.DenseArrayAttr, st.just(ir.I16), tuples(st.integers(-(2**15), 2**15 - 1)))
    | dense_attributes()
    | places,
    lambda inner: (
        st.builds(ir.ArrayAttr, tuples(inner))
        | st.dictionaries(names, inner, max_size=3).map(ir.DictionaryAttr.of)
    ),
    max_leaves=4,
)


def read_back(attribute):
    module = minimlir.parse(f'"toy.op"() {{key = {attribute}}} : () -> ()')
    with_aliases = minimlir.parse(str(module))
    assert with_aliases.body.entry.first_op.attributes is module.body.entry.first_op.attributes
    return module.body.entry.first_op.attributes.get("key")


@given(types)
def test_types(type):
    assert read_back(type).value is type


@settings(max_examples=300)
@given(attributes)
def test_attributes(attribute):
    assert read_back(attribute) is attribute


@given(maps, st.lists(st.integers(-50, 50), min_size=5, max_size=5))
def test_affine_maps(map, inputs):
    """Reading simplifies as it goes, as in mlir-opt, so a map may come back in a simpler spelling."""
    assert read_back(map).evaluate(inputs) == map.evaluate(inputs)


def fill(draw, block, values, depth):
    for _ in range(draw(st.integers(0, 4))):
        lhs, rhs = draw(st.sampled_from(values)), draw(st.sampled_from(values))
        if depth < 2 and draw(st.booleans()):
            body = ir.Block([ir.I32, ir.I32])
            body.append(scf.Yield([fill(draw, body, values + body.arguments, depth + 1)]))
            op = scf.For(lhs, rhs, rhs, [lhs], ir.Region([body]))
        elif draw(st.booleans()):
            op = arith.Constant(ir.IntegerAttr(draw(st.integers(-2, 2)), ir.I32))
        else:
            op = draw(st.sampled_from([arith.AddI, arith.XOrI, arith.MulSIExtended]))(lhs, rhs)
        op.attributes = ir.DictionaryAttr.of(draw(st.dictionaries(st.just("toy.key"), attributes)))
        op.location = draw(places)
        block.append(op)
        values = values + list(op.results)
    return values[-1]


@settings(max_examples=50)
@given(st.data(), names, st.booleans())
def test_programs(data, name, generic):
    entry = ir.Block([ir.I32])
    entry.append(func.Return([fill(data.draw, entry, entry.arguments, 0)]))
    module = builtin.Module(ir.Region([ir.Block()]))
    module.body.entry.append(func.Func(name, ir.FunctionType((ir.I32,), (ir.I32,)), ir.Region([entry])))
    again = minimlir.parse(minimlir.to_text(module, generic=generic, locations=True))
    assert again.is_equivalent(module)
    assert [op.location for op in again.walk()] == [op.location for op in module.walk()]
