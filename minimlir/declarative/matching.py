"""Finding the parts of the IR that the handles of a pattern stand for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

from minimlir.declarative.natives import entities, native
from minimlir.dialects import pdl
from minimlir.dialects.pdl.handles import PATTERN, lies_in
from minimlir.dialects.pdl.types import RangeType
from minimlir.ir import Attribute, DictionaryAttr, IRError, Operation, Value
from minimlir.ir.schema import Schema

Bindings = dict[Value, Any]
"""For each handle: an op, a value, a type, an attribute, or a tuple of those."""


def tops(pattern: pdl.Pattern) -> list[pdl.Operation]:
    """The ops of the match whose results no other one uses."""
    used = {source for op in pattern.matched_ops for source in sources(op)}
    return [op for op in pattern.matched_ops if op not in used]


def sources(op: pdl.Operation) -> list[pdl.Operation]:
    parts = [each.producer for each in op.inputs]
    parents = [part.parent.producer for part in parts if isinstance(part, pdl.Result | pdl.Results)]
    return [parent for parent in parents if isinstance(parent, pdl.Operation)]


def root_of(pattern: pdl.Pattern) -> pdl.Operation:
    given = pattern.rewrite.root
    return given.producer if given and isinstance(given.producer, pdl.Operation) else tops(pattern)[-1]


def attribute_of(op: Operation, key: str) -> Attribute | None:
    """A property counts as an attribute, as it does in MLIR."""
    if isinstance(op.info, Schema) and key in op.info.property_by_key:
        field = op.info.property_by_key[key]
        found: Attribute | None = None if field.get(op) is None else field.codec.encode(field.get(op))
        return found
    stated = op.properties[0] if op.properties and not op.info.is_registered else None
    inherent = stated.get(key) if isinstance(stated, DictionaryAttr) else None
    return op.attributes.get(key) if inherent is None else inherent


def results_of(op: Operation, part: pdl.Result | pdl.Results) -> Value | tuple[Value, ...] | None:
    if part.index is None:
        return op.results
    if isinstance(part, pdl.Result):
        return op.results[part.index] if 0 <= part.index < len(op.results) else None
    found: Value | tuple[Value, ...] | None = _group(op.results, _result_sizes(op), part.index, part.result)
    return found


def _result_sizes(op: Operation) -> list[int] | None:
    return [len(field.values(op)) for field in op.info.results] if isinstance(op.info, Schema) else None


def _group(items: Sequence[Any], sizes: Sequence[int] | None, index: int, handle: Value) -> Any:
    """An op that is not declared has no groups, so each is taken to reach to the end."""
    spans = list(pairwise(accumulate(sizes, initial=0))) if sizes is not None else None
    if not 0 <= index < (len(items) + 1 if spans is None else len(spans)):
        return None
    group = tuple(items[index:] if spans is None else items[slice(*spans[index])])
    return group if isinstance(handle.type, RangeType) else group[0] if len(group) == 1 else None


class Matcher:
    def __init__(self, pattern: pdl.Pattern) -> None:
        self.root = root_of(pattern)
        self.others = self._in_search_order(pattern)
        self.constraints = [op for op in pattern.body.entry.ops if isinstance(op, pdl.ApplyNativeConstraint)]
        self.constants = {
            op.results[0]: value for op in pattern.body.entry.ops if (value := constant_of(op)) is not None
        }
        self.failed: Operation | None = None
        """The innermost op of the pattern that the last attempt did not satisfy."""

    def _in_search_order(self, pattern: pdl.Pattern) -> list[tuple[pdl.Operation, Value]]:
        """Each op that does not lie below the root, with an operand among whose users it is found."""
        known, order = _below(self.root), []
        while waiting := [op for op in pattern.matched_ops if op not in known]:
            links = [(op, each) for op in waiting for each in op.inputs if _owner(each) in known]
            if not links:
                raise IRError("this op shares no value with the rest of its pattern", waiting[0].location)
            order.append(links[0])
            known |= _below(links[0][0])
        return order

    def match(self, op: Operation) -> Bindings | None:
        self.failed, bound = None, dict(self.constants)
        return next(self._complete(bound, 0), None) if self._bind(self.root.result, op, bound) else None

    def _complete(self, bound: Bindings, done: int) -> Iterator[Bindings]:
        if done == len(self.others):
            if all(self._holds(each, bound) for each in self.constraints):
                yield bound
            return
        wanted, link = self.others[done]
        self.failed, shared = wanted, entity(link, bound)
        values = shared if isinstance(shared, tuple) else [shared] if shared else []
        for user in dict.fromkeys([user for value in values for user in value.users]):
            if self._bind(wanted.result, user, trial := dict(bound)):
                yield from self._complete(trial, done + 1)

    def _holds(self, call: pdl.ApplyNativeConstraint, bound: Bindings) -> bool:
        self.failed, arguments = call, [entity(each, bound) for each in call.arguments]
        if any(each is None for each in arguments):
            return False
        answer = native(call)(*arguments)
        holds = answer is not None and answer is not False if call.results else bool(answer)
        if not holds or call.is_negated:
            return holds != call.is_negated
        return all(
            bound.setdefault(at, each) == each for at, each in zip(call.results, entities(call, answer))
        )

    def _bind(self, handle: Value, found: Any, bound: Bindings) -> bool:
        if handle in bound:
            fits: bool = bound[handle] == found
        else:
            bound[handle] = found
            fits = found is not None and self._fits(handle.producer, found, bound)
        if not fits and self.failed is None:
            self.failed = handle.producer
        return fits

    def _fits(self, wanted: Operation | None, found: Any, bound: Bindings) -> bool:
        match wanted:
            case pdl.Operand(value_type=Value() as type) | pdl.Attribute(value_type=Value() as type):
                return self._bind(type, getattr(found, "type", None), bound)
            case pdl.Operands(value_type=Value() as types):
                return self._bind(types, tuple([value.type for value in found]), bound)
            case pdl.Result() | pdl.Results():
                values = found if isinstance(found, tuple) else [found]
                producer: Any = values[0].producer if values else None
                return self._bind(wanted.parent, producer, bound) and results_of(producer, wanted) == found
            case pdl.Operation():
                sizes = found.segments if isinstance(found.info, Schema) else None
                return (
                    wanted.wanted_name in (None, found.name)
                    and self._bind_list(wanted.inputs, found.operands, sizes, bound)
                    and self._bind_list(wanted.types, found.result_types, _result_sizes(found), bound)
                    and all(
                        self._bind(handle, attribute_of(found, key), bound)
                        for key, handle in wanted.named_attributes.items()
                    )
                )
        return True

    def _bind_list(
        self, handles: Sequence[Value], items: Sequence[Any], sizes: Sequence[int] | None, bound: Bindings
    ) -> bool:
        """One range takes all. Else handles go by position up to the first range, and then by group."""
        ranges = [at for at, handle in enumerate(handles) if isinstance(handle.type, RangeType)]
        if len(handles) == len(ranges) == 1:
            return self._bind(handles[0], tuple(items), bound)
        if len(items) < len(handles) - len(ranges) or (not ranges and len(items) > len(handles)):
            return False
        first = min(ranges, default=len(handles))
        if sizes is not None and len(sizes) != len(handles):
            sizes = None
        return all(
            self._bind(handle, items[at] if at < first else _group(items, sizes, at, handle), bound)
            for at, handle in enumerate(handles)
        )


def constant_of(op: Operation) -> Any:
    """The type, types or attribute that this op of a pattern spells out."""
    if isinstance(op, pdl.Attribute):
        return op.value
    return op.constant if isinstance(op, pdl.Type | pdl.Types) else None


def entity(handle: Value, bound: Bindings) -> Any:
    """The results of an op need not be operands in the match, so they are looked up when they are used."""
    if handle not in bound and isinstance(part := handle.producer, pdl.Result | pdl.Results):
        return results_of(bound[part.parent], part)
    return bound.get(handle)


def _owner(handle: Value) -> Operation | None:
    part = handle.producer
    return part.parent.producer if isinstance(part, pdl.Result | pdl.Results) else part


def _below(op: pdl.Operation) -> set[Operation | None]:
    """The ops of the pattern that are bound once this one is."""
    found: set[Operation | None] = {op}
    waiting = [op]
    while waiting:
        owners = {_owner(each) for each in waiting.pop().inputs} - found
        found |= owners
        waiting += [each for each in owners if isinstance(each, pdl.Operation) and lies_in(each, PATTERN)]
    return found
