"""The predicates of type constraints as Python. A part that is other C++ is taken to hold."""

from __future__ import annotations

import re
from typing import NamedTuple

from minimlir.ir.floats import FORMATS
from minimlir.tablegen.records import Record, last_name

BUILTIN_TYPES = {
    "BaseMemRefType": "AnyMemRefType",
    "ComplexType": "ComplexType",
    "FloatType": "FloatType",
    "FunctionType": "FunctionType",
    "IndexType": "IndexType",
    "IntegerType": "IntegerType",
    "MemRefType": "MemRefType",
    "RankedTensorType": "TensorType",
    "TensorType": "AnyTensorType",
    "TupleType": "TupleType",
    "UnrankedMemRefType": "UnrankedMemRefType",
    "UnrankedTensorType": "UnrankedTensorType",
    "VectorType": "VectorType",
}
"""Our class for each of MLIR's."""

_NAMESPACES = re.compile(r"(?:::)?\b(?:mlir|llvm)::|\s")
_OF_ELEMENTS = re.compile(r"\[\]\(TypeelementType\)\{return")
_SHAPED = r"cast<(?:Shaped|Vector|RankedTensor|MemRef)Type>\(\$_self\)"
_SIGNS = {"Signless": "", "Signed": "s", "Unsigned": "u"}


class Test(NamedTuple):
    conditions: tuple[str, ...] = ()
    """Python expressions that all hold."""
    is_exact: bool = True


_UNKNOWN = Test((), False)
_IS_SHAPED = "isinstance(t, ShapedType)"
_IMPLY_SHAPED = {f"isinstance(t, {kind})" for kind in ("TensorType", "MemRefType", "VectorType")}


def _all(*conditions: str, is_exact: bool = True) -> Test:
    implied = [] if _IMPLY_SHAPED.isdisjoint(conditions) else [_IS_SHAPED]
    return Test(tuple([each for each in dict.fromkeys(conditions) if each not in implied]), is_exact)


def _any(tests: list[Test], subject: str) -> str:
    """Alternatives that only name a class become one union."""
    codes = list(dict.fromkeys([" and ".join(test.conditions) for test in tests]))
    matches = [re.fullmatch(rf"isinstance\({re.escape(subject)}, ([\w |]+)\)", code) for code in codes]
    kinds = [match[1] for match in matches if match]
    union = [f"isinstance({subject}, {' | '.join(kinds)})"] if kinds else []
    others = [f"({code})" if " and " in code else code for code, match in zip(codes, matches) if not match]
    return union[0] if not others else f"({' or '.join(union + others)})"


def without_namespaces(cpp: str) -> str:
    return _NAMESPACES.sub("", cpp)


def integer_type(width: int, sign: str = "") -> str:
    if sign:
        return f'IntegerType({width}, "{sign}")'
    return f"I{width}" if width in (1, 8, 16, 32, 64) else f"IntegerType({width})"


def float_type(name: str) -> str | None:
    """For `F32` or `BF16`."""
    found = next((each for each in FORMATS if each.lower() == name.lower()), None)
    return found and (found.upper() if found in ("f16", "f32", "f64") else f'FloatType("{found}")')


def translate(predicate: Record, declared: dict[str, str], subject: str = "t") -> Test:
    """`declared` has the plug-in's class for the C++ name of each type that it declares."""
    if predicate.is_a("CPred"):
        return _leaf(without_namespaces(predicate.text("predExpr")), declared, subject)
    children: list[Record] = predicate["children"] or []
    if predicate.is_a("Concat"):
        if not _OF_ELEMENTS.fullmatch(without_namespaces(predicate.text("prefix"))):
            return _UNKNOWN
        inner = children[0]["children"][0] if children[0].is_a("SubstLeaves") else None
        is_shaped = re.search(_SHAPED, without_namespaces(predicate.text("suffix")))
        return translate(inner, declared, f"element_type({subject})") if inner and is_shaped else _UNKNOWN
    tests = [translate(child, declared, subject) for child in children]
    is_exact = all(test.is_exact for test in tests)
    if predicate.is_a("And") or (predicate.is_a("Or") and len({test.conditions for test in tests}) == 1):
        return _all(*[each for test in tests for each in test.conditions], is_exact=is_exact)
    if predicate.is_a("Or") and tests:
        is_open = not all(test.conditions for test in tests)
        return Test((), Test() in tests) if is_open else Test((_any(tests, subject),), is_exact)
    if predicate.is_a("Neg") and is_exact and tests[0].conditions:
        return _all(f"not ({' and '.join(tests[0].conditions)})")
    return _UNKNOWN


def _leaf(cpp: str, declared: dict[str, str], t: str) -> Test:
    while cpp.startswith("(") and cpp.endswith(")"):
        cpp = cpp[1:-1]
    if cpp == "true":
        return Test()
    if found := re.fullmatch(r"isa<([\w:]+)>\(\$_self\)", cpp):
        name = found[1]
        kind = BUILTIN_TYPES.get(name) or ("::" in name and declared.get(last_name(name)))
        if name == "FloatType":  # It is an interface, which the types of a dialect may have.
            kind = "FloatType | DialectType"
        if kind:
            return _all(f"isinstance({t}, {kind})")
        exact = float_type(name.removesuffix("Type").replace("BFloat", "BF").replace("Float", "F"))
        return _all(f"{t} is {exact}") if exact else _UNKNOWN
    if found := re.fullmatch(r"\$_self\.is(Signless|Signed|Unsigned|)Integer\((\d*)\)", cpp):
        sign, width = _SIGNS.get(found[1]), found[2]
        if sign is not None and width:
            return _all(f"{t} is {integer_type(int(width), sign)}")
        if sign is None and not width:
            return _all(f"isinstance({t}, IntegerType)")
        if width:
            return _all(f"ANY_INTEGER.holds({t}) and bit_width({t}) == {width}")
        return _all(f"{found[1].upper()}_INTEGER.holds({t})")
    if (found := re.fullmatch(r"\$_self\.is(\w+)\(\)", cpp)) and (exact := float_type(found[1])):
        return _all(f"{t} is {exact}")
    if cpp in ("$_self.isIndex()", "$_self.isSignlessIntOrIndex()"):
        signless = f"SIGNLESS_INTEGER.holds({t})"
        return _all(f"{t} is INDEX" if "Signless" not in cpp else f"({t} is INDEX or {signless})")
    if t == "t" and (found := re.fullmatch(rf"{_SHAPED}\.(?:getRank\(\)(==|>=|>|<=)(\d+)|(\w+)\(\))", cpp)):
        details = {None: [f"t.rank {found[1]} {found[2]}"], "hasRank": [], "hasStaticShape": ["t.is_static"]}
        if found[3] in details:
            return _all(_IS_SHAPED, *details[found[3]])
    return _UNKNOWN
