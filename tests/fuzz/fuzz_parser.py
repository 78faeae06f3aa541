"""Coverage-guided fuzzing: `python tests/fuzz/fuzz_parser.py FOLDER -max_total_time=600`.

It goes on after a failure, and leaves the shortest input of each kind in FOLDER/failures.
Further flags are libFuzzer's.
"""

import re
import signal
import sys
import traceback
from pathlib import Path
from random import Random

import atheris
from mutants import MAX_SEED_SIZE, check, mutate, seeds

SECONDS_PER_INPUT = 10
SEEDS = seeds()


def mutate_tokens(data, max_size, seed):
    random = Random(seed)
    if random.random() < 0.1:
        return atheris.Mutate(data, max_size)
    # Seeds come in here, as running them all ahead of the first mutant would take minutes.
    text = random.choice(SEEDS) if random.random() < 0.5 else data.decode(errors="replace")
    return mutate(text, random.choice(SEEDS), random).encode()[:max_size]


def kind_of(error):
    """The exception and the line that raised it."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    cause = re.sub(r"\W+", "-", getattr(error, "message", "")[:30])
    return f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}{cause}"


def record(error, text, failures):
    path = failures / f"{kind_of(error)}.mlir"
    if not path.exists() or len(text) < len(path.read_bytes()):
        path.write_text(text, encoding="utf-8")
        path.with_suffix(".txt").write_text("".join(traceback.format_exception(error)), errors="replace")


def give_up(*_):
    raise TimeoutError


def run_one(data, failures):
    text = data.decode(errors="replace")
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_PER_INPUT)
    try:
        check(text) or check(text, keep_unknown_ops=True)
    except Exception as error:
        record(error, text, failures)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def main(folder, *flags):
    corpus, failures = Path(folder, "corpus"), Path(folder, "failures")
    corpus.mkdir(parents=True, exist_ok=True)
    failures.mkdir(exist_ok=True)
    signal.signal(signal.SIGVTALRM, give_up)
    arguments = [sys.argv[0], str(corpus), f"-max_len={2 * MAX_SEED_SIZE}", f"-artifact_prefix={failures}/"]
    atheris.Setup([*arguments, *flags], lambda data: run_one(data, failures), custom_mutator=mutate_tokens)
    # The package imports its modules at first use, so the hook stays in place while the fuzzer runs.
    with atheris.instrument_imports(include=["minimlir"]):
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
