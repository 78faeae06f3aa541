"""What `inspect.signature`, `help` and a notebook show for the constructor of an op."""

from __future__ import annotations

from inspect import Parameter, Signature
from typing import Any

from minimlir.ir.fields import REQUIRED, Field, RegionField, ResultField
from minimlir.ir.schema import Schema


def signature_of(schema: Schema) -> Signature:
    annotations = {
        name: annotation
        for base in reversed(schema.op_class.__mro__)
        for name, annotation in vars(base).get("__annotations__", {}).items()
    }
    names = [name for name, field in schema.fields.items() if not isinstance(field, ResultField)]
    defaults = {name: _default(schema.fields[name]) for name in names}
    # Python has no way to show an optional parameter before a required one.
    required = [at for at, name in enumerate(schema.positional) if defaults[name] is Parameter.empty]
    defaults |= dict.fromkeys(schema.positional[: max(required, default=0)], Parameter.empty)
    parameters = [
        Parameter(
            name,
            Parameter.POSITIONAL_OR_KEYWORD if name in schema.positional else Parameter.KEYWORD_ONLY,
            default=defaults[name],
            annotation=annotations.get(name, Parameter.empty),
        )
        for name in sorted(names, key=lambda name: name not in schema.positional)
    ]
    if schema.results:
        parameters.append(Parameter("to", Parameter.KEYWORD_ONLY, default=None))
    return Signature(parameters)


def _default(field: Field) -> Any:
    if isinstance(field, RegionField):
        return ...  # An empty region.
    return Parameter.empty if field.default is REQUIRED else field.default
