"""Measure the checker on a corpus: files of cases with `// -----` between them.

verdicts: each case that `mlir-opt --canonicalize` changes is compared with that output, and counts under
          the worst verdict of its functions
rewrites: one RewriteChecker watches `canonicalize`, with the extras, over all cases

It uses only what the first release has, so the times of two commits can be compared.
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median

from remaining_ops import SPLIT, outputs

import minimlir
from minimlir.passes.canonicalize import canonicalize
from minimlir.semantics.watch import RewriteChecker

WORST_FIRST = ["differs", "not checked", "tested", "proved"]


def cases(folder: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(folder.glob("*.mlir")):
        for number, text in enumerate(path.read_text().split(SPLIT)):
            yield f"{path.stem}:{number}", text


def verdicts(found: list[tuple[str, str]], arguments: argparse.Namespace) -> None:
    texts = [text for _, text in found]
    command = [arguments.opt, "--mlir-disable-threading"]
    pairs = zip(found, outputs(command, texts), outputs([*command, *arguments.passes.split()], texts))
    changed = [(name, before, after) for (name, _), before, after in pairs if after and before != after]
    counts: Counter[str] = Counter()
    seconds = []
    for name, before, after in changed:
        start = time.process_time()
        try:
            each = minimlir.check(minimlir.parse(before), minimlir.parse(after))
        except minimlir.IRError:
            each = []
        seconds.append(time.process_time() - start)
        worst = min(each, key=lambda verdict: WORST_FIRST.index(verdict.status), default=None)
        counts[worst.status if worst else "not checked"] += 1
        if arguments.show and (not (worst and worst.passed) or seconds[-1] > 1):
            print(f"{name} ({seconds[-1]:.1f} s): {worst or 'nothing to compare'}", flush=True)
    share = (counts["proved"] + counts["tested"]) / counts.total()
    print(f"{counts.total()} changed cases: {dict(counts)}; {share:.1%} proved or tested")
    print(f"CPU time for a case: mean {sum(seconds) / len(seconds):.3f} s, median {median(seconds):.3f} s")
    if 100 * share < arguments.min:
        raise SystemExit(f"that is below the floor of {arguments.min}%")


def rewrites(found: list[tuple[str, str]], arguments: argparse.Namespace) -> None:
    checker, faults, start = RewriteChecker(), 0, time.process_time()
    for name, text in found:
        try:
            canonicalize(minimlir.parse(text), observers=[checker])
        except minimlir.RewriteError as error:
            faults += 1
            print(f"{name}: {error.message}: {error.counterexample}", flush=True)
        except minimlir.IRError:
            continue
    print(f"{checker.summary()}; {faults} faults; {time.process_time() - start:.0f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["verdicts", "rewrites"])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--sample", type=int, help="take a seeded sample of this many cases")
    parser.add_argument("--only", default="", help="a regular expression for the name of a case")
    parser.add_argument("--min", type=float, default=0, help="fail if fewer percent are proved or tested")
    parser.add_argument("--passes", default="--canonicalize")
    parser.add_argument("--opt", default="mlir-opt-22")
    parser.add_argument("--show", action="store_true", help="print each case that fails to pass, or is slow")
    arguments = parser.parse_args()
    found = [case for case in cases(arguments.corpus) if re.search(arguments.only, case[0])]
    if arguments.sample is not None and arguments.sample < len(found):
        found = Random(0).sample(found, arguments.sample)
    (verdicts if arguments.measure == "verdicts" else rewrites)(found, arguments)


if __name__ == "__main__":
    main()
