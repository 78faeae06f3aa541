"""Structured ops on tensors and memrefs."""
