"""Searches `mlir-opt-22 --canonicalize` for faults, starting from folders of MLIR files.

Each finding is printed with the entries of docs/differences.md whose examples have all its ops. Whether it
is the same fault takes reading the two.

usage: fuzz_mlir_opt.py BUDGET SEED FOLDER ...
"""

import re
import sys
from contextlib import suppress
from pathlib import Path

from minimlir import IRError
from minimlir.fuzzing.hunt import guides_for, hunt
from minimlir.fuzzing.programs import read_programs
from minimlir.reading import read_source

COMMAND = "mlir-opt-22 --allow-unregistered-dialect --canonicalize"
DIFFERENCES = Path(__file__).parent.parent / "docs/differences.md"


def op_names(text: str) -> set[str]:
    names = set(re.findall(r"(?:= |^\s*|{ )([a-z]+\.[a-z_.]+)", text, re.MULTILINE))
    return names - {"func.func", "arith.constant"}


def main(budget: str, seed: str, *folders: str) -> None:
    programs = []
    for path in sorted(path for folder in folders for path in Path(folder).glob("*.mlir")):
        with suppress(IRError):
            programs += read_programs(read_source(str(path)))
    entries = re.findall(r"(?ms)^### ([^\n]*)\n(.*?)(?=^#)", DIFFERENCES.read_text(encoding="utf-8"))
    report = hunt(COMMAND, programs, guides_for(COMMAND), int(budget), int(seed), jobs=1)
    for finding in report.findings:
        alike = [title for title, text in entries if op_names(finding.before) <= op_names(text)]
        print(
            f"=== {finding.fault}; like: {alike}", finding.evidence, finding.before, finding.after, sep="\n"
        )
    print(f"from {len(programs)} functions, {report.summary}")


if __name__ == "__main__":
    main(*sys.argv[1:])
