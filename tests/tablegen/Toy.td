// A small dialect with one op for each thing that the importer translates, or cannot.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect { let name = "toy"; let cppNamespace = "::toy"; }
class Toy_Op<string name, list<Trait> traits = []> : Op<Toy_Dialect, name, traits>;

def Toy_Token : TypeDef<Toy_Dialect, "Token"> { let mnemonic = "token"; }
def Toy_Box : TypeDef<Toy_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$content, DefaultValuedParameter<"unsigned", "0">:$space);
  let assemblyFormat = "`<` $content (`,` $space^)? `>`";
}
def Toy_Odd : TypeDef<Toy_Dialect, "Odd"> {
  let mnemonic = "odd";
  let parameters = (ins "int":$bits);
  let hasCustomAssemblyFormat = 1;
}
def Toy_Tiling : AttrDef<Toy_Dialect, "Tiling"> {
  let mnemonic = "tiling";
  let parameters = (ins OptionalParameter<"::mlir::StringAttr">:$name, "bool":$packed,
                        ArrayRefParameter<"int64_t">:$sizes);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Toy_Mode : I32Enum<"Mode", "", [I32EnumCase<"Up", 0, "up">, I32EnumCase<"Down", 1, "down">]>;
def Toy_ModeAttr : EnumAttr<Toy_Dialect, Toy_Mode, "mode">;
def Toy_Hint : I32BitEnum<"Hint", "", [I32BitEnumCaseNone<"None">, I32BitEnumCaseBit<"hot", 0>,
                                       I32BitEnumCaseBit<"cold", 1>]>;
def Toy_HintAttr : EnumAttr<Toy_Dialect, Toy_Hint, "hint"> { let assemblyFormat = "`<` $value `>`"; }

def Toy_ConstantOp : Toy_Op<"constant", [Pure, ConstantLike, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
}
def Toy_AddOp : Toy_Op<"add", [Pure, Commutative, SameOperandsAndResultType]> {
  let summary = "adds two integers";
  let arguments = (ins AnySignlessInteger:$lhs, AnySignlessInteger:$rhs,
                       DefaultValuedAttr<Toy_ModeAttr, "::toy::Mode::Up">:$roundingMode);
  let results = (outs AnySignlessInteger:$result);
  let assemblyFormat = "operands (`round` $roundingMode^)? attr-dict `:` type($result)";
}
class Toy_UnaryOp<string name, Trait trait> : Toy_Op<name, [Pure, trait, SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$operand, OptionalAttr<I32Attr>:$axis);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand)";
}
def Toy_FlipOp : Toy_UnaryOp<"flip", Involution>;
def Toy_SortOp : Toy_UnaryOp<"sort", Idempotent>;

def Toy_NewOp : Toy_Op<"new"> {
  let results = (outs Res<Toy_Box, "", [MemAlloc]>:$box);
  let assemblyFormat = "attr-dict `:` type($box)";
}
def Toy_GetOp : Toy_Op<"get"> {
  let arguments = (ins Arg<Toy_Box, "", [MemRead]>:$box, Variadic<Index>:$indices);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$box `[` $indices `]` attr-dict `:` type($box) `->` type($result)";
}
def Toy_LaunchOp : Toy_Op<"launch", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<Toy_Token>:$after, Optional<I32>:$count, UnitAttr:$eager,
                       OptionalAttr<Toy_Tiling>:$tiling, OptionalAttr<Toy_HintAttr>:$hint, F32Attr:$scale);
  let results = (outs Toy_Token:$done);
  let assemblyFormat = [{
    $scale (`eager` $eager^)? oilist(`after` `(` $after `)` | `count` $count | `tiled` $tiling | `hint` $hint)
    attr-dict
  }];
}
def Toy_PeekOp : Toy_Op<"peek", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins Variadic<TensorOf<[F32]>>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}
def Toy_MixOp : Toy_Op<"mix", [Pure, Commutative]> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let results = (outs AnyType:$result);
  let hasCustomAssemblyFormat = 1;
}
def Toy_SplitOp : Toy_Op<"split", [Pure]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$input custom<Parts>(type($input), type($result)) attr-dict";
}

def Toy_YieldOp : Toy_Op<"yield", [Pure, Terminator, HasParent<"ScopeOp">]> {
  let assemblyFormat = "attr-dict";
}
def Toy_ScopeOp : Toy_Op<"scope", [RecursiveMemoryEffects, SingleBlockImplicitTerminator<"YieldOp">,
                                   OpAsmOpInterface]> {
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
  let extraClassDeclaration = [{ static ::llvm::StringRef getDefaultDialect() { return "toy"; } }];
}
def Toy_KernelOp : Toy_Op<"kernel", [IsolatedFromAbove, Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def Toy_JumpOp : Toy_Op<"jump", [Pure, Terminator, DeclareOpInterfaceMethods<BranchOpInterface>]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let successors = (successor AnySuccessor:$target);
  let assemblyFormat = "$target (`(` $values^ `:` type($values) `)`)? attr-dict";
}
