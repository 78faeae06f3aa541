"""Coverage-guided fuzzing of bytecode: `python tests/fuzz/fuzz_bytecode.py FOLDER -max_total_time=600`.

It goes on after a failure, and leaves the shortest input of each kind in FOLDER/failures.
Further flags are libFuzzer's.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random

import atheris
from bytecode_mutants import EVERYTHING, HEADER_SIZE, check, encoded, mutate
from campaign import fuzz
from mutants import seeds

LONGEST = 8192
MAGIC = b"ML\xefR"


def make_seeds():
    return encoded(Random(0).sample(seeds(), 200)) + encoded([EVERYTHING.read_text()]) * 100


def mutate_bytes(data, max_size, seed):
    random = Random(seed)
    if random.random() < 0.3 or len(data) < 8 * HEADER_SIZE:
        data = random.choice(SEEDS)
    return (
        atheris.Mutate(data, LONGEST)[:max_size] if random.random() < 0.2 else mutate(data, random)[:max_size]
    )


if __name__ == "__main__":
    with ProcessPoolExecutor(1) as pool:  # What is imported before the fuzzer starts is not instrumented.
        SEEDS = pool.submit(make_seeds).result()
    fuzz(
        lambda data: check(MAGIC + data[HEADER_SIZE:]),
        mutate_bytes,
        ".mlirbc",
        LONGEST,
        *sys.argv[1:],
        "-len_control=0",
    )
