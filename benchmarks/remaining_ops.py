"""Counts the ops that minimlir and mlir-opt leave after `--canonicalize`.

Each file holds cases split by `// -----`. A case counts only if both tools give a result for it. Ops
are counted in the generic form, so that terminators count too, and without the modules around them.
With `--tile`, mlir-opt first tiles and vectorizes the linalg ops of each case, and only such cases count.
"""

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import minimlir
from minimlir.dialects.linalg import Structured
from minimlir.ir import UNIT, DictionaryAttr

SPLIT = "// -----\n"
OP_NAME = re.compile(r'^\s*(?:%[^=]*= )?"([\w.$-]+)"\(', re.MULTILINE)
COLUMNS = {
    "affine.min/max": ["affine.min", "affine.max"],
    "arith.cmpi": ["arith.cmpi"],
    "affine.if": ["affine.if"],
    "vector.create_mask": ["vector.create_mask"],
}
BATCH = 250
TILE = 4
MAX_LOOPS = 4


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


def schedule() -> str:
    """A transform script that tiles each marked op by `TILE` in every loop, and vectorizes it with masks."""
    steps, handle = [], "!transform.any_op"
    for loops in range(1, MAX_LOOPS + 1):
        sizes, handles = [TILE] * loops, ", ".join([handle] * (loops + 1))
        steps.append(f"""
  %ops{loops} = transform.structured.match attributes {{loops{loops}}} in %root : ({handle}) -> {handle}
  transform.foreach %ops{loops} : {handle} {{
  ^bb0(%each: {handle}):
    transform.sequence %each : {handle} failures(suppress) {{
    ^bb0(%op: {handle}):
      %r:{loops + 1} = transform.structured.tile_using_for %op tile_sizes {sizes} : ({handle}) -> ({handles})
      transform.structured.vectorize %r#0 vector_sizes {sizes} : {handle}
    }}
  }}""")
    return f"""module attributes {{transform.with_named_sequence}} {{
transform.named_sequence @__transform_main(%root: {handle} {{transform.readonly}}) {{{"".join(steps)}
  transform.yield
}}}}"""


def marked(case: str) -> str:
    """The case with the number of loops of each linalg op as an attribute; empty if it has no such op."""
    try:
        module = minimlir.parse(case)
    except minimlir.IRError:
        return ""
    ops = [op for op in module.find(Structured) if 0 < len(op.iterator_types) <= MAX_LOOPS]
    for op in ops:
        op.attributes = DictionaryAttr.of({f"loops{len(op.iterator_types)}": UNIT})
    return f"{module}\n" if ops else ""


def tiled(mlir_opt: str, cases: list[str]) -> list[str]:
    """What tiling and vectorizing make of the cases in which at least one op was vectorized."""
    inputs = [text for case in cases if "linalg." in case and (text := marked(case))]
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "schedule.mlir")
        script.write_text(schedule())
        flags = [f"--transform-preload-library=transform-library-paths={script}", "--transform-interpreter"]
        results = outputs([mlir_opt, *flags], inputs)
    transfer = "vector.transfer_write"
    return [f"{new}\n" for old, new in zip(inputs, results) if new.count(transfer) > old.count(transfer)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--mlir-opt", default="mlir-opt-22")
    parser.add_argument("--minimlir-opt", default="minimlir-opt")
    parser.add_argument("--tile", action="store_true", help="tile and vectorize the linalg ops first")
    arguments = parser.parse_args()

    cases = [case for file in arguments.files for case in file.read_text().split(SPLIT)]
    if arguments.tile:
        cases = tiled(arguments.mlir_opt, cases)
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
