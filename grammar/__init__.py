"""MLIR's syntax as Lark rules."""
