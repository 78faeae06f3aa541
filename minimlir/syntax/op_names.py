"""Which op a name in the text stands for, or why there is none."""

from __future__ import annotations

from minimlir.ir import registry
from minimlir.ir.errors import IRError
from minimlir.ir.schema import Schema
from minimlir.ir.traits import OpInfo


def custom_op_info(name: str, default_dialect: str = "") -> Schema:
    """The ops of `func`, `builtin` and the default dialect may go without their prefix."""
    prefixes = [default_dialect, "builtin", "func"] if default_dialect else ["builtin", "func"]
    candidates = [name] if "." in name else [f"{prefix}.{name}" for prefix in prefixes]
    for candidate in candidates:
        found = registry.find_op(candidate)
        if found is not None and (name != "func" or candidate != "func.func"):
            return found.schema()
    dialect = name.partition(".")[0]
    if "." in name and registry.may_be_unknown(name):
        unknown = f"is in the custom syntax of the unknown dialect '{dialect}'"
        cause = (
            f"is not among the ops of the plug-in for '{dialect}'"
            if registry.is_dialect(dialect)
            else unknown
        )
        raise IRError(
            f"'{name}' {cause}"
            "; pass --keep-unknown-ops to keep such ops as they are, or make a plug-in for --load-plugin"
            f" from the dialect's .td files with minimlir-import-dialect{_hint(name)}"
        )
    raise IRError(f"there is no op '{name}'{_hint(name)}")


def generic_op_info(name: str, allow_unregistered: bool) -> OpInfo:
    found = registry.find_op(name)
    if found is not None:
        return found.schema()
    if not name or "\0" in name or ("." in name and not registry.may_be_unknown(name)):
        raise IRError(f"there is no op '{name}'{_hint(name)}")
    if not allow_unregistered:
        raise IRError(
            f"the dialect of '{name}' is unknown; pass --allow-unregistered-dialect to keep such ops"
        )
    return registry.unknown_op_info(name)


def _hint(name: str) -> str:
    from difflib import get_close_matches

    known = list(registry.all_ops())
    dialect, _, rest = name.rpartition(".")
    is_foreign = bool(dialect) and not registry.is_dialect(dialect)
    nearest = [] if dialect else [each for each in known if each.partition(".")[2] == rest]
    nearest = nearest or get_close_matches(name, known, 1, 0.85 if is_foreign else 0.6)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""
