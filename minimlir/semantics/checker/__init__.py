"""Judging whether one program may stand in for another: inputs, refinement and verdicts."""
