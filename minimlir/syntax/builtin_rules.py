"""What the rules of `builtin.lark` and `common.lark` stand for."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from minimlir.ir import affine, elements, locations, types
from minimlir.ir.attributes import (
    FALSE,
    TRUE,
    UNIT,
    ArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from minimlir.ir.codecs import DYNAMIC
from minimlir.ir.errors import IRError
from minimlir.ir.floats import FORMATS
from minimlir.ir.graph import Value
from minimlir.ir.interned import Attribute, Type
from minimlir.ir.layouts import StridedLayout
from minimlir.syntax import literals
from minimlir.syntax.draft import set_types


@lru_cache(maxsize=256)
def scalar_type(name: str) -> Type:
    if name == "index":
        return types.INDEX
    if name == "none":
        return types.NoneType()
    if name in FORMATS:
        return types.FloatType(name)
    if name[0] not in "isu":
        raise IRError(f"there is no float type '{name}'")
    sign, _, width = name.partition("i")
    return types.IntegerType(literals.read_int64(width), sign)


def shaped_type(start: str, element: Type, *attributes: Attribute) -> Type:
    kind, _, text = "".join(start.split()).partition("<")
    sizes = text.split("x")[:-1]
    if kind == "vector":
        if attributes or "*" in sizes:
            raise IRError("a vector type has only sizes and an element type")
        scalable = tuple([size[0] == "[" for size in sizes])
        return types.VectorType(_shape([size.strip("[]") for size in sizes]), element, scalable)  # type: ignore[arg-type]
    if "[" in text or ("*" in sizes and len(sizes) > 1):
        raise IRError(f"the sizes of a {kind} are numbers or '?', or one '*'")
    shape = None if sizes == ["*"] else _shape(sizes)
    if kind == "memref":
        return _memref_type(shape, element, list(attributes))
    if len(attributes) > (shape is not None):
        raise IRError("a tensor type has at most one encoding, and only if it has a rank")
    return (
        types.UnrankedTensorType(element) if shape is None else types.TensorType(shape, element, *attributes)
    )


def _shape(sizes: list[str]) -> types.Shape:
    return tuple(map(_size, sizes))


@lru_cache(maxsize=1 << 10)
def _size(text: str) -> int | None:
    return None if text == "?" else literals.read_int64(text)


def _memref_type(shape: types.Shape | None, element: Type, attributes: list[Attribute]) -> Type:
    layout: StridedLayout | affine.AffineMap | None = None
    space: Attribute | None = None
    for attribute in attributes:
        if space is not None:
            raise IRError("the memory space comes last in a memref type")
        if not isinstance(attribute, (StridedLayout, affine.AffineMap)):
            space = attribute
        elif shape is None:
            raise IRError("a memref without a rank cannot have a layout")
        else:
            layout = attribute
    space = None if space is None else memory_space(space)
    return (
        types.UnrankedMemRefType(element, space)
        if shape is None
        else types.MemRefType(shape, element, layout, space)
    )


def memory_space(space: Attribute) -> Attribute:
    if not (isinstance(space, (IntegerAttr, StringAttr, DictionaryAttr)) or "#" in str(space)):
        raise IRError(f"{space} is no memory space")
    return space


def strided_layout(strides: list[Any], offset: Any) -> StridedLayout:
    if DYNAMIC in (*strides, offset):
        raise IRError(f"a stride or offset must be greater than {DYNAMIC}")
    return StridedLayout(
        tuple([None if stride == "?" else stride for stride in strides]),
        None if offset == "?" else offset or 0,
    )


def function_type(inputs: list[Type], results: list[Type] | Type) -> Type:
    return types.FunctionType(tuple(inputs), (results,) if isinstance(results, Type) else tuple(results))


def symbol(token: str) -> str:
    return literals.read_string(token[1:]) if token[1] == '"' else token[1:]


def dictionary(*entries: tuple[str, Attribute | None]) -> DictionaryAttr:
    found: dict[str, Attribute] = {}
    for name, value in entries:
        if not name or name in found:
            raise IRError(f"the key '{name}' occurs twice" if name else "a key must not be empty")
        found[name] = UNIT if value is None else value
    return DictionaryAttr.of(found)


def dense_resource(key: str, type: Type) -> Attribute:
    if not isinstance(type, types.ShapedType):
        raise IRError(f"elements need a shaped type, found '{type}'")
    return elements.ResourceAttr(type, key)


def _names(inputs: list[Any]) -> tuple[int, int, dict[str, affine.AffineExpr]]:
    dims, symbols = inputs[0], inputs[1] or []
    names = {name: affine.dim(position) for position, name in enumerate(dims)}
    names |= {name: affine.symbol(position) for position, name in enumerate(symbols)}
    if len(names) != len(dims) + len(symbols):
        raise IRError("each dimension and symbol needs a name of its own")
    return len(dims), len(symbols), names


def _resolve(tree: Any, names: dict[str, affine.AffineExpr]) -> affine.AffineExpr:
    """Sums nest to the left without limit, so that side is walked by a loop."""
    steps = []
    while tree[0] == "affine_operation":
        steps.append(tree)
        tree = tree[1]
    kind, part = tree
    if kind == "affine_constant":
        total = affine.constant(literals.read_int64(part))
    elif kind == "affine_negation" and part[0] == "affine_constant":
        total = affine.constant(literals.read_int64(f"-{part[1]}"))
    elif kind == "affine_negation":
        total = -_resolve(part, names)
    elif part in names:
        total = names[part]
    else:
        raise IRError(f"'{part}' is neither a dimension nor a symbol")
    for _, _, operator, operand in reversed(steps):
        total = affine.operate(operator, total, _resolve(operand, names))
    return total


def affine_map(inputs: list[Any], *results: Any) -> affine.AffineMap:
    num_dims, num_symbols, names = _names(inputs)
    return affine.AffineMap(num_dims, num_symbols, tuple([_resolve(result, names) for result in results]))


def integer_set(inputs: list[Any], *constraints: Any) -> affine.IntegerSet:
    num_dims, num_symbols, names = _names(inputs)
    differences, equalities = [], []
    for left, (relation, _), right in constraints:
        lhs, rhs = _resolve(left, names), _resolve(right, names)
        differences.append(rhs - lhs if relation == "<" else lhs - rhs)
        equalities.append(relation == "=")
    if not constraints:
        differences, equalities = [affine.constant(0)], [True]
    return affine.IntegerSet(num_dims, num_symbols, tuple(differences), tuple(equalities))


def file_location(file: str, *numbers: str | None) -> locations.Location:
    line, column, end_line, end_column = [
        None if text is None else literals.read_int64(text) for text in numbers
    ]
    assert line is not None
    end = None if end_column is None else (line if end_line is None else end_line, end_column)
    return locations.FileLocation(file, line, column or 0, end)


def typed_argument(argument: Value, type: Type, location: locations.Location | None) -> Value:
    argument.type, argument.origin = type, location
    return argument


def typed_values(values: list[Value], value_types: list[Type]) -> list[Value]:
    set_types(values, value_types)
    return values


ACTIONS: dict[str, Callable[..., Any]] = {
    "scalar_type": scalar_type,
    "shaped_type": shaped_type,
    "function_type": function_type,
    "dictionary": dictionary,
    "affine_map": affine_map,
    "integer_set": integer_set,
    "file_location": file_location,
    "typed_argument": typed_argument,
    "typed_values": typed_values,
    "integer": literals.read_int64,
    "negative_integer": lambda text: literals.read_int64(f"-{text}"),
    "string": literals.read_string,
    "complex_type": types.ComplexType,
    "tuple_type": lambda *parts: types.TupleType(parts),
    "type_attribute": TypeAttr,
    "unit": lambda: UNIT,
    "boolean": str,
    "boolean_attribute": lambda word: TRUE if word == "true" else FALSE,
    "negative_number": lambda text: f"-{text}",
    "number_attribute": literals.number_attribute,
    "string_attribute": lambda text, type: StringAttr(text, None if type is types.NoneType() else type),
    "symbol_reference": lambda root, *nested: SymbolRefAttr(root, nested),
    "array": lambda *parts: ArrayAttr(parts),
    "dynamic": lambda: "?",
    "strided_layout": strided_layout,
    "dense_array": literals.dense_array,
    # Elements are functions of their type.
    "typed_elements": lambda elements, type: elements(type),
    "dense": lambda literal: lambda type: literals.dense(literal, literals.static_type(type)),
    "sparse": lambda indices, values: (
        lambda type: literals.sparse(indices, values, literals.static_type(type))
    ),
    "dense_resource": lambda key: partial(dense_resource, key),
    "complex_literal": lambda real, imaginary: (real, imaginary),
    "literal_list": lambda *parts: list(parts),
    "unknown_location": lambda: locations.UNKNOWN_LOCATION,
    "named_location": lambda name, child: locations.NamedLocation(name, child or locations.UNKNOWN_LOCATION),
    "call_site_location": locations.CallSiteLocation,
    "fused_location": lambda metadata, *parts: locations.fuse(parts, metadata),
}
