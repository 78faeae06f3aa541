"""The fields of one kind of op, and building such an op from them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from minimlir.ir.fields import (
    MANY,
    ONE,
    REQUIRED,
    Field,
    MixedField,
    OperandField,
    PropertyField,
    RegionField,
    ResultField,
    SuccessorField,
    ValueField,
    dynamic_parts,
    hashable,
    static_parts,
)
from minimlir.ir.graph import Block, Operation, Region, Value, initialize
from minimlir.ir.traits import OpInfo, Trait


class Schema(OpInfo):
    def __init__(self, name: str, op_class: Any, traits: Iterable[Trait]) -> None:
        super().__init__(name, op_class, traits)
        self.fields: dict[str, Field] = {}
        self.operands: list[OperandField] = []
        self.results: list[ResultField] = []
        # The operands, and then the results.
        self.value_fields: list[ValueField] = []
        self.properties: list[PropertyField] = []
        self.regions: list[RegionField] = []
        self.successors: list[SuccessorField] = []
        self.property_by_key: dict[str, PropertyField] = {}
        # The fields that the constructor takes by position.
        self.positional: list[str] = []
        # The generic form lists `operandSegmentSizes`.
        self.has_segment_sizes = False
        # Which hooks of `Op` the class overrides.
        self.overrides: frozenset[str] = frozenset()
        # The parsed syntax string, once text has been read or written.
        self.template: Any = None

    def construct(self, op: Operation, positional: tuple[Any, ...], named: dict[str, Any]) -> None:
        if len(positional) > len(self.positional):
            raise TypeError(f"{self.name} takes at most {len(self.positional)} fields by position")
        given = named.pop("to", None)
        for name in named:
            if name not in self.fields:
                raise TypeError(f"{self.name} has no field '{name}'")
        for position, value in enumerate(positional):
            named[self.positional[position]] = value
        if given is None:
            self.assemble(op, named, [])
            op.results = tuple(
                [Value(type, op, index) for index, type in enumerate(self.derived_result_types(op))]
            )
        else:
            self.assemble(op, named, list(given) if isinstance(given, (list, tuple)) else [given])

    def assemble(self, op: Operation, given: dict[str, Any], result_types: list[Any]) -> None:
        operands: list[Value] = []
        segments: list[int] = []
        for operand in self.operands:
            value = self._lookup(operand, given)
            if isinstance(operand, MixedField):
                given[operand.static.name] = static_parts(value)
                values = dynamic_parts(value)
            else:
                values = operand.listed(value)
            operands.extend(values)
            segments.append(len(values))
        properties = tuple([hashable(self._lookup(field, given)) for field in self.properties])
        regions: list[Region] = []
        for region in self.regions:
            if region.name in given:
                regions.extend(region.listed(given[region.name]))
            elif region.arity == ONE:
                regions.append(Region())
        initialize(op, self, operands, tuple(segments), properties, result_types, tuple(regions))
        if self.successors:
            blocks: list[Block] = []
            for successor in self.successors:
                blocks.extend(successor.listed(self._lookup(successor, given)))
            op.set_successors(blocks)

    def take_fields(self, op: Operation, given: dict[str, Any]) -> dict[str, Any]:
        """Completes the arguments of a constructor from `op`, whose regions are left empty."""
        for name, field in self.fields.items():
            if isinstance(field, ResultField):
                if field.derive is None and "to" not in given:
                    given["to"] = op.result_types
            elif name in given:
                continue
            elif isinstance(field, RegionField):
                regions = [region.take() for region in field.listed(field.get(op))]
                given[name] = regions if field.arity == MANY else regions[0]
            else:
                given[name] = field.get(op)
        return given

    def _lookup(self, field: Field, given: dict[str, Any]) -> Any:
        value = given.get(field.name, field.default)
        if value is REQUIRED:
            raise TypeError(f"{self.name} needs its field '{field.name}'")
        return value

    def derived_result_types(self, op: Operation) -> list[Any]:
        types: list[Any] = []
        for field in self.results:
            if field.derive is not None:
                derived = field.derive(op)
                types.extend(derived if field.arity == MANY else field.listed(derived))
            elif field.arity == ONE:
                raise TypeError(f"{self.name} needs the type of its result: pass to=...")
        return types
