"""Forgetting where ops and block arguments came from."""

from minimlir.ir.graph import Operation
from minimlir.ir.limits import deep_recursion
from minimlir.ir.locations import UNKNOWN_LOCATION
from minimlir.passes.base import Setting


def run(root: Operation, setting: Setting) -> None:
    with deep_recursion:
        ops = root.walk()
    for op in ops:
        op.location = UNKNOWN_LOCATION
        for region in op.regions:
            for block in region.blocks:
                for argument in block.arguments:
                    argument.origin = UNKNOWN_LOCATION
