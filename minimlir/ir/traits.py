"""What the core needs to know about a kind of op."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final

# Effects on memory, as bits.
READS: Final = 1
WRITES: Final = 2
ALLOCATES: Final = 4
FREES: Final = 8
ANY_EFFECT: Final = READS | WRITES | ALLOCATES | FREES


class Trait:
    """A fact about every op of a kind. A dialect may make its own."""

    def __init__(self, name: str, effects: int | None = None) -> None:
        self.name = name
        self.effects = effects

    def __repr__(self) -> str:
        return self.name


# An op with none of these seven traits, and no `effects` method, may do anything.
# As in MLIR, a pure op is also safe to speculate, unless it is `ConditionallySpeculatable` and says no.
Pure: Final = Trait("Pure", 0)
NoMemoryEffect: Final = Trait("NoMemoryEffect", 0)
Reads: Final = Trait("Reads", READS)
Writes: Final = Trait("Writes", WRITES)
Allocates: Final = Trait("Allocates", ALLOCATES)
Frees: Final = Trait("Frees", FREES)
# The op has the effects of the ops in its regions.
RecursiveEffects: Final = Trait("RecursiveEffects", 0)

# It is safe to speculate if the ops in its regions are.
RecursivelySpeculatable: Final = Trait("RecursivelySpeculatable")
# It may end the program, so the op after it is not sure to run.
MayAbort: Final = Trait("MayAbort")
# The op's first property is the attribute that its result stands for.
ConstantLike: Final = Trait("ConstantLike", 0)
Commutative: Final = Trait("Commutative")
# `f(f(x))` is `f(x)`; with two operands, `f(x, x)` is `x`.
Idempotent: Final = Trait("Idempotent")
# `f(f(x))` is `x`.
Involution: Final = Trait("Involution")
Terminator: Final = Trait("Terminator")
# Its blocks need no terminator.
NoTerminator: Final = Trait("NoTerminator")
# In its regions a value may be used before it is defined.
GraphRegions: Final = Trait("GraphRegions")
# Its regions use no value from outside.
Isolated: Final = Trait("Isolated")
# It has a `sym_name` field, and maybe `sym_visibility`.
Symbol: Final = Trait("Symbol")
SymbolTable: Final = Trait("SymbolTable")
# Values at the top level of its regions are valid affine symbols.
AffineScope: Final = Trait("AffineScope")
# Memory from `memref.alloca` inside it is freed when it ends.
AllocationScope: Final = Trait("AllocationScope")
# Constants are gathered in its regions, not hoisted out of them.
KeepsConstants: Final = Trait("KeepsConstants")
# It applies a scalar operation to each element of its vector or tensor operands.
Elementwise: Final = Trait("Elementwise")

# Its generic form lists `operandSegmentSizes`, even if only one operand field varies in length.
AttrSizedOperandSegments: Final = Trait("AttrSizedOperandSegments")
# Its variadic operand fields all have one length, so the generic form does not list them.
SameVariadicOperandSize: Final = Trait("SameVariadicOperandSize")
# It has a custom form that no `syntax` describes. That form is kept as text, with the op's other traits.
CustomSyntaxAsText: Final = Trait("CustomSyntaxAsText")


class OpInfo:
    """One kind of op. The traits that hot loops ask about are plain attributes."""

    def __init__(self, name: str, op_class: Any, traits: Iterable[Trait], is_registered: bool = True) -> None:
        self.name = name
        self.dialect = name.partition(".")[0]
        self.op_class = op_class
        self.allocate = op_class.__new__
        self.traits = frozenset(traits)
        self.is_registered = is_registered
        # It has no generic form: its class's `write` gives the text that it was read from.
        self.is_opaque = False
        self.is_constant = ConstantLike in self.traits
        self.is_terminator = Terminator in self.traits
        self.is_isolated = Isolated in self.traits
        # An op that no class declares may be isolated.
        self.may_be_isolated = self.is_isolated or not is_registered
        self.is_symbol = Symbol in self.traits
        self.is_symbol_table = SymbolTable in self.traits
        self.has_recursive_effects = RecursiveEffects in self.traits
        self.has_graph_regions = GraphRegions in self.traits or not is_registered
        stated = [trait.effects for trait in self.traits if trait.effects is not None]
        self.effects: int = sum(stated) if stated else ANY_EFFECT
        # The op class overrides `Op.effects`.
        self.computes_effects = False
        # The op class overrides `Op.forwarded`, so what a branch passes to its successors is known.
        self.forwards_operands = False
        # The dialect whose prefix may be left out in its regions, beside `builtin` and `func`.
        self.default_dialect = ""

    def has(self, trait: Trait) -> bool:
        return trait in self.traits
