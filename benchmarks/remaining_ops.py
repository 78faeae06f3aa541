"""Counts the ops that minimlir and mlir-opt leave after `--canonicalize`.

Each file holds cases split by `// -----`. A case counts only if both tools give a result for it. Ops
are counted in the generic form, so that terminators count too, and without the modules around them.
"""

import argparse
import re
import subprocess
from collections import Counter
from pathlib import Path

SPLIT = "// -----\n"
OP_NAME = re.compile(r'^\s*(?:%[^=]*= )?"([\w.$-]+)"\(', re.MULTILINE)
COLUMNS = {
    "affine.min/max": ["affine.min", "affine.max"],
    "arith.cmpi": ["arith.cmpi"],
    "affine.if": ["affine.if"],
    "vector.create_mask": ["vector.create_mask"],
}
BATCH = 250


def outputs(command: list[str], cases: list[str]) -> list[str]:
    """The result of each case; it is empty for one that the tool refuses, or crashes on."""
    flags = ["--split-input-file", "--allow-unregistered-dialect", "--mlir-print-op-generic"]
    if len(cases) <= BATCH:
        done = subprocess.run([*command, *flags], input=SPLIT.join(cases), capture_output=True, text=True)
        texts = done.stdout.split(SPLIT)
        if done.returncode in (0, 1) and len(texts) == len(cases):
            return [text.strip() for text in texts]
    half = len(cases) // 2
    return outputs(command, cases[:half]) + outputs(command, cases[half:]) if half else [""]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--mlir-opt", default="mlir-opt-22")
    parser.add_argument("--minimlir-opt", default="minimlir-opt")
    arguments = parser.parse_args()

    cases = [case for file in arguments.files for case in file.read_text().split(SPLIT)]
    commands = {
        "input": [arguments.mlir_opt],
        "mlir-opt": [arguments.mlir_opt, "--canonicalize"],
        "minimlir": [arguments.minimlir_opt, "--canonicalize"],
    }
    by_case = [
        texts for texts in zip(*[outputs(command, cases) for command in commands.values()]) if all(texts)
    ]
    print(f"{len(by_case)} of {len(cases)} cases\n")
    print(f"| | {' | '.join(COLUMNS)} | all ops |\n|{' --- |' * (len(COLUMNS) + 2)}")
    for label, texts in zip(commands, zip(*by_case)):
        names = Counter(name for text in texts for name in OP_NAME.findall(text) if name != "builtin.module")
        counts = [sum(names[name] for name in column) for column in COLUMNS.values()]
        print(f"| {label} | {' | '.join(f'{count:,}' for count in [*counts, names.total()])} |")


if __name__ == "__main__":
    main()
