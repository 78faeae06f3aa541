"""Types, attributes, the SSA graph, and the means to declare an op."""

from minimlir.ir.affine import AffineExpr, AffineMap, IntegerSet
from minimlir.ir.attributes import FALSE, NO_ATTRIBUTES, POISON, TRUE, UNIT, ArrayAttr, DialectAttr, DictionaryAttr, FloatAttr, IntegerAttr, StringAttr, SymbolRefAttr, TypeAttr, UnitAttr
from minimlir.ir.constraints import Constraint, element_of, same_as, shaped_like
from minimlir.ir.declare import Index, Mixed, OptionalResult, Result, Results, mixed, operand, prop, region
from minimlir.ir.elements import DenseArrayAttr, DenseAttr, ElementsAttr
from minimlir.ir.errors import IRError
from minimlir.ir.fields import dynamic_parts, static_parts
from minimlir.ir.graph import Block, Operation, Region, Use, Value
from minimlir.ir.interned import Attribute, Type
from minimlir.ir.layouts import Size, StridedLayout
from minimlir.ir.locations import Location
from minimlir.ir.matching import constant_int, constant_ints, is_poison, same_index, splat_float, splat_int, splat_scalar
from minimlir.ir.op import Op
from minimlir.ir.types import F16, F32, F64, I1, I8, I16, I32, I64, INDEX, AnyMemRefType, AnyTensorType, ComplexType, DialectType, FloatType, FunctionType, IndexType, IntegerType, MemRefType, ShapedType, TensorType, TupleType, UnrankedMemRefType, UnrankedTensorType, VectorType, bit_width, element_type

__all__ = ["AffineExpr", "AffineMap", "IntegerSet", "FALSE", "NO_ATTRIBUTES", "POISON", "TRUE", "UNIT", "ArrayAttr", "DialectAttr", "DictionaryAttr", "FloatAttr", "IntegerAttr", "StringAttr", "SymbolRefAttr", "TypeAttr", "UnitAttr", "Constraint", "element_of", "same_as", "shaped_like", "Index", "Mixed", "OptionalResult", "Result", "Results", "mixed", "operand", "prop", "region", "DenseArrayAttr", "DenseAttr", "ElementsAttr", "IRError", "dynamic_parts", "static_parts", "Block", "Operation", "Region", "Use", "Value", "Attribute", "Type", "Size", "StridedLayout", "Location", "constant_int", "constant_ints", "is_poison", "same_index", "splat_float", "splat_int", "splat_scalar", "Op", "F16", "F32", "F64", "I1", "I8", "I16", "I32", "I64", "INDEX", "AnyMemRefType", "AnyTensorType", "ComplexType", "DialectType", "FloatType", "FunctionType", "IndexType", "IntegerType", "MemRefType", "ShapedType", "TensorType", "TupleType", "UnrankedMemRefType", "UnrankedTensorType", "VectorType", "bit_width", "element_type"]
