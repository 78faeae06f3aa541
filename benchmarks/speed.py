"""Time and memory of `--canonicalize`, beside mlir-opt and xDSL where they are installed.

An input is a file, or a generator of `inputs.py` with a number of ops, such as `chain:100000`.
A generator may come with other passes.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import inputs
from inputs import GENERATORS, PIPELINES

DEFAULT_INPUTS = ["tiles:1", "tiles:10000", "chain:10000", "chain:100000", "blocks:10000"]
DEFAULT_INPUTS += ["calls:20000", "ifs:20000", "switch:10000", "bounds:4000", "layers:1200", "weights:50000"]
DEFAULT_INPUTS += ["kernels:12000", "located:12000", "generic:12000"]
COMMANDS = {
    "minimlir": ["minimlir-opt", "--allow-unregistered-dialect", "--pass-pipeline=builtin.module({})"],
    "mlir-opt": ["mlir-opt-22", "--allow-unregistered-dialect", "--pass-pipeline=builtin.module({})"],
    "xDSL": ["xdsl-opt", "--allow-unregistered-dialect", "-p", "{}"],
}
STAGES = ["parse", "verify", "passes", "print"]


def whole_process(command: list[str], runs: int) -> str:
    """The median time and the peak memory."""
    seconds, peak = [], 0
    for _ in range(runs):
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            return "fails"
        seconds.append(time.perf_counter() - start)
        peak = usage.ru_maxrss // 1024
        if seconds[-1] > 10:
            break
    return f"{statistics.median(seconds):.3f} s, {peak} MiB"


def print_stages(file: str, pipeline: str) -> None:
    """Runs in a process of its own, so each stage includes the imports that it causes."""
    from minimlir import to_text, verify
    from minimlir.passes.base import Setting
    from minimlir.passes.pipeline import parse_pipeline
    from minimlir.syntax.parser import parse

    text = Path(file).read_text(encoding="utf-8")
    marks = [time.perf_counter()]
    module = parse(text)
    marks.append(time.perf_counter())
    for stage in (verify, lambda op: parse_pipeline(pipeline, "builtin.module").run(op, Setting()), to_text):
        stage(module)
        marks.append(time.perf_counter())
    print(*[f"{end - start:.3f}" for start, end in pairwise(marks)])


def row(name: str, scratch: Path, tools: list[str], runs: int) -> list[str]:
    generator, _, size = name.partition(":")
    file = Path(name)
    if generator in GENERATORS and size.isdigit():
        file = scratch / "input.mlir"
        # In a process of its own, as a child's peak memory includes that of its parent.
        with file.open("wb") as output:
            subprocess.check_call([sys.executable, inputs.__file__, generator, size], stdout=output)
    pipeline = PIPELINES.get(generator, "canonicalize")
    stages = subprocess.check_output(
        [sys.executable, __file__, "--stages-of", file, pipeline], text=True
    ).split()
    commands = [[*[word.format(pipeline) for word in COMMANDS[tool]], str(file)] for tool in tools]
    if generator == "located":
        for tool, command in zip(tools, commands):
            command.append("--print-debuginfo" if tool == "xDSL" else "--mlir-print-debuginfo")
    return [Path(name).name, *stages, *[whole_process(command, runs) for command in commands]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="*", default=DEFAULT_INPUTS)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--without", action="append", default=[], choices=COMMANDS)
    parser.add_argument("--stages-of", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.stages_of:
        print_stages(*arguments.stages_of)
        return
    tools = [
        tool for tool, words in COMMANDS.items() if shutil.which(words[0]) and tool not in arguments.without
    ]
    heads = ["input", *STAGES, *tools]
    print(f"| {' | '.join(heads)} |\n|{' --- |' * len(heads)}")
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.inputs:
            print(f"| {' | '.join(row(name, Path(scratch), tools, arguments.runs))} |", flush=True)


if __name__ == "__main__":
    main()
