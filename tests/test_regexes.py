"""A regular expression that an install ships is the one that `re` would compile."""

import re

from minimlir import regexes


def test_a_shipped_pattern_equals_the_compiled_one(tmp_path, monkeypatch):
    wanted = [(r"(%\w++) = (?:x|(y))", re.ASCII), (r"[^\n]*+é(?=\s)", 0)]
    monkeypatch.setattr(regexes, "_PATH", str(tmp_path / "regexes.marshal"))
    monkeypatch.setattr(regexes, "_asked_for", [])
    compiled = [regexes.regex(*each) for each in wanted]
    regexes.write()
    monkeypatch.setattr(regexes, "_shipped", regexes._read_shipped())
    shipped = [regexes.regex(*each) for each in wanted]
    assert shipped == compiled and shipped[0] is not compiled[0]
    assert shipped[0].match("%a = y").groups() == ("%a", "y")
