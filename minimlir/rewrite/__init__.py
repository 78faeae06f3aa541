"""Rules, the rewriter that they use, and the greedy driver that applies them."""

from minimlir.rewrite.rewriter import Rewriter
from minimlir.rewrite.rule import DONE, EXTRAS, Done, Folded, Outcome, Rule, fold, pattern

__all__ = ["DONE", "EXTRAS", "Done", "Folded", "Outcome", "Rewriter", "Rule", "fold", "pattern"]
