"""Programs that a pattern matches, made from the pattern alone."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, count
from typing import Any, NamedTuple

from minimlir.declarative.matching import Bindings, constant_of, entity, sources, tops
from minimlir.declarative.rewriting import create
from minimlir.dialects import arith, func, pdl
from minimlir.dialects.builtin import Module
from minimlir.dialects.pdl.types import RangeType
from minimlir.ir import Attribute, Block, FunctionType, IRError, Region, Type, Value
from minimlir.ir.codecs import BOOL, Choice, Flags, Keyword, Numbered
from minimlir.ir.elements import filled_attribute
from minimlir.ir.fields import ONE, REQUIRED, PropertyField
from minimlir.ir.registry import find_op
from minimlir.ir.schema import Schema
from minimlir.ir.types import bit_width

Slot = tuple[Any, Any]
"""Something that the pattern leaves open: a handle or an op of it, and a position or a key."""
Choices = Mapping[Slot, Any]

_MOST_FLAGS = 3


class NoInstances(Exception):
    """Why none can be made."""


class Open(Exception):
    """Building has come to a slot for which nothing is chosen. Without `options`, it takes a type."""

    def __init__(self, slot: Slot, options: Sequence[Attribute | None] = ()) -> None:
        self.slot, self.options = slot, options


class Instance(NamedTuple):
    module: Module
    function: func.Func
    bound: Bindings
    constants: dict[Value, Attribute]
    """The handles of the constants that the pattern leaves open, each with its value here."""
    is_typical: bool
    """Whether it is one of a finite set that stands for all that the pattern matches."""


class _Builder:
    def __init__(self, pattern: pdl.Pattern, choices: Choices, numbers: Iterator[int]) -> None:
        self.choices, self.numbers = choices, numbers
        self.bound: Bindings = {
            op.results[0]: value for op in pattern.body.entry.ops if (value := constant_of(op)) is not None
        }
        self.block, self.kept, self.is_typical = Block(), _kept(pattern), True
        self.constants: dict[Value, Attribute] = {}

    def choose(self, owner: object, key: object, options: Sequence[Attribute | None] = ()) -> Any:
        if (owner, key) not in self.choices:
            raise Open((owner, key), options)
        return self.choices[owner, key]

    def types(self, handle: Value | None, owner: object, length: int) -> tuple[Type, ...]:
        if handle is None or handle not in self.bound:
            chosen = tuple([self.choose(handle or owner, at) for at in range(length)])
            if handle is None:
                return chosen
            self.bound[handle] = chosen if isinstance(handle.type, RangeType) else chosen[0]
        return _listed(self.bound[handle])

    def values(self, handle: Value, length: int) -> tuple[Value, ...]:
        if handle not in self.bound and isinstance(part := handle.producer, pdl.Operand | pdl.Operands):
            made = tuple(map(self.block.add_argument, self.types(part.value_type, handle, length)))
            self.bound[handle] = made if isinstance(part, pdl.Operands) else made[0]
        if (found := entity(handle, self.bound)) is None:
            raise NoInstances("an operand comes from a native constraint, or from a result that is not there")
        return _listed(found)

    def add(self, wanted: pdl.Operation) -> None:
        schema = _schema(wanted)
        self.is_typical &= all(field.arity == ONE for field in [*schema.operands, *schema.results])
        lengths = _lengths(wanted.inputs, [field.arity for field in schema.operands])
        groups = list(map(self.values, wanted.inputs, lengths))
        if len(groups) == 1:
            groups = [(value,) for value in groups[0]]
        lengths = _lengths(wanted.types, [field.arity for field in schema.results])
        is_derived = schema.op_class is not arith.Constant and all(field.derive for field in schema.results)
        types = None
        if not is_derived:
            types = [t for each, n in zip(wanted.types, lengths) for t in self.types(each, each, n)]
        op = create(schema.name, groups, self.attributes(wanted, schema, types or ()), types)
        self.block.append(op)
        self.bound[wanted.result], rest = op, op.result_types
        for handle, length in zip(wanted.types, lengths):
            own, rest = tuple(rest[:length]), rest[length:]
            if (
                _listed(self.bound.setdefault(handle, own if isinstance(handle.type, RangeType) else own[0]))
                != own
            ):
                raise IRError("its result types are not those of the pattern")

    def attributes(
        self, wanted: pdl.Operation, schema: Schema, types: Sequence[Type]
    ) -> dict[str, Attribute]:
        found, named = {}, wanted.named_attributes
        for key in {**named, **schema.property_by_key}:
            handle, field = named.get(key), schema.property_by_key.get(key)
            if handle in self.bound:
                value = self.bound[handle]
            elif schema.op_class is arith.Constant and key == "value" and types:
                if not bit_width(types[0]):
                    raise IRError("there is no such constant")
                value = self.constants[handle or wanted.result] = filled_attribute(
                    next(self.numbers), types[0]
                )
            elif field is not None and handle is None and not self._matters(wanted, field):
                continue
            else:
                value = self.choose(wanted, key, self._options(schema, field, key))
            if handle is not None:
                self.bound[handle] = value
                if isinstance(handle.producer, pdl.Attribute) and (type := handle.producer.value_type):
                    self.bound.setdefault(type, getattr(value, "type", None))
            if value is not None:
                found[key] = value
        return found

    def _matters(self, wanted: pdl.Operation, field: PropertyField) -> bool:
        """A flag only gives the first program more freedom, unless the op that has it lives on."""
        return not isinstance(field.codec, Flags) or field.default is REQUIRED or wanted in self.kept

    def _options(self, schema: Schema, field: PropertyField | None, key: str) -> list[Attribute | None]:
        codec, default = (field.codec, field.default) if field else (None, REQUIRED)
        values: list[Any]
        if isinstance(codec, Flags):
            sizes = range(len(codec.words) + 1) if len(codec.words) <= _MOST_FLAGS else (0, len(codec.words))
            values = [frozenset(words) for size in sizes for words in combinations(codec.words, size)]
            self.is_typical &= len(codec.words) <= _MOST_FLAGS
        elif isinstance(codec, Numbered | Choice):
            values = list(codec.numbers if isinstance(codec, Numbered) else codec.words)
        elif isinstance(codec, Keyword) or codec is BOOL:
            values = [False, True]
        elif default is not REQUIRED:
            values, self.is_typical = [], False
        else:
            raise NoInstances(f"the pattern leaves the attribute '{key}' of '{schema.name}' open")
        encoded = [codec.encode(value) for value in values] if codec else []
        return [*encoded, *[None] * (default is None or not encoded)]


def build(pattern: pdl.Pattern, choices: Choices, numbers: Sequence[int] = ()) -> Instance:
    """A function of the matched ops. Raises `Open`, or `IRError` if the choices make no valid op.

    `numbers` are the values or bits of the open constants; further ones count up from 2.
    """
    builder = _Builder(pattern, choices, (number for part in (numbers, count(2)) for number in part))
    for wanted in pattern.matched_ops:
        builder.add(wanted)
    replaced = [op.target for op in pattern.rewrite.find(pdl.Replace) if op.target in builder.bound]
    observed = dict.fromkeys([*[top.result for top in tops(pattern)], *replaced])
    results = [value for handle in observed for value in builder.bound[handle].results]
    builder.block.append(func.Return(results))
    signature = FunctionType(tuple(builder.block.argument_types), tuple([value.type for value in results]))
    function = func.Func("instance", signature, Region([builder.block]))
    module = Module(Region([Block()]))
    module.body.entry.append(function)
    return Instance(module, function, builder.bound, builder.constants, builder.is_typical)


def completions(pattern: pdl.Pattern, types: Sequence[Type], most_tries: int) -> Iterator[Choices]:
    """Each way to fill the open slots, with these types, that gives valid ops."""
    waiting: list[Choices] = [{}]
    for _ in range(most_tries):
        if not waiting:
            return
        choices = waiting.pop()
        try:
            build(pattern, choices)
        except Open as stop:
            waiting += [{**choices, stop.slot: each} for each in reversed(stop.options or types)]
        except IRError:
            continue
        else:
            yield choices
    raise NoInstances("the pattern leaves too many types and attributes open")


def _schema(wanted: pdl.Operation) -> Schema:
    kind = find_op(wanted.wanted_name or "")
    if kind is None:
        raise NoInstances(
            f"nothing is known of '{wanted.wanted_name}'" if wanted.wanted_name else "it matches any op"
        )
    if kind.schema().regions or kind.schema().is_terminator:
        raise NoInstances(f"'{wanted.wanted_name}' has regions or is a terminator")
    return kind.schema()


def _lengths(handles: Sequence[Value], arities: Sequence[int]) -> list[int]:
    """A range alone stands for one value of each field that needs one."""
    if len(handles) == 1 and isinstance(handles[0].type, RangeType):
        return [arities.count(ONE)]
    return [1] * len(handles)


def _kept(pattern: pdl.Pattern) -> set[pdl.Operation]:
    """The matched ops whose results the rewrite uses, and those below them."""
    parts = [value.producer for op in pattern.rewrite.body.walk() for value in op.operands]
    parts = [part.parent.producer for part in parts if isinstance(part, pdl.Result | pdl.Results)]
    parts += [op.replacement.producer for op in pattern.rewrite.find(pdl.Replace) if op.replacement]
    kept = {part for part in parts if isinstance(part, pdl.Operation)}
    for op in reversed(pattern.matched_ops):
        kept.update(sources(op) if op in kept else ())
    return kept


def _listed(found: Any) -> tuple[Any, ...]:
    return found if isinstance(found, tuple) else (found,)
