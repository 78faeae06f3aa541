"""Keeping the ops of unknown dialects as the text that they were written in."""
