"""The names that values and blocks are printed with."""

from __future__ import annotations

from minimlir.ir.graph import Block, Operation, Region, Value
from minimlir.ir.schema import Schema
from minimlir.ir.traits import OpInfo
from minimlir.syntax.printing_flags import PrintingFlags


class Numbering:
    """A region goes on from the counters that its whole parent region ended with, so siblings share numbers.

    With unique ids every number is used once. So it is in the generic form, where no op picks names.
    """

    def __init__(self, root: Operation, flags: PrintingFlags) -> None:
        self.is_generic = flags.generic
        self.has_unique_ids = flags.generic or flags.unique_ids
        self.names_from_locations = flags.names_from_locations
        self.numbers_ops = flags.value_users
        # How comments refer to the ops without results.
        self.op_ids: dict[Operation, str] = {}
        self.values: dict[Value, str] = {}
        self.blocks: dict[Block, int] = {}
        # The text in front of the `=` of an op with several results.
        self.groups: dict[Operation, str] = {}
        self.next_value = self.next_argument = self.next_conflict = 0
        self.taken: dict[str, None] = {}
        self.declared_hints: dict[OpInfo, list[str] | None] = {}
        self._name_results(root)
        if not root.results and not self.has_unique_ids:
            self.next_value = 0  # As in mlir-opt, the id of the root does not count.
        self._name_regions(list(root.regions))

    def _name_regions(self, regions: list[Region]) -> None:
        start = self.next_value, self.next_argument, self.next_conflict
        taken_outside = len(self.taken)
        for region in regions[::-1]:
            nested = self._name_region(region)
            if nested:
                self._name_regions(nested)
            if not self.has_unique_ids:
                self.next_value, self.next_argument, self.next_conflict = start
            while len(self.taken) > taken_outside:
                self.taken.popitem()

    def _name_region(self, region: Region) -> list[Region]:
        parent = region.parent_op
        info = None if parent is None or self.is_generic else parent.info
        if isinstance(info, Schema) and "argument_names" in info.overrides:
            for argument, hint in zip(region.arguments, info.op_class.argument_names(parent, region)):
                self.values[argument] = self._name(argument, hint)
        nested: list[Region] = []
        for number, block in enumerate(region.blocks):
            self.blocks[block] = number
            for argument in block.arguments:
                if number > 0:
                    self.values[argument] = self._name(argument, "")
                elif argument not in self.values:
                    self.values[argument] = self._name(argument, f"arg{self.next_argument}")
                    self.next_argument += 1
            for op in block.ops:
                if op.results or self.numbers_ops:
                    self._name_results(op)
                for inner in op.regions:
                    if inner.blocks:
                        nested.append(inner)
        return nested

    def _name_results(self, op: Operation) -> None:
        results = op.results
        if not results:
            if self.numbers_ops:
                self.op_ids[op] = self._number()
            return
        hints = self.declared_hints.get(op.info)
        if hints is None:
            hints = self._hints(op)
        if len(results) == 1:
            self.values[results[0]] = self._name(results[0], hints[0] if hints else "")
            return
        names = {
            index: self._name(results[index], hint)
            for index, hint in enumerate(hints[: len(results)])
            if hint
        }
        if 0 not in names:
            names = {0: self._name(results[0], "")} | names
        groups: list[str] = []
        for first, end in zip(names, [*list(names)[1:], len(results)]):
            name = names[first]
            groups.append(name if end - first == 1 else f"{name}:{end - first}")
            for index in range(first, end):
                self.values[results[index]] = name if end - first == 1 else f"{name}#{index - first}"
        self.groups[op] = ", ".join(groups)

    def _hints(self, op: Operation) -> list[str]:
        info = op.info
        if info not in self.declared_hints:
            self.declared_hints[info] = [] if self.is_generic else _declared_hints(info)
        hints = self.declared_hints[info]
        if hints is not None:
            return hints
        assert isinstance(info, Schema)
        if "result_names" in info.overrides:
            return list(info.op_class.result_names(op))
        return [
            field.hint if at == 0 else "" for field in info.results for at in range(len(field.values(op)))
        ]

    def _name(self, value: Value, hint: str) -> str:
        if self.names_from_locations:
            from minimlir.syntax.reading_aids import name_in

            found = name_in(value.location)
            hint = hint if found is None else found
        return self._unique(hint) if hint else self._number()

    def _number(self) -> str:
        self.next_value += 1
        return f"%{self.next_value - 1}"

    def _unique(self, hint: str) -> str:
        name = hint
        while name in self.taken:
            name = f"{hint}_{self.next_conflict}"
            self.next_conflict += 1
        self.taken[name] = None
        return f"%{name}"


def _declared_hints(info: OpInfo) -> list[str] | None:
    """`None` if the names depend on the op."""
    if not isinstance(info, Schema):
        return []
    hints = [field.hint for field in info.results]
    if "result_names" in info.overrides or (any(hints) and info.results[0].groups):
        return None
    return hints
