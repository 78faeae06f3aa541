"""MLIR's bytecode: `reader` turns bytes into IR, and `writer` turns IR into bytes."""
