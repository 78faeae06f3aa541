"""Questions about IR that change nothing: validity, dominance, effects and bounds."""

from minimlir.analysis.dominance import Dominance
from minimlir.analysis.effects import effects_of, is_pure, is_removable, own_effects
from minimlir.analysis.flows import Flow, carries_values, flows_of, sources_in
from minimlir.analysis.operand_types import is_valid_with
from minimlir.analysis.uses import uses_inside, uses_within

__all__ = [
    "Dominance",
    "Flow",
    "carries_values",
    "effects_of",
    "flows_of",
    "is_pure",
    "is_removable",
    "is_valid_with",
    "own_effects",
    "sources_in",
    "uses_inside",
    "uses_within",
]
