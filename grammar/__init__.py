"""MLIR's syntax as Lark rules."""

import os

FOLDER = os.path.dirname(__file__)


def read_grammar(name: str) -> str:
    with open(os.path.join(FOLDER, f"{name}.lark"), encoding="utf-8") as file:
        return file.read()
