"""Functions and calls."""

from collections.abc import Sequence
from typing import Any

from minimlir.ir import (
    NO_ATTRIBUTES,
    CallableOpInterface,
    CallOpInterface,
    Dialect,
    DictionaryAttr,
    FunctionType,
    IRError,
    Op,
    Operation,
    Region,
    Result,
    Results,
    SymbolRefAttr,
    SymbolUserOpInterface,
    Type,
    Value,
    operand,
    prop,
    region,
)
from minimlir.ir.codecs import STRING, SYMBOL_NAME, SYMBOL_REFERENCE, ArrayOf, AttributeOf, Keyword, TypeOf
from minimlir.ir.registry import attribute_check
from minimlir.ir.symbols import lookup_symbol
from minimlir.ir.traits import AffineScope, AllocationScope, ConstantLike, Isolated, Pure, Symbol, Terminator
from minimlir.ir.typecheck import have_types
from minimlir.ir.types import result_types_text, types_text
from minimlir.syntax import Draft, Writer

Dictionaries = tuple[DictionaryAttr, ...]
DICTIONARIES = ArrayOf(AttributeOf(DictionaryAttr))

DIALECT = Dialect("func")


class Func(
    Op, CallableOpInterface, name="func.func", traits=[AffineScope, AllocationScope, Isolated, Symbol]
):
    """A function; without a body, the declaration of one."""

    sym_name: str = prop(SYMBOL_NAME)
    function_type: FunctionType = prop(TypeOf(FunctionType))
    body: Region = region(blocks="any", default=None)
    sym_visibility: str | None = prop(STRING, default=None)
    arg_attrs: Dictionaries | None = prop(DICTIONARIES, default=None)
    res_attrs: Dictionaries | None = prop(DICTIONARIES, default=None)
    no_inline: bool = prop(Keyword("no_inline"), default=False)

    syntax = (
        "{?{visibility(sym_visibility)}?} {sym_name}{function_signature(function_type, arg_attrs, res_attrs)}"
        " {attrs:keyword} {?{function_body}?}"
    )
    default_dialect = "func"

    def return_ops(self) -> Sequence[Operation]:
        return [block.last_op for block in self.body.blocks if isinstance(block.last_op, Return)]

    def allows_inlining(self) -> bool:
        return not self.no_inline

    @classmethod
    def read_visibility(cls, draft: Draft, word: str) -> None:
        draft["sym_visibility"] = word

    def write_visibility(self, out: Writer) -> str:
        return self.sym_visibility or ""

    @classmethod
    def read_function_signature(cls, draft: Draft, inputs: list[Any], results: list[Any] | None) -> None:
        if len({argument is None for argument, *_ in inputs}) > 1:
            raise IRError("must name all of its arguments or none")
        for argument, type, _, location in inputs:
            if argument is not None:
                argument.type, argument.origin = type, location
        outputs: list[Any] = [
            [result, None] if isinstance(result, Type) else result for result in results or ()
        ]
        draft["function_type"] = FunctionType(tuple(i[1] for i in inputs), tuple(o[0] for o in outputs))
        for field, given in ("arg_attrs", [i[2] for i in inputs]), ("res_attrs", [o[1] for o in outputs]):
            if any(given):
                draft[field] = tuple(attributes or NO_ATTRIBUTES for attributes in given)

    def write_function_signature(self, out: Writer) -> str:
        def described(types: Sequence[Type], attributes: Dictionaries | None) -> str:
            pairs = zip(types, attributes or [NO_ATTRIBUTES] * len(types))
            return ", ".join(
                [out.show(type) + (f" {out.show(extra)}" if extra else "") for type, extra in pairs]
            )

        inputs, results = self.function_type.inputs, self.function_type.results
        if self.body.blocks:
            pairs = zip(self.body.arguments, self.arg_attrs or [NO_ATTRIBUTES] * len(inputs))
            text = f"({', '.join([out.argument(argument, extra or None) for argument, extra in pairs])})"
        else:
            text = f"({described(inputs, self.arg_attrs)})"
        if any(self.res_attrs or ()):
            return f"{text} -> ({described(results, self.res_attrs)})"
        return f"{text} -> {result_types_text(results, out.show)}" if results else text

    @classmethod
    def read_function_body(cls, draft: Draft, body: Region) -> None:
        draft["body"] = body

    def write_function_body(self, out: Writer) -> str:
        return out.region(self.body, arguments=False) if self.body.blocks else ""

    def verify(self) -> None:
        if self.arg_attrs is None and self.res_attrs is None:
            return
        sides = (
            ("argument", self.arg_attrs, self.function_type.inputs),
            ("result", self.res_attrs, self.function_type.results),
        )
        for side, dictionaries, types in sides:
            if dictionaries is not None and len(dictionaries) != len(types):
                raise IRError(f"has attributes for {len(dictionaries)} {side}s, but {len(types)} {side}s")
            for key in [key for dictionary in dictionaries or () for key in dictionary if "." not in key]:
                raise IRError(f"can only have {side} attributes with a dialect prefix, found '{key}'")
        for key, value in [entry for dictionary in self.arg_attrs or () for entry in dictionary.entries]:
            if (check := attribute_check(key, "verify_argument_attribute")) is not None:
                check(key, value)

    def verify_in_context(self) -> None:
        inputs = self.function_type.inputs
        if not self.body.blocks:
            if self.sym_visibility in (None, "public"):
                raise IRError("is a declaration, which cannot be public: write `func.func private`")
        elif not have_types(self.body.arguments, inputs):
            found = self.body.entry.argument_types
            raise IRError(f"takes {types_text(inputs)}, but its entry block takes {types_text(found)}")


class Return(Op, name="func.return", traits=[Pure, Terminator]):
    """Leaves the function with its results."""

    values: Sequence[Value] = ()

    syntax = "{attrs} {?{values} : {values.type}?}"
    parents = ("func.func",)

    def verify_in_context(self) -> None:
        function = self.parent_op
        assert isinstance(function, Func)
        wanted = function.function_type.results
        if not have_types(self.operands, wanted):
            found = [value.type for value in self.operands]
            raise IRError(
                f"returns {types_text(found)}, but @{function.sym_name} returns {types_text(wanted)}",
                notes=[(function.location, "the function is here")],
            )


class Call(Op, CallOpInterface, name="func.call"):
    """Calls a function by its name."""

    callee: str = prop(SYMBOL_REFERENCE)
    arguments: Sequence[Value] = ()
    arg_attrs: Dictionaries | None = prop(DICTIONARIES, default=None)
    res_attrs: Dictionaries | None = prop(DICTIONARIES, default=None)
    no_inline: bool = prop(Keyword("no_inline"), default=False)
    outputs = Results()

    syntax = "{callee}({arguments}) {attrs} : ({arguments.type}) -> {outputs.type:result}"

    def call_target(self) -> str:
        return self.callee

    def allows_inlining(self) -> bool:
        return not self.no_inline

    def verify_in_context(self) -> None:
        used_as = FunctionType(tuple([value.type for value in self.operands]), tuple(self.result_types))
        _require_function(self, self.callee, used_as)


class CallIndirect(Op, CallOpInterface, name="func.call_indirect"):
    """Calls a function that is a value."""

    callee: Value[FunctionType]
    arguments: Sequence[Value] = operand(type=lambda op: op.callee.type.inputs, default=())
    arg_attrs: Dictionaries | None = prop(DICTIONARIES, default=None)
    res_attrs: Dictionaries | None = prop(DICTIONARIES, default=None)
    outputs = Results(type=lambda op: op.callee.type.results)

    syntax = "{callee}({arguments}) {attrs} : {callee.type}"

    def call_target(self) -> Value:
        return self.callee

    def call_arguments(self) -> Sequence[Value]:
        return self.arguments


class Constant(Op, SymbolUserOpInterface, name="func.constant", traits=[ConstantLike]):
    """A function as a value."""

    value: SymbolRefAttr
    result = Result(name="f")

    syntax = "{attrs} {value} : {result.type}"

    def referenced_symbols(self) -> Sequence[str]:
        return (self.value.root,)

    def verify(self) -> None:
        if self.value.nested:
            raise IRError(f"expects the name of a function in this module, found {self.value}")

    def verify_in_context(self) -> None:
        _require_function(self, self.value.root, self.result.type)


def _require_function(user: Operation, name: str, type: Type) -> None:
    function = lookup_symbol(user, name)
    if not isinstance(function, Func):
        raise IRError(f"refers to @{name}, which is no function in this module")
    if function.function_type is not type:
        raise IRError(
            f"uses @{name} as '{type}', but it has the type '{function.function_type}'",
            notes=[(function.location, "the function is here")],
        )
