"""Running atheris so that it goes on after a failure, and leaves the shortest input of each kind."""

import re
import signal
import sys
import traceback
from pathlib import Path

import atheris

SECONDS_PER_INPUT = 10


def kind_of(error):
    """The exception and the line that raised it."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    cause = re.sub(r"\W+", "-", getattr(error, "message", "")[:30])
    return f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}{cause}"


def record(error, data, path):
    if not path.exists() or len(data) < len(path.read_bytes()):
        path.write_bytes(data)
        path.with_suffix(".txt").write_text("".join(traceback.format_exception(error)), errors="replace")


def give_up(*_):
    raise TimeoutError


def fuzz(check, mutator, suffix, longest, folder, *flags):
    """`check` gets each input as bytes. The failures go to FOLDER/failures; `flags` are libFuzzer's."""
    corpus, failures = Path(folder, "corpus"), Path(folder, "failures")
    corpus.mkdir(parents=True, exist_ok=True)
    failures.mkdir(exist_ok=True)

    def run_one(data):
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_PER_INPUT)
        try:
            check(data)
        except Exception as error:
            record(error, data, failures / f"{kind_of(error)}{suffix}")
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    signal.signal(signal.SIGVTALRM, give_up)
    arguments = [sys.argv[0], str(corpus), f"-max_len={longest}", f"-artifact_prefix={failures}/"]
    atheris.Setup([*arguments, *flags], run_one, custom_mutator=mutator)
    # The package imports its modules at first use, so the hook stays in place while the fuzzer runs.
    with atheris.instrument_imports(include=["minimlir"]):
        atheris.Fuzz()
