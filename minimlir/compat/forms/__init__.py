"""Ops whose operands, attributes or syntax have changed, declared as they were."""

from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar

from minimlir.ir import IRError, Op, Operation, Region, registry
from minimlir.ir.fields import ResultField
from minimlir.ir.traits import Trait
from minimlir.ir.typecheck import check_types

OpT = TypeVar("OpT", bound=Operation)

DIALECTS = ("affine", "bufferization", "linalg", "memref", "scf", "std", "tensor", "vector")
"""The prefixes of the older forms; each has a module here."""

_forms: dict[str, list[type["OlderForm"]]] = {}


class OlderForm(Op):
    """Subclass it with `was="dialect.op"`. Such an op lives from its reading until its `upgrade`."""

    until: ClassVar[int]
    """The last release that wrote it."""
    today: ClassVar[str] = ""
    """What it becomes, for the warning, if that is another op or word."""
    found: ClassVar[str] = ""
    """What it is, for the warning, where its name does not tell."""
    may_be_a_slip: ClassVar[bool] = False
    """It looks like today's op with a mistake, so only a file with other signs of its age may have it."""

    def __init_subclass__(cls, was: str = "", traits: Iterable[Trait] = ()) -> None:
        super().__init_subclass__(traits=traits)
        cls.op_name = was
        if was:
            _forms.setdefault(was, []).append(cls)

    def upgrade(self) -> Operation:
        """Today's op for this one, not yet placed. Any others that it needs are passed to `put`."""
        raise NotImplementedError

    def put(self, op: OpT) -> OpT:
        return put_before(self, op)

    def as_todays(self, op_class: type[Op], **changes: Any) -> Op:
        """An op with this one's result types and its fields of the same names, but for the changes."""
        for name in self.schema().fields.keys() & op_class.schema().fields.keys() - changes.keys():
            if not isinstance(field := self.schema().fields[name], ResultField):
                value = field.get(self)
                changes[name] = value.take() if isinstance(value, Region) else value
        return op_class(**changes, to=self.result_types)

    def replace_by_upgrade(self) -> Operation:
        try:
            check_types(self, self.schema())
            new = self.put(self.upgrade())
        except IRError as error:
            raise IRError(f"'{self.name}' op {error.message}", self.location, error.notes) from None
        new.attributes = new.attributes or self.attributes
        for old, value in zip(self.results, new.results):
            if old.type is not value.type:
                cause = f"expects the result type '{value.type}', found '{old.type}'"
                raise IRError(f"'{self.name}' op {cause}", self.location)
            old.replace_uses(value)
        self.erase()
        return new


def put_before(anchor: Operation, op: OpT) -> OpT:
    """The op takes the anchor's location."""
    assert anchor.parent_block is not None
    anchor.parent_block.insert(op, anchor)
    op.origin, op.origin_offset = anchor.origin, anchor.origin_offset
    return op


def all_forms() -> list[type[OlderForm]]:
    for dialect in DIALECTS:
        registry.load_module(f"{__name__}.{dialect}")
    return [form for forms in _forms.values() for form in forms]


def forms_of(name: str) -> list[type[OlderForm]]:
    dialect = name.partition(".")[0]
    if dialect in DIALECTS:
        registry.load_module(f"{__name__}.{dialect}")
    return _forms.get(name, [])
