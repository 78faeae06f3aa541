"""The log that MLIR's `--mlir-print-ir-after-all` and its kin write."""

import re
import subprocess
from collections.abc import Sequence
from typing import Final, NamedTuple

from minimlir.ir import IRError
from minimlir.ir.locations import Source

# The generic form can be read whatever dialects and syntax the tool has.
DUMP_FLAGS: Final = (
    "--mlir-print-ir-before-all",
    "--mlir-print-ir-after-all",
    "--mlir-print-ir-module-scope",
    "--mlir-disable-threading",
    "--mlir-print-op-generic",
)
_HEADER: Final = re.compile(
    r"^(?:// -----//|(?:// )?\*\*\*) IR Dump (Before|After) (.*?)( \('[^'\n]*' operation[^\n]*\))?"
    r" (?://----- //|\*\*\*)[ \t]*$\n?",
    re.MULTILINE,
)
_RESOURCES: Final = re.compile(r"\n*^\{-#$.*?^#-\}$\n?", re.MULTILINE | re.DOTALL)


class Dump(NamedTuple):
    is_after: bool
    title: str
    """The pass, as the log names it: `CSE (cse)`."""
    has_module_scope: bool
    source: Source

    @property
    def has_failed(self) -> bool:
        return bool(re.search(r" Failed\b", self.title))


def is_log(text: str) -> bool:
    return _HEADER.search(text) is not None


def read_log(text: str, file: str) -> tuple[list[Dump], str]:
    """The dumps, and all else: diagnostics, and the output if that went to the same file."""
    first, *parts = _HEADER.split(text)
    dumps, rest, line = [], [first], first.count("\n") + 2
    for moment, title, scope, body in zip(*[iter(parts)] * 4):
        end = _end_of_ir(body)
        dumps.append(Dump(moment == "After", title, bool(scope), Source(body[:end], file, line)))
        rest.append(body[end:].strip("\n"))
        line += body.count("\n") + 1
    return dumps, "\n".join(filter(None, rest))


def _end_of_ir(body: str) -> int:
    """A dump is its aliases, one op, the aliases of its locations, and its resources."""
    end, is_open, is_done = 0, False, False
    for line in body.splitlines(keepends=True):
        is_alias = line.startswith("#loc") if is_done else line.startswith(("#", "!")) or line.isspace()
        if is_done and not is_alias:
            break
        end += len(line)
        if line.startswith("}") if is_open else not is_alias:
            is_open = line.rstrip().endswith("{")
            is_done = not is_open
    resources = _RESOURCES.match(body, end)
    return end if resources is None else resources.end()


def run_with_dumps(command: Sequence[str]) -> tuple[str, int]:
    """The standard error and the status of a user's `*-opt` command, run with the flags for dumps."""
    given = {word.lstrip("-").partition("=")[0] for word in command}
    flags = [flag for flag in DUMP_FLAGS if flag.lstrip("-") not in given]
    try:
        done = subprocess.run([*command, *flags], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    except OSError as error:
        raise IRError(f"cannot run '{command[0]}': {error.strerror}") from None
    return done.stderr.decode(errors="replace"), done.returncode
