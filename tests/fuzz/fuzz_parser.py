"""Coverage-guided fuzzing: `python tests/fuzz/fuzz_parser.py FOLDER -max_total_time=600`.

It goes on after a failure, and leaves the shortest input of each kind in FOLDER/failures.
Further flags are libFuzzer's.
"""

import sys
from random import Random

import atheris
from campaign import fuzz
from mutants import MAX_SEED_SIZE, check, mutate, seeds

SEEDS = seeds()


def mutate_tokens(data, max_size, seed):
    random = Random(seed)
    if random.random() < 0.1:
        return atheris.Mutate(data, max_size)
    # Seeds come in here, as running them all ahead of the first mutant would take minutes.
    text = random.choice(SEEDS) if random.random() < 0.5 else data.decode(errors="replace")
    return mutate(text, random.choice(SEEDS), random).encode()[:max_size]


def check_text(data):
    text = data.decode(errors="replace")
    return check(text) or check(text, keep_unknown_ops=True)


if __name__ == "__main__":
    fuzz(check_text, mutate_tokens, ".mlir", 2 * MAX_SEED_SIZE, *sys.argv[1:])
