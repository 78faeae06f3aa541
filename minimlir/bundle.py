"""The code of the package's modules in one file, which an install ships.

A small run imports some 150 modules, and looking for each of them and its `.pyc` takes longer than the run's
own work. A module whose source has changed since the install is imported in the usual way.
"""

import _imp
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec  # `importlib` would import `warnings`.
from types import ModuleType

_ROOT = os.path.dirname(__file__)
_PATH = f"{_ROOT}/modules.{sys.implementation.cache_tag}.marshal"
_HEADER = 4


def _above_streams(descriptor: int) -> int:
    """The bundle stays open while the process runs, so it must not take the number of a closed stream."""
    if descriptor > 2:
        return descriptor
    higher = _above_streams(os.dup(descriptor))
    os.close(descriptor)
    return higher


class _Importer:
    def __init__(self) -> None:
        self.file = open(_above_streams(os.open(_PATH, os.O_RDONLY)), "rb", buffering=0)  # noqa: SIM115
        size = int.from_bytes(self.file.read(_HEADER))
        # For each module: its file, the size and hash of that, and the place and size of its code.
        self.index: dict[str, tuple[str, int, bytes, int, int]] = marshal.loads(self.file.read(size))
        self.start = _HEADER + size

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.index:
            return None
        file, size, digest, _, _ = self.index[name]
        origin = f"{_ROOT}/{file}"
        descriptor = os.open(origin, os.O_RDONLY)
        source = os.read(descriptor, size + 1)
        os.close(descriptor)
        if _imp.source_hash(0, source) != digest:
            return None
        spec = ModuleSpec(name, self, origin=origin)  # type: ignore[arg-type]
        if file.endswith("__init__.py"):
            spec.submodule_search_locations = [os.path.dirname(origin)]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file, _, _, offset, size = self.index[module.__name__]
        code = marshal.loads(os.pread(self.file.fileno(), size, self.start + offset))
        module.__file__ = f"{_ROOT}/{file}"
        _imp._fix_co_filename(code, module.__file__)  # type: ignore[attr-defined]
        exec(code, vars(module))


def install() -> None:
    """A checkout has no bundle, and neither has an install that was built by another Python."""
    if os.path.exists(_PATH) and os.name == "posix" and not sys.flags.optimize:
        sys.meta_path.insert(0, _Importer())


def write(compiled: list[str]) -> None:
    """Bundles all modules but those of the compiled core."""
    from pathlib import Path

    index, codes = {}, bytearray()
    for path in sorted(Path(_ROOT).rglob("*.py")):
        file, source = path.relative_to(_ROOT), path.read_bytes()
        name = ".".join(["minimlir", *file.with_suffix("").parts]).removesuffix(".__init__")
        if name not in compiled:
            code = marshal.dumps(compile(source, str(file), "exec", optimize=0))
            index[name] = str(file), len(source), _imp.source_hash(0, source), len(codes), len(code)
            codes += code
    header = marshal.dumps(index)
    Path(_PATH).write_bytes(len(header).to_bytes(_HEADER) + header + codes)
