"""The base class of every declared op."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

from minimlir.ir.declare import add_fields, mixed, operand, prop, region
from minimlir.ir.dialect import declare
from minimlir.ir.fields import ONE
from minimlir.ir.graph import Operation, Region, Value
from minimlir.ir.insertion import inserters
from minimlir.ir.interned import Type
from minimlir.ir.schema import Schema
from minimlir.ir.traits import AttrSizedOperandSegments, SameVariadicOperandSize, Trait

_HOOKS = (
    "argument_names",
    "complete",
    "effects",
    "finish_reading",
    "forwarded",
    "result_names",
    "split_operands",
    "verify",
    "verify_in_context",
)


if TYPE_CHECKING:

    @dataclass_transform(eq_default=False, field_specifiers=(operand, mixed, prop, region))
    class _Declarable(Operation):
        """Type checkers derive the constructor of each subclass from its fields."""

else:
    _Declarable = Operation  # Each further base makes every op class slower to create.


class _Signature:
    """The fields of an op class as its parameters, unless it has a constructor of its own."""

    def __get__(self, op: object, op_class: type[Op]) -> object:
        from minimlir.ir.signatures import signature_of

        is_derived = op_class.op_name and op_class.__init__ is Op.__init__
        return signature_of(op_class.schema()) if is_derived else None


class Op(_Declarable):
    """Subclass it with `name="dialect.op"`; a subclass without a name is a family of ops.

    The constructor takes the fields in order, and `to=` for result types that do not follow from them.
    """

    if TYPE_CHECKING:
        to: Type | Sequence[Type] | None = prop(default=None, kw_only=True)

    syntax: ClassVar[str | None] = None
    """The custom form; without one the op is read and printed in the generic form only."""
    grammar: ClassVar[str] = ""
    """Lark rules for the clauses of `syntax` that are not in `grammar/`."""
    parents: ClassVar[tuple[str, ...]] = ()
    """If any are named, the op must lie directly in one of these."""
    default_dialect: ClassVar[str] = ""
    """The ops of this dialect drop their prefix directly inside this op."""

    op_name: ClassVar[str] = ""
    op_traits: ClassVar[frozenset[Trait]] = frozenset()
    _body: ClassVar[dict[str, Any]]
    _schema: ClassVar[Schema | None] = None

    def __init_subclass__(cls, name: str = "", traits: Iterable[Trait] = ()) -> None:
        cls._body, cls._schema, cls.op_name = dict(vars(cls)), None, name
        cls.op_traits = frozenset(traits).union(*[getattr(base, "op_traits", ()) for base in cls.__bases__])
        if name:
            declare("op", name, cls)

    if not TYPE_CHECKING:

        def __init__(self, *fields, **named):
            (self._schema or self.schema()).construct(self, fields, named)
            if (insert := inserters.get()[0]) is not None:
                insert(self)

        __signature__ = _Signature()

    @classmethod
    def schema(cls) -> Schema:
        """Made at first use, so that importing a dialect is cheap."""
        if cls._schema is None:
            schema = Schema(cls.op_name, cls, cls.op_traits)
            family = [base for base in reversed(cls.__mro__) if "_body" in vars(base)]
            add_fields(schema, [(base, vars(base)["_body"]) for base in family])
            own = [vars(base) for base in cls.__mro__ if base not in Op.__mro__]
            schema.overrides = frozenset(_HOOKS).intersection(set().union(*own))
            schema.computes_effects = "effects" in schema.overrides
            variable = sum(field.arity != ONE for field in schema.operands)
            is_split = "split_operands" in schema.overrides or schema.has(SameVariadicOperandSize)
            schema.has_segment_sizes = (variable > 1 and not is_split) or schema.has(AttrSizedOperandSegments)
            schema.default_dialect = "" if cls.default_dialect in ("builtin", "func") else cls.default_dialect
            schema.forwards_operands = "forwarded" in schema.overrides
            if (sizes := schema.property_by_key.get("resultSegmentSizes")) is not None:
                for result in schema.results:
                    result.sizes_at = sizes.position
            for name, field in schema.fields.items():
                if hasattr(Op, name) or name in _GRAPH_FIELDS:
                    raise TypeError(f"{cls.op_name}: no field may be called '{name}', which every op has")
                setattr(cls, name, property(field.get, field.set))
            cls._schema = schema
        return cls._schema

    def rebuilt(self, **changes: Any) -> Self:
        """A new op of this kind with some fields changed, and the same attributes.

        It has this op's result types unless they follow from its fields or `to=` gives others.
        It takes over the regions that are not among the changes, and leaves them empty here.
        """
        twin = type(self)(**self.schema().take_fields(self, changes))
        twin.attributes = self.attributes
        return twin

    def verify(self) -> None:
        """Raises `IRError` if the op is invalid. The types of the fields have been checked.

        The answer is remembered, so it may depend on types, properties and attributes alone.
        """

    def verify_in_context(self) -> None:
        """The checks that look at regions, successors, the parent, producers or symbols.

        It runs after `verify`, and after everything inside the op has been verified.
        """

    def effects(self) -> int:
        """Override it where the effects depend on the op: `READS | WRITES`, or 0 for none."""
        return self.info.effects

    def result_names(self) -> Sequence[str]:
        """Override it where the printed names depend on the op. An empty name starts no new group."""
        return ()

    def argument_names(self, region: Region) -> Sequence[str]:
        """What the printer calls the entry arguments of a region, in place of `%arg0`."""
        return ()

    def forwarded(self, successor: int) -> range:
        """For a branch: the positions of the operands that become the arguments of this successor."""
        raise NotImplementedError

    def forward(self, successor: int, values: Sequence[Value]) -> None:
        """For a branch: changes what it passes to this successor."""
        raise NotImplementedError

    @classmethod
    def split_operands(cls, types: Sequence[Type], properties: Mapping[str, Any]) -> Sequence[int]:
        """The size of each operand field, for a generic form that does not list them.

        An op with several optional or variadic operands has `operandSegmentSizes` unless it overrides this.
        """
        raise NotImplementedError

    @classmethod
    def finish_reading(cls, draft: Any) -> None:
        """Fills in the fields of a `Draft` that the custom form leaves out."""

    def complete(self) -> None:
        """Builds what the custom form leaves out of the regions, such as an implicit body."""


_GRAPH_FIELDS = frozenset(
    ["operands", "results", "regions", "successors", "properties", "attributes", "info"]
)
