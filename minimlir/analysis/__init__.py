"""Questions about IR that change nothing: validity, dominance, effects and bounds."""

from minimlir.analysis.dominance import Dominance

__all__ = ["Dominance"]
