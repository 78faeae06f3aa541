"""Turning the TableGen records of a dialect into a plug-in."""

from minimlir.tablegen.plugin import Imported, import_dialect
from minimlir.tablegen.records import read_records

__all__ = ["Imported", "import_dialect", "read_records"]
