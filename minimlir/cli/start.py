"""The entry point of `minimlir-opt`, for which imports are most of a small run."""

import gc

from minimlir import bundle


def run() -> None:
    gc.disable()
    bundle.install()
    from minimlir.cli import opt

    opt.run()
