"""Time and memory of `--canonicalize`, beside mlir-opt and xDSL where they are installed.

An input is a file, or a generator of `inputs.py` with a number of ops, such as `chain:100000`.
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

from inputs import GENERATORS

DEFAULT_INPUTS = ["tiles:1", "tiles:10000", "chain:10000", "chain:100000", "blocks:10000"]
COMMANDS = {
    "minimlir": ["minimlir-opt", "--allow-unregistered-dialect", "--canonicalize"],
    "mlir-opt": ["mlir-opt-22", "--allow-unregistered-dialect", "--canonicalize"],
    "xDSL": ["xdsl-opt", "--allow-unregistered-dialect", "-p", "canonicalize"],
}
STAGES = ["parse", "verify", "canonicalize", "print"]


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


def print_stages(file: str) -> None:
    """Runs in a process of its own, so each stage includes the imports that it causes."""
    from minimlir import canonicalize, to_text, verify
    from minimlir.syntax.parser import parse

    text = Path(file).read_text(encoding="utf-8")
    marks = [time.perf_counter()]
    module = parse(text)
    marks.append(time.perf_counter())
    for stage in (verify, canonicalize, to_text):
        stage(module)
        marks.append(time.perf_counter())
    print(*[f"{end - start:.3f}" for start, end in pairwise(marks)])


def row(name: str, scratch: Path, tools: list[str], runs: int) -> list[str]:
    generator, _, size = name.partition(":")
    file = Path(name)
    if generator in GENERATORS and size.isdigit():
        file = scratch / "input.mlir"
        file.write_text(GENERATORS[generator](int(size)), encoding="utf-8")
    stages = subprocess.check_output([sys.executable, __file__, "--stages-of", file], text=True).split()
    return [Path(name).name, *stages, *[whole_process([*COMMANDS[tool], str(file)], runs) for tool in tools]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="*", default=DEFAULT_INPUTS)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--without", action="append", default=[], choices=COMMANDS)
    parser.add_argument("--stages-of", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.stages_of:
        print_stages(arguments.stages_of)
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
