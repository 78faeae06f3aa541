"""Older forms of bufferization ops."""
