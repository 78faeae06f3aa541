"""`--verify-roundtrip`."""

from minimlir.ir.errors import IRError
from minimlir.ir.graph import Operation
from minimlir.ir.locations import Source
from minimlir.reading import read_module
from minimlir.syntax.printer import to_text


def verify_round_trip(module: Operation, keep_unknown_ops: bool) -> None:
    """Both the custom and the generic form must read back as the same IR."""
    generic = to_text(module, generic=True)
    for form, text in ("custom", to_text(module)), ("generic", generic):
        try:
            twin, _ = read_module(
                Source(text, f"<{form} form>"), True, keep_unknown_ops, implicit_module=False
            )
        except IRError as error:
            raise IRError(f"the {form} form cannot be read back: {error.message}", module.location) from None
        if to_text(twin, generic=True) != generic:
            raise IRError(f"the {form} form reads back as different IR", module.location)
