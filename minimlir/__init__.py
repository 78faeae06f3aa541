"""MLIR's canonicalizer as a Python package.

    module = minimlir.parse(text)
    minimlir.canonicalize(module)
    print(module)

Each name is imported when it is first used, so that a command loads only what it needs.
"""

import os

# In a checkout, `grammar/` and `patterns/` lie beside this folder; an install puts them inside it.
if not os.path.isdir(os.path.join(__path__[0], "grammar")):
    __path__.append(os.path.dirname(__path__[0]))

TYPE_CHECKING = False
if TYPE_CHECKING:
    from minimlir.analysis.graphs import to_networkx
    from minimlir.analysis.verifier import verify
    from minimlir.api import canonicalize, parse, parse_file, run_pipeline
    from minimlir.bytecode.writer import to_bytecode
    from minimlir.checking.programs import check
    from minimlir.dialects.builtin import Module
    from minimlir.fuzzing.findings import FuzzError
    from minimlir.fuzzing.library import fuzz
    from minimlir.ir.errors import IRError
    from minimlir.passes.base import PipelineError
    from minimlir.rewrite.report import Report
    from minimlir.rewrite.rewriter import Rewriter
    from minimlir.rewrite.rule import fold, pattern
    from minimlir.semantics.checker.watch import RewriteError
    from minimlir.semantics.interpreter.host import run
    from minimlir.syntax.fragments import parse_attribute, parse_type
    from minimlir.syntax.printer import to_text

__version__ = "0.1.0"

__all__ = [
    "FuzzError",
    "IRError",
    "Module",
    "PipelineError",
    "Report",
    "RewriteError",
    "Rewriter",
    "canonicalize",
    "check",
    "fold",
    "fuzz",
    "parse",
    "parse_attribute",
    "parse_file",
    "parse_type",
    "pattern",
    "run",
    "run_pipeline",
    "to_bytecode",
    "to_networkx",
    "to_text",
    "verify",
]

_HOMES = {
    "FuzzError": "fuzzing.findings",
    "IRError": "ir.errors",
    "Module": "dialects.builtin",
    "PipelineError": "passes.base",
    "Report": "rewrite.report",
    "RewriteError": "semantics.checker.watch",
    "Rewriter": "rewrite.rewriter",
    "check": "checking.programs",
    "fold": "rewrite.rule",
    "fuzz": "fuzzing.library",
    "parse_attribute": "syntax.fragments",
    "parse_type": "syntax.fragments",
    "pattern": "rewrite.rule",
    "to_bytecode": "bytecode.writer",
    "run": "semantics.interpreter.host",
    "to_networkx": "analysis.graphs",
    "to_text": "syntax.printer",
    "verify": "analysis.verifier",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'minimlir' has no attribute '{name}'")
        value = globals()[name] = getattr(
            __import__(f"minimlir.{_HOMES.get(name, 'api')}", fromlist=[name]), name
        )
        return value

    def __dir__():
        return [*__all__, "__version__"]
