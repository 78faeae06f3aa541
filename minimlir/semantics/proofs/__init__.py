"""Proofs with z3, for code whose shapes and trip counts are fixed and which uses no memory."""
