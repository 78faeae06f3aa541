"""Affine expressions, maps and integer sets."""

from minimlir.ir.affine.expr import (
    AddExpr,
    AffineExpr,
    BinaryExpr,
    CeilDivExpr,
    ConstantExpr,
    DimExpr,
    FloorDivExpr,
    ModExpr,
    MulExpr,
    SymbolExpr,
    as_expr,
    combine,
    constant,
    dim,
    operate,
    split_factor,
    symbol,
    wrap64,
)
from minimlir.ir.affine.flatten import coefficients, simplify
from minimlir.ir.affine.maps import AffineMap, IntegerSet
from minimlir.ir.affine.strides import linear_strides

__all__ = [
    "AddExpr",
    "AffineExpr",
    "AffineMap",
    "BinaryExpr",
    "CeilDivExpr",
    "ConstantExpr",
    "DimExpr",
    "FloorDivExpr",
    "IntegerSet",
    "ModExpr",
    "MulExpr",
    "SymbolExpr",
    "as_expr",
    "coefficients",
    "combine",
    "constant",
    "dim",
    "linear_strides",
    "operate",
    "simplify",
    "split_factor",
    "symbol",
    "wrap64",
]
