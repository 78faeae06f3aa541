"""A file gives the same result however it was saved, or an error that names the cause."""

import os
import re
import subprocess
import sys

import pytest

import minimlir

CLEAN = """// größe
func.func @"größe [red]"(%v: vector<4xf32>) -> f32 attributes {my.note = "naïve"} {
  // The sum.
  %0 = vector.reduction <add>, %v : vector<4xf32> into f32
  return %0 : f32
}
"""
PRINTED = r"""module {
  func.func @"gr\C3\B6\C3\9Fe [red]"(%arg0: vector<4xf32>) -> f32 attributes {my.note = "na\C3\AFve"} {
    %0 = vector.reduction <add>, %arg0 : vector<4xf32> into f32
    return %0 : f32
  }
}
"""
TOKEN = r'//.*|@?"[^"]*"|vector<4x|->|%?[\w.]+|\S'
SAVED = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "byte-order mark": "\ufeff" + CLEAN,
    "tabs": CLEAN.replace("  ", "\t").replace(" : ", "\t:\t"),
    "no last newline": CLEAN.rstrip(),
    "a line for each token": "\n".join(re.findall(TOKEN, CLEAN)),
    "a comment after each token": " // x\n".join(re.findall(TOKEN, CLEAN)),
}


def saved(tmp_path, data):
    path = tmp_path / "größe (copy 2).mlir"
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("way", SAVED)
def test_the_result_is_that_of_the_clean_file(tmp_path, way):
    assert str(minimlir.parse_file(saved(tmp_path, SAVED[way].encode()))) == PRINTED


def test_an_empty_file_is_an_empty_module(tmp_path):
    assert str(minimlir.parse_file(saved(tmp_path, b""))) == "module {\n}\n"


def test_the_locale_does_not_matter(tmp_path):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [
        sys.executable,
        "-c",
        "from minimlir.cli.opt import run; run()",
        saved(tmp_path, CLEAN.encode()),
    ]
    assert subprocess.check_output(command, env=ascii_only, text=True) == PRINTED + "\n"


def test_opaque_text_loses_its_carriage_returns():
    text = "toy.a [1,\n  2]\ntoy.b\n"
    clean, windows = [
        minimlir.parse(each, keep_unknown_ops=True) for each in (text, text.replace("\n", "\r\n"))
    ]
    assert str(windows) == str(clean)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CLEAN.encode("utf-16"), ":1:1: error: this is UTF-16"),
        ("module {}".encode("utf-16-le"), ":1:1: error: this is UTF-16"),
        ("module {}".encode("utf-16-be"), ":1:1: error: this is UTF-16"),
        (b"ML\xefR\x0dMLIR22\0", ":0:0: error: the bytecode is damaged or cut short"),
        (("\n" + CLEAN).encode("latin-1"), ":2:6: error: the input is not UTF-8 text: it has the byte 0xF6"),
    ],
)
def test_other_bytes_are_named(tmp_path, data, message):
    with pytest.raises(minimlir.IRError, match=message):
        minimlir.parse_file(saved(tmp_path, data))
