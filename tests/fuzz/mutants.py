"""Damaged copies of the lit inputs, and what must hold for any text."""

import re
from pathlib import Path

import minimlir

LIT = Path(__file__).parents[1] / "lit"
MAX_SEED_SIZE = 1500

_TOKEN = re.compile(r'"[^"\n]*"|[%^@#!][\w.$]+|(?<=[\d?\]*])x|\d+\.\d*|\d+|[a-zA-Z_][\w.]*|->|\s+|.')
_TYPE = re.compile(r"\b(?:(?:tensor|memref|vector)<(?:[^<>]|<[^<>]*>)*>|index\b|[if]\d+\b)")
_NUMBERS = "0 1 2 3 -1 -2 64 2147483648 9223372036854775807 -9223372036854775808 99999999999999999999 ? 1.5"
_TYPES = """i0 i1 i8 i128 ui8 si32 index f16 f80 f8E4M3FN none complex<f32> tuple<> !toy.type tensor<f32>
tensor<*xf32> tensor<0xi1> tensor<?x?xindex> tensor<2x!toy.type> memref<f32> memref<*xf32> memref<?xi0>
memref<4xvector<2xf32>> vector<f32> vector<[4]xi1> vector<2x[2]xf32> vector<1xindex>"""
_OTHERS = """( ) [ ] { } < > , : = -> * + - ? " ^bb0 ^bb1 %0#1 @f unit true [] {} () "" array<i64> dense<0>
loc(unknown) loc("a":1:2) {a} strided<[]> affine_map<()->()> floordiv mod d0 s0 #toy.attribute \\ \0 é"""


def tokens(text):
    return _TOKEN.findall(text)


def seeds():
    """The inputs of the lit tests, without comments; a long one is cut into its top-level ops."""
    found = []
    for path in sorted(LIT.rglob("*.mlir")):
        for case in path.read_text(encoding="utf-8").split("// -----"):
            text = re.sub(r"(?m)^\s*//.*\n", "", case)
            aliases = "".join(re.findall(r"(?m)^[#!]\w+ = .*\n", text))
            ops = [aliases + each for each in re.findall(r'(?ms)^[a-z"][^\n]*\{$.*?^\}[^\n]*\n', text)]
            found += [text] if len(text) <= MAX_SEED_SIZE else ops
    return [text for text in found if text.strip() and len(text) <= MAX_SEED_SIZE]


def _kind(token):
    return "0" if token[0].isdigit() else "a" + "." * ("." in token) if token[0].isalpha() else token[0]


def _change_token(text, donor, random):
    parts = tokens(text)
    at = random.choice([at for at, token in enumerate(parts) if not token.isspace()])
    alike = [token for token in parts + tokens(donor) if _kind(token) == _kind(parts[at])]
    parts[at] = random.choice(alike if random.random() < 0.7 else _OTHERS.split())
    return "".join(parts)


def _change_run(text, donor, random):
    parts, others = tokens(text), tokens(donor)
    at, start, length = random.randrange(len(parts)), random.randrange(len(others)), random.randint(1, 6)
    run = parts[at : at + length]
    parts[at : at + length] = random.choice([[], [], run * 2, others[start : start + length] + run])
    return "".join(parts)


def _replace(pattern, choices, text, random):
    """At one place, or wherever the same text stands, which more often leaves a valid program."""
    matches = list(re.finditer(pattern, text))
    if not matches:
        return text
    old = random.choice(matches)
    new, everywhere = random.choice(choices(old[0])), random.random() < 0.5
    return re.sub(
        pattern, lambda m: new if m.span() == old.span() or (everywhere and m[0] == old[0]) else m[0], text
    )


def _change_number(text, donor, random):
    return _replace(r"(?<![%\w.])\d+|(?<=x)\d+|\?", lambda old: _NUMBERS.split(), text, random)


def _change_type(text, donor, random):
    return _replace(_TYPE, lambda old: _TYPES.split() + _TYPE.findall(text + donor), text, random)


def _change_list(text, donor, random):
    def variants(old):
        items = old[1:-1].split(",")
        lists = [[], items[1:], items[:-1], items[::-1], items + items[-1:]]
        return [old[0] + ",".join(each) + old[-1] for each in lists]

    return _replace(r"\([^()]*\)|\[[^][]*\]|\{[^{}\n]*\}", variants, text, random)


def _change_line(text, donor, random):
    lines = text.splitlines(keepends=True)
    at, other = random.randrange(len(lines)), random.choice(lines + donor.splitlines(keepends=True))
    lines[at] = random.choice(["", other, other + lines[at]])
    return "".join(lines)


_CHANGES = [_change_token, _change_run, _change_number, _change_type, _change_list, _change_line]


def mutate(text, donor, random):
    """`text` with a change or two, some of them taken from `donor`."""
    for _ in range(random.choice([1, 1, 2])):
        text = random.choice(_CHANGES)(text if text.strip() else donor, donor, random)
    return text


def check(text, keep_unknown_ops=False):
    """Whether `text` is accepted. A refusal has a place, and a module reads back and can be canonicalized."""
    try:
        module = minimlir.parse(text, keep_unknown_ops=keep_unknown_ops)
    except minimlir.IRError as error:
        assert error.location is not None, str(error)
        return False
    for form in [{}, {"generic": True}, {"locations": True}]:
        printed = minimlir.to_text(module, **form)
        reread = minimlir.parse(printed, keep_unknown_ops=keep_unknown_ops)
        assert minimlir.to_text(reread, **form) == printed
    minimlir.canonicalize(module)
    minimlir.verify(module)
    minimlir.parse(str(module), keep_unknown_ops=keep_unknown_ops)
    return True
