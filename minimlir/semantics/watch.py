"""The public home of the observer that checks each rewrite."""

from minimlir.semantics.checker.watch import RewriteChecker, RewriteError

__all__ = ["RewriteChecker", "RewriteError"]
