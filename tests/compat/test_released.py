"""The files in `released/` were printed and pickled by release 0.1, which knew no gpu, complex or pdl."""

import pickle
import re
from collections import Counter
from pathlib import Path

import pytest

import minimlir
from minimlir.dialects import gpu

FOLDER = Path(__file__).parent / "released"
NAMES = sorted(path.stem for path in FOLDER.glob("*.pickle"))


def words(text):
    """Without the names of values, and the punctuation in which two forms of an op differ."""
    return Counter(re.findall(r"[A-Za-z_][\w.]*", re.sub(r"%\w+", "", text)))


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_whole(name):
    text = (FOLDER / f"{name}.mlir").read_text()
    stored = pickle.loads((FOLDER / f"{name}.pickle").read_bytes())
    for module in stored, minimlir.parse(text, keep_unknown_ops=True), pickle.loads(pickle.dumps(stored)):
        assert words(text).keys() <= words(str(module)).keys()
        assert bool(module.warnings) == (name not in ("valid", "foreign-kernel"))


def test_valid_ops_become_ours_even_after_a_file_that_was_kept_as_text():
    assert not pickle.loads((FOLDER / "invalid.pickle").read_bytes()).find(gpu.LaunchFunc)
    assert pickle.loads((FOLDER / "valid.pickle").read_bytes()).find(gpu.LaunchFunc)


def test_only_the_dialect_at_fault_stays_text():
    module = minimlir.parse("%0 = gpu.thread_id x\ncomplex.later %0", keep_unknown_ops=True)
    assert module.find(gpu.ThreadId)
    assert "kept the ops of complex as text" in module.warnings[0].message


def test_an_attribute_from_before_its_dialect_survives_a_pass():
    text = """func.func @f() attributes {gpu.known_block_size = 4} {
      %unused = arith.constant 1 : i32
      return
    }"""
    module = minimlir.parse(text, keep_unknown_ops=True)
    minimlir.run_pipeline(module, "builtin.module(func.func(canonicalize))")
    minimlir.verify(module.clone())
    assert "gpu.known_block_size = 4 : i64" in str(module) and "arith.constant" not in str(module)
    with pytest.raises(minimlir.IRError, match="three sizes"):
        minimlir.parse(text)
