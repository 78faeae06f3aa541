"""The bundle of code that an install ships stands in only for the source that it was made from."""

import shutil
import subprocess
import sys
from pathlib import Path

from minimlir import bundle

SHOW = """
from minimlir import bundle
bundle.install()
from minimlir.inner import leaf
print(leaf.answer(), type(leaf.__loader__).__name__, leaf.answer.__code__.co_filename == leaf.__file__)
"""


def test_an_edited_module_is_imported_from_its_source(tmp_path):
    def run(program):
        return subprocess.check_output([sys.executable, "-BS", "-c", program], cwd=tmp_path, text=True)

    inner = tmp_path / "minimlir/inner"
    inner.mkdir(parents=True)
    shutil.copy(Path(bundle.__file__), inner.parent)
    for folder in inner, inner.parent:
        (folder / "__init__.py").touch()
    (inner / "leaf.py").write_text("def answer(): return 1")
    assert run(SHOW) == "1 SourceFileLoader True\n"
    run("from minimlir import bundle; bundle.write(compiled=[])")
    assert run(SHOW) == "1 _Importer True\n"
    (inner / "leaf.py").write_text("def answer(): return 2")
    assert run(SHOW) == "2 SourceFileLoader True\n"
