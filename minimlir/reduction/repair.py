"""Making a module valid again after some of its types or numbers were changed."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any, Final

from minimlir.analysis.verifier import verify
from minimlir.dialects import arith, tensor, vector
from minimlir.dialects.func import Func
from minimlir.dialects.vector.shapes import part_type
from minimlir.ir import Attribute, IRError, Op, Operation, Type, Value, VectorType, element_type
from minimlir.ir.fields import MANY
from minimlir.ir.graph import allocate, initialize
from minimlir.ir.typecheck import check_types, signature
from minimlir.reduction.boundary import Boundary
from minimlir.reduction.guesses import Guess, guesses
from minimlir.reduction.substitution import converted, values_in

_PASSES: Final = 4
_GUESSES: Final = 80


class _Sketch:
    """A copy of one op with operands of its own, on which a guess can be tried."""

    def __init__(self, op: Op, originals: Mapping[Value, Value] | None = None) -> None:
        self.op: Any = allocate(op.info)
        operands = [Value(value.type) for value in op.operands]
        initialize(self.op, op.info, operands, op.segments, op.properties, op.result_types, ())
        self.op.regions, self.op.attributes = op.regions, op.attributes
        self.copies = dict(zip([*op.operands, *op.results], [*operands, *self.op.results]))
        pairs = zip([*operands, *self.op.results], [*op.operands, *op.results])
        self.originals = {new: old if originals is None else originals.get(old, old) for new, old in pairs}

    def changed(self, guess: Guess) -> _Sketch:
        twin = _Sketch(self.op, self.originals)
        for key, content in guess.items():
            if isinstance(key, Value):
                twin.copies[key].type = content
            else:
                setattr(twin.op, key, [twin.copies.get(item, item) for item in content])
        return twin

    def settle(self) -> bool:
        """Gives the fields the types that the declaration derives, and tells whether the op is valid."""
        op, schema = self.op, self.op.schema()
        try:
            for field in schema.operands:
                if field.derive is not None and (values := field.values(op)):
                    _assign(values, field.derive(op))
            if schema.results and all(field.derive for field in schema.results):
                self._derive_results()
        except Exception:  # A derivation may assume anything that the verifier has not yet checked.
            return False
        return _is_valid(op)

    def _derive_results(self) -> None:
        op, results = self.op, self.op.results
        op.results = ()  # As in the constructor.
        types: list[Type] = []
        for field in op.schema().results:
            derived = field.derive(op)
            types += derived if field.arity == MANY else field.listed(derived)
        op.results = results
        _assign(list(results), types)


def _assign(values: list[Value], types: Any) -> None:
    for value, type in zip(values, [types] * len(values) if isinstance(types, Type) else types):
        value.type = type


def _is_valid(op: Op) -> bool:
    try:
        check_types(op, op.schema())
        op.verify()
        _require_coherent(op)
    except Exception:
        return False
    return True


def _require_coherent(op: Op) -> None:
    """Some verifiers, as in MLIR, accept types that give the op no meaning. No rule need expect them."""
    if isinstance(op, tensor.Pad) and op.source.type.element is not op.result.type.element:
        raise IRError("the padding changes the element type")
    if isinstance(op, vector.Scatter) and op.result_types not in ([], [op.base.type]):
        raise IRError("the result is no copy of the base")
    if isinstance(op, vector.Insert) and op.value.type is not part_type(op.dest.type, len(op.position)):
        raise IRError("a scalar stands for a vector of one element, or the other way round")
    types = [value.type for value in (*op.operands, *op.results)]
    has_sizes = op.info.is_constant or not {"sizes", "bounds"}.isdisjoint(op.schema().fields)
    if not has_sizes and any(isinstance(type, VectorType) and type.is_scalable for type in types):
        scaled = _Sketch(op).op
        for value in (*scaled.operands, *scaled.results):
            if isinstance(type := value.type, VectorType):
                value.type = type.with_shape([size * 7 if flag else size for size, flag in type.axes])
        scaled.verify()


def has_implicit_body(op: Operation) -> bool:
    """Whether its custom form leaves its region out, which then follows from the rest of the op."""
    syntax = getattr(op, "syntax", None)
    is_completed = bool(op.regions) and isinstance(op, Op) and "complete" in op.schema().overrides
    return is_completed and syntax is not None and not re.search("body|region|branches", syntax)


class Repair:
    """Made before the change. Changes of type flow to the users of a value, and back to its producer."""

    def __init__(self, module: Operation) -> None:
        self.module = module
        self.boundary = Boundary(module)
        self.was = {value: value.type for value in values_in(module)}
        self.valid = set(map(signature, module.walk()))
        self.pinned: set[Value] = set()
        """The values whose types are the point of the change."""
        self.kept: set[tuple[Operation, str]] = set()
        """The same for fields."""
        self._is_settled = True

    def finish(self) -> bool:
        """Whether the module is valid now."""
        try:
            for _ in range(_PASSES):
                self._is_settled = True
                self._mend(self.module)
                if self._is_settled:
                    break
            self.boundary.restate_types()
            verify(self.module)
        except Exception:  # A verifier may trip over what no parser would build.
            return False
        return True

    def constant(self, attribute: Attribute, near: Operation) -> Value:
        """A new constant, at the start of the function."""
        while (outer := near.parent_op) is not None and not outer.info.is_isolated:
            near = outer
        assert near.parent_region is not None
        op, entry = arith.Constant(attribute), near.parent_region.entry
        entry.insert(op, entry.first_op)
        return op.result

    def argument(self, type: Type, near: Operation) -> Value:
        return self.boundary.stand_in(Value(type), near)

    def _mend(self, op: Operation) -> None:
        is_implicit = has_implicit_body(op)
        if op.regions and not is_implicit:
            self._mend_regions(op)
        if not isinstance(op, Op) or signature(op) in self.valid:
            return
        if isinstance(op, arith.Constant) and op.results[0] in self.was:
            op.value = converted(op.value, op.result.type)
        sketch = _Sketch(op)
        self._adopt(op, self._valid_sketch(op, sketch))
        self.valid.add(signature(op))
        if is_implicit:
            for region in op.regions:
                region.blocks = []
            op.complete()
        elif op.regions:
            self._mend_regions(op)

    def _valid_sketch(self, op: Op, sketch: _Sketch) -> _Sketch:
        def is_mended(tried: _Sketch) -> bool:
            pairs = tried.originals.items()
            return tried.settle() and all(new.type is old.type for new, old in pairs if old in self.pinned)

        if is_mended(tried := sketch.changed({})):
            return tried
        originals = sketch.originals
        was = {new: self.was[old] for new, old in originals.items() if self._has_changed(old)}
        free = [
            each for each in (*sketch.op.results, *sketch.op.operands) if originals[each] not in self.pinned
        ]
        free.sort(key=lambda value: value in was)
        for guess in islice(guesses(sketch.op, was, free), _GUESSES):
            if any((op, key) in self.kept for key in guess):
                continue
            if is_mended(tried := sketch.changed(guess)):
                return tried
            if (
                isinstance(next(iter(guess), None), str)
                and (tried := self._with_result(tried))
                and is_mended(tried)
            ):
                return tried
        raise IRError("no guess makes it valid")

    def _with_result(self, sketch: _Sketch) -> _Sketch:
        """After a list has changed, the type of the result may have to follow."""
        return sketch.changed(next(guesses(sketch.op, {}, sketch.op.results), {}))

    def _has_changed(self, value: Value) -> bool:
        return self.was.get(value, value.type) is not value.type

    def _adopt(self, op: Op, sketch: _Sketch) -> None:
        for result, wanted in zip(op.results, sketch.op.results):
            result.type = wanted.type
        given = {wanted: self._operand_for(op, wanted, sketch.originals) for wanted in sketch.op.operands}
        op.splice_operands(0, len(op.operands), [given[wanted] for wanted in sketch.op.operands])
        op.segments, op.properties = sketch.op.segments, sketch.op.properties

    def _operand_for(self, op: Operation, wanted: Value, originals: Mapping[Value, Value]) -> Value:
        value = originals.get(wanted, wanted)
        return (
            self.argument(wanted.type, op) if value.parent_block is None else self._as(value, wanted.type, op)
        )

    def _as(self, value: Value, type: Type, user: Operation) -> Value:
        """The value with this type if that can be had, or else another one."""
        if value.type is type:
            return value
        if value.constant is not None and not (
            value.has_one_use and isinstance(value.producer, arith.Constant)
        ):
            try:
                return self.constant(converted(value.constant, type), user)
            except IRError:
                return self.argument(type, user)
        is_argument = value.owner is not None and value.owner.parent_op in self.boundary.free
        if value in self.pinned or self._has_changed(value) or not (is_argument or value.producer):
            return self.argument(type, user)
        self.was.setdefault(value, value.type)
        value.type, self._is_settled = type, False
        self.pinned.add(value)
        return value

    def _mend_regions(self, op: Operation) -> None:
        """Arguments follow the operands, and results follow what is yielded, where they did before."""
        for region in op.regions:
            if not isinstance(op, Func):
                for argument, operand in zip(region.arguments[::-1], op.operands[::-1]):
                    argument.type = self._following(argument, operand)
            for block in region.blocks:
                for inner in block.ops:
                    self._mend(inner)
                last = block.last_op
                if last is not None and last.info.is_terminator and not last.successors:
                    self._mend_yield(op, last)

    def _mend_yield(self, op: Operation, terminator: Operation) -> None:
        for result, use in zip(op.results[::-1], terminator.operand_uses[::-1]):
            if self._has_changed(result):
                use.set(self._as(use.value, self._following(use.value, result), terminator))
            elif self._has_changed(use.value) and self.was.get(result) is self.was[use.value]:
                result.type, self._is_settled = use.value.type, False
                self.pinned.add(result)

    def _following(self, value: Value[Type], leader: Value[Type]) -> Type:
        old, leading = self.was.get(value, value.type), self.was.get(leader)
        if leading is None or leading is leader.type:
            return value.type
        if old is leading:
            return leader.type
        return element_type(leader.type) if old is element_type(leading) else value.type
