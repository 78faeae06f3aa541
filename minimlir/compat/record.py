"""The older spellings that were met in a file."""

from minimlir.ir.errors import IRError
from minimlir.ir.locations import Source

TODAY = 22


class Record:
    def __init__(self, source: Source) -> None:
        self.source = source
        # What was found and what it became, each with the offset of its first occurrence.
        self.offsets: dict[str, int] = {}
        # The newest release that has all these spellings.
        self.release = TODAY

    def note(self, found: str, today: str, until: int, offset: int) -> None:
        """`until` is the last release that wrote `found`."""
        self.offsets.setdefault(f"{found} -> {today}" if today else found, offset)
        self.release = min(self.release, until)

    def warnings(self) -> list[IRError]:
        if not self.offsets:
            return []
        listed = "; ".join(sorted(self.offsets, key=self.offsets.__getitem__))
        first = self.source.location(min(self.offsets.values()))
        return [IRError(f"upgraded older spellings to MLIR {TODAY}: {listed}", first)]
