"""Reading bytecode, whose header names the release that wrote it."""

from collections.abc import Iterator, Sequence
from functools import partial

from minimlir.analysis.verifier import verify
from minimlir.bytecode.properties import Slot, declared_slots, shortened
from minimlir.bytecode.reader import Reader
from minimlir.compat.forms import OlderForm
from minimlir.compat.generic import RENAMED_KEYS, GenericAttributes
from minimlir.compat.reader import schemas_of
from minimlir.compat.record import TODAY, Record
from minimlir.compat.renames import names_since
from minimlir.compat.upgrade import upgrade
from minimlir.ir import Attribute, IRError, Operation
from minimlir.ir.limits import deep_recursion
from minimlir.ir.locations import FileLocation, Source
from minimlir.ir.schema import Schema
from minimlir.ir.traits import OpInfo

# Optional properties that came after MLIR 19, of the ops whose stored attributes may not tell so.
_LATER_KEYS = {
    "func.func": ("no_inline",),
    "func.call": ("arg_attrs", "no_inline", "res_attrs"),
}
_OPTIONAL_UNTIL = {"in_bounds": 18}


class _OlderReader(Reader):
    def __init__(self, data: bytes, file: str, allow_unregistered: bool) -> None:
        super().__init__(data, file, allow_unregistered)
        self.record = Record(Source("", file))
        self.release = self.record.release = min(self.sections.release or TODAY, TODAY)

    def candidates(self, name: str) -> Sequence[OpInfo]:
        if self.release == TODAY:
            return super().candidates(name)
        return schemas_of(*names_since(name, name, self.record, 0)) or super().candidates(name)

    def layouts(self, schema: Schema) -> Iterator[list[list[Slot]]]:
        renamed = {new: old for old, new, until in RENAMED_KEYS.get(schema.name, ()) if self.release <= until}
        slots = sorted(
            Slot(renamed.get(key, key), is_optional or self.release <= _OPTIONAL_UNTIL.get(key, -1))
            for key, is_optional in declared_slots(schema)
        )
        if self.release < TODAY:
            yield [[slot for slot in slots if slot.key not in _LATER_KEYS.get(schema.name, ())]]
        yield from shortened(slots)

    def upgraded(self, schema: Schema, given: dict[str, Attribute], operands: int) -> dict[str, Attribute]:
        if self.release < TODAY:
            GenericAttributes(schema, given, operands, partial(self.record.note, offset=0)).upgrade()
        return given


def read_bytecode(
    data: bytes, file: str, allow_unregistered: bool, implicit_module: bool
) -> tuple[Operation, list[IRError]]:
    """A verified module, and the warnings about it. What has no place of its own is placed at the file."""
    whole_file = FileLocation(file, 0, 0)
    try:
        reader = _OlderReader(data, file, allow_unregistered)
        module = reader.read(implicit_module)
        if reader.release < TODAY:
            for form in module.find(OlderForm):
                reader.record.note(form.found or form.op_name, form.today, form.until, 0)
            with deep_recursion:
                upgrade(module, reader.record)
        verify(module)
    except IRError as error:
        if error.location is None or error.location.position is None:
            error.location = whole_file
        raise
    return module, [IRError(warning.message, whole_file) for warning in reader.record.warnings()]
