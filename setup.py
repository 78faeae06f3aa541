"""What pyproject.toml cannot state: the tables of the parser and of the rules, and the compiled core.

`MINIMLIR_PURE=1` leaves the core as plain Python, as an editable install and a missing C compiler do.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor

from setuptools import Extension, find_namespace_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

FOLDERS = {"minimlir": "minimlir", "minimlir.grammar": "grammar", "minimlir.patterns": "patterns"}

HOT_CORE = {
    "ir": ["fields", "graph", "matching", "memo", "schema", "symbols", "traits", "typecheck"],
    "syntax": ["aliases", "assembly", "draft", "lexer", "lr", "numbering", "parser", "pieces", "printer"],
    "analysis": ["dominance", "effects", "flows", "liveness", "redundancy", "uses", "verifier"],
    "analysis/bounds": ["elimination", "facts", "intervals", "linear", "regions", "samples", "screening"],
    "rewrite": ["constants", "driver", "rewriter", "ruleset", "worklist"],
}
HOT_CORE["syntax"] += ["scopes", "statements", "phrases", "tables", "template", "writer"]
HOT_CORE["syntax"] += ["lines", "location_texts"]
HOT_CORE["analysis/bounds"] += ["system"]
HOT_CORE["analysis"] += ["cycles"]
HOT_CORE["dialects/affine"] = ["scope"]

WRITE_TABLES = """
import sys

import minimlir.cli.opt
from minimlir import bundle, regexes
from minimlir.compat.reader import all_rules
from minimlir.rewrite.catalog import write_index
from minimlir.syntax.tables import write_all

write_index()
write_all(all_rules())
regexes.write()
bundle.write(compiled=sys.argv[1:])
"""


class BuildWithTables(build_py):
    def run(self) -> None:
        if self.editable_mode:
            return
        shutil.rmtree(self.build_lib, ignore_errors=True)  # An older compiled core would hide the source.
        super().run()
        compiled = [extension.name for extension in self.distribution.ext_modules or []]
        subprocess.run([sys.executable, "-B", "-c", WRITE_TABLES, *compiled], cwd=self.build_lib, check=True)


class BuildOnAllCores(build_ext):
    """setuptools builds extensions side by side, but the files of the one large extension in turn."""

    def build_extensions(self) -> None:
        compile_files = self.compiler.compile
        with ThreadPoolExecutor(os.cpu_count()) as pool:

            def compile_each(sources: list[str], **options: object) -> list[str]:
                return list(pool.map(lambda source: compile_files([source], **options)[0], sources))

            self.compiler.compile, self.parallel = compile_each, True
            super().build_extensions()


def packages() -> list[str]:
    inner = {name: find_namespace_packages(at, exclude=["*__pycache__"]) for name, at in FOLDERS.items()}
    return [*inner, *[f"{name}.{each}" for name, found in inner.items() for each in found]]


def can_compile() -> bool:
    compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl").split()[0]
    return bool(shutil.which(compiler)) and os.path.exists(f"{sysconfig.get_path('include')}/Python.h")


def extensions() -> list[Extension]:
    if os.environ.get("MINIMLIR_PURE") or "bdist_wheel" not in sys.argv or not can_compile():
        return []
    from mypyc.build import mypycify

    files = [f"minimlir/{folder}/{name}.py" for folder, names in HOT_CORE.items() for name in names]
    # The build environment lacks the libraries of the modules that are not compiled.
    options = ["--follow-imports=silent", "--ignore-missing-imports", "--cache-dir=build/mypy"]
    found = mypycify(
        [*options, *files], opt_level="2", debug_level="0", multi_file=True, group_name="minimlir.core"
    )
    found[0].include_dirs.append("build/minimlir")  # mypyc looks for a dotted group's headers one folder up.
    return found


setup(
    packages=packages(),
    package_dir=FOLDERS,
    ext_modules=extensions(),
    cmdclass={"build_py": BuildWithTables, "build_ext": BuildOnAllCores},
)
