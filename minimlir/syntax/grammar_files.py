"""Where `grammar/` is installed."""

import os

from minimlir.ir.registry import load_module

FOLDER: str = load_module("minimlir.grammar").__path__[0]


def read_grammar(name: str) -> str:
    with open(os.path.join(FOLDER, f"{name}.lark"), encoding="utf-8") as file:
        return file.read()
