"""Observers that tell what the driver did, and why."""

from minimlir.rewrite.tracing.explain import Explainer, Rewrite
from minimlir.rewrite.tracing.why_not import Attempt, WhyNot, WhyNotHere

__all__ = ["Attempt", "Explainer", "Rewrite", "WhyNot", "WhyNotHere"]
