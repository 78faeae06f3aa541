"""Device code: modules of kernels, and what they are compiled to."""

from typing import Any, Literal

from minimlir.ir import (
    ArrayAttr,
    Attribute,
    Block,
    DialectAttr,
    DictionaryAttr,
    IntegerAttr,
    IRError,
    Op,
    Region,
    StringAttr,
    Type,
    prop,
    region,
)
from minimlir.ir.codecs import SYMBOL_NAME, ArrayOf, AttributeOf
from minimlir.ir.interned import Show
from minimlir.ir.registry import BUILTIN_DIALECTS
from minimlir.ir.strings import quoted
from minimlir.ir.traits import GraphRegions, Isolated, NoTerminator, Symbol, SymbolTable
from minimlir.syntax import Draft, Writer


def _is_foreign(attribute: Attribute) -> bool:
    return isinstance(attribute, DialectAttr) and attribute.name.partition(".")[0] not in BUILTIN_DIALECTS


def _require_target(attribute: Attribute) -> None:
    """Targets belong to other dialects, so any attribute of one may be a target."""
    if not _is_foreign(attribute):
        raise IRError(f"expects a target such as #nvvm.target, found {attribute}")


class KernelMetadataAttr(Attribute, name="gpu.kernel_metadata"):
    """What is known of one compiled kernel."""

    kernel: str
    function_type: Type
    arg_attrs: ArrayAttr | None = None
    metadata: DictionaryAttr | None = None

    syntax = "<{kernel}, {function_type}{?, {struct(arg_attrs, metadata)}?}>"

    def verify(self) -> None:
        if not self.kernel:
            raise IRError("expects the name of a kernel")
        if self.arg_attrs and not all(isinstance(each, DictionaryAttr) for each in self.arg_attrs.elements):
            raise IRError("expects a dictionary for each argument")


class KernelTableAttr(Attribute, name="gpu.kernel_table"):
    """The kernels of an object, in the order of their names."""

    kernels: tuple[KernelMetadataAttr, ...] = ()

    syntax = "<{?[{kernels}]?}>"

    @classmethod
    def normalize(cls, *fields: Any) -> tuple[Any, ...]:
        return (tuple(sorted(fields[0], key=lambda each: each.kernel.encode(errors="surrogateescape"))),)

    def verify(self) -> None:
        if len({each.kernel for each in self.kernels}) < len(self.kernels):
            raise IRError("expects each kernel to have a name of its own")


class ObjectAttr(Attribute, name="gpu.object"):
    """The code of a module for one target."""

    target: Attribute
    code: str
    format: Literal["offload", "assembly", "bin", "fatbin"] = "fatbin"
    properties: DictionaryAttr | None = None
    kernels: KernelTableAttr | None = None

    syntax = (
        "<{target}, {?properties = {properties},?} {?kernels = {kernels:stripped},?}"
        " {gpu_code(format, code)}>"
    )
    grammar = 'gpu_code: [word "="] string'

    @classmethod
    def read_gpu_code(cls, fields: dict[str, Any], format: str | None, code: str) -> None:
        fields["format"], fields["code"] = format or "fatbin", code

    def write_gpu_code(self, show: Show) -> str:
        return ("" if self.format == "fatbin" else f"{self.format} = ") + quoted(self.code)

    def verify(self) -> None:
        _require_target(self.target)


class SelectObjectAttr(Attribute, name="gpu.select_object"):
    """Picks the object to embed, by its position or its target; the first one by default."""

    target: Attribute | None = None

    syntax = "{?<{target}>?}"

    def verify(self) -> None:
        if self.target is not None and not (isinstance(self.target, IntegerAttr) and self.target.value >= 0):
            _require_target(self.target)


class NamedByAttribute(Op):
    """A symbol of which MLIR keeps the visibility among the discardable attributes."""

    @property
    def sym_visibility(self) -> str | None:
        found = self.attributes.get("sym_visibility")
        return None if found is None else found.value if isinstance(found, StringAttr) else str(found)


def _require_handler(handler: Attribute | None) -> None:
    if not (handler is None or isinstance(handler, SelectObjectAttr) or _is_foreign(handler)):
        raise IRError(f"expects an offloading handler such as #gpu.select_object, found {handler}")


class Module(
    NamedByAttribute, name="gpu.module", traits=[GraphRegions, Isolated, NoTerminator, Symbol, SymbolTable]
):
    """The functions and globals that are compiled together for a device."""

    sym_name: str = prop(SYMBOL_NAME)
    body: Region = region()
    targets: ArrayAttr | None = None
    handler: Attribute | None = prop(key="offloadingHandler", default=None)

    syntax = "{sym_name}{?<{handler}>?} {?{gpu_targets(targets)}?} {attrs:keyword} {body}"
    grammar = 'gpu_targets: "[" (attribute ("," attribute)*)? "]"'

    @classmethod
    def read_gpu_targets(cls, draft: Draft, *targets: Attribute) -> None:
        draft["targets"] = ArrayAttr(targets)

    def write_gpu_targets(self, out: Writer) -> str:
        return "" if self.targets is None else out.show(self.targets)

    def complete(self) -> None:
        if not self.body.blocks:
            self.body.append(Block())

    def verify(self) -> None:
        _require_handler(self.handler)
        if self.targets is not None and not self.targets.elements:
            raise IRError("expects at least one target in its list")
        for target in self.targets.elements if self.targets else ():
            _require_target(target)

    def verify_in_context(self) -> None:
        if self.body.arguments:
            raise IRError("must have a body without arguments")


class Binary(NamedByAttribute, name="gpu.binary", traits=[Symbol]):
    """A module that has been compiled, for one target or more."""

    sym_name: str = prop(SYMBOL_NAME)
    objects: tuple[ObjectAttr, ...] = prop(ArrayOf(AttributeOf(ObjectAttr)))
    handler: Attribute | None = prop(key="offloadingHandler", default=None)

    syntax = "{sym_name}{gpu_handler(handler)} {attrs} {objects}"

    @classmethod
    def read_gpu_handler(cls, draft: Draft, handler: Attribute | None) -> None:
        draft["handler"] = SelectObjectAttr() if handler is None else handler

    def write_gpu_handler(self, out: Writer) -> str:
        handler = self.handler
        return " " if handler is None or handler is SelectObjectAttr() else f" <{out.show(handler)}>"

    def verify(self) -> None:
        _require_handler(self.handler)
        if not self.objects:
            raise IRError("expects at least one object")
