"""Ops that run one of their regions once."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from minimlir.dialects.scf.structure import (
    Structured,
    Yield,
    require_arguments,
    require_passed,
    require_yield,
)
from minimlir.ir import (
    I1,
    IndexType,
    IntegerAttr,
    IRError,
    KnownConstants,
    Region,
    Results,
    Value,
    operand,
    prop,
    region,
)
from minimlir.ir.codecs import INT64_ARRAY, Keyword
from minimlir.ir.traits import RecursivelySpeculatable
from minimlir.syntax import Draft, Writer


class If(Structured, name="scf.if", traits=[RecursivelySpeculatable]):
    """Runs one of two regions. Without results, the second may be empty."""

    condition: Value = operand(type=I1)
    then_region: Region = region(terminator="scf.yield")
    else_region: Region = region(blocks="optional", terminator="scf.yield", default=None)
    outputs = Results()

    syntax = "{condition} {?-> {if_results}?} {if_branches} {attrs}"

    def successor_regions(self, source: Region | None, known: KnownConstants) -> Sequence[Region | None]:
        targets = super().successor_regions(source, known)
        if source is None and isinstance(condition := known(self.condition), IntegerAttr):
            return (targets[0 if condition.value else 1],)
        return targets

    @classmethod
    def read_if_results(cls, draft: Draft, types: list[Any]) -> None:
        draft["outputs"] = types

    def write_if_results(self, out: Writer) -> str:
        return f"({out.types(self.results)})" if self.results else ""

    @classmethod
    def read_if_branches(cls, draft: Draft, then_region: Region, else_region: Region | None) -> None:
        draft["then_region"] = then_region
        if else_region is not None:
            draft["else_region"] = else_region

    def write_if_branches(self, out: Writer) -> str:
        return " else ".join(
            [out.region(branch, terminator=False) for branch in self.regions if branch.blocks]
        )

    def verify_in_context(self) -> None:
        then_region, else_region = self.regions
        wanted = self.result_types
        if wanted and not else_region.blocks:
            raise IRError("has results, so it expects an 'else' region")
        require_arguments(then_region, (), "its 'then' region")
        require_yield(then_region, wanted, "its 'then' region")
        if else_region.blocks:
            require_arguments(else_region, (), "its 'else' region")
            require_yield(else_region, wanted, "its 'else' region")


class IndexSwitch(Structured, name="scf.index_switch"):
    """Runs the region of the case that equals an index, or else the default region."""

    selector: Value[IndexType]
    cases: tuple[int, ...] = prop(INT64_ARRAY)
    default_region: Region = region(terminator="scf.yield")
    case_regions: Sequence[Region] = region()
    outputs = Results()

    syntax = "{selector} {attrs} {?-> {outputs.type}?} {index_switch_cases(cases)}"

    @classmethod
    def read_index_switch_cases(cls, draft: Draft, *parts: Any) -> None:
        *cases, draft["default_region"] = parts
        for number, _ in cases:
            if not -(1 << 63) <= number < 1 << 63:
                raise IRError(f"expects a case that fits in 64 bits, found {number}")
        draft["cases"] = tuple([number for number, _ in cases])
        draft["case_regions"] = [body for _, body in cases]

    def write_index_switch_cases(self, out: Writer) -> str:
        lines = [f"case {number} {out.region(body)}" for number, body in zip(self.cases, self.case_regions)]
        lines.append(f"default {out.region(self.default_region, terminator=False)}")
        return "".join([f"\n{out.indent}{line}" for line in lines])

    def region_for(self, number: int) -> Region:
        """The region that runs when the selector is `number`."""
        return self.case_regions[self.cases.index(number)] if number in self.cases else self.default_region

    def successor_regions(self, source: Region | None, known: KnownConstants) -> Sequence[Region | None]:
        if source is None and isinstance(selector := known(self.selector), IntegerAttr):
            return (self.region_for(selector.value),)
        return super().successor_regions(source, known)

    def verify(self) -> None:
        for number, count in Counter(self.cases).items():
            if count > 1:
                raise IRError(f"expects distinct cases, found {number} {count} times")

    def verify_in_context(self) -> None:
        if len(self.cases) != len(self.case_regions):
            raise IRError(f"has {len(self.cases)} cases, but {len(self.case_regions)} regions for them")
        nouns = ["its default region", *[f"case {number}" for number in self.cases]]
        for body, noun in zip(self.regions, nouns):
            require_arguments(body, (), noun)
            require_yield(body, self.result_types, noun)


class ExecuteRegion(Structured, name="scf.execute_region"):
    """Runs a region, which may have many blocks, exactly once."""

    body: Region = region(blocks="any")
    no_inline: bool = prop(Keyword("no_inline"), default=False)
    outputs = Results()

    syntax = "{?-> {outputs.type:result}?} {?{no_inline}?} {body} {attrs}"

    @property
    def yields(self) -> list[Yield]:
        """The terminators that leave the region."""
        return [block.last_op for block in self.body.blocks if isinstance(block.last_op, Yield)]

    def region_exits(self, region: Region) -> Sequence[Yield]:
        return self.yields

    def verify_in_context(self) -> None:
        if not self.body.blocks:
            raise IRError("expects its body to have at least one block")
        require_arguments(self.body, ())
        for terminator in self.yields:
            require_passed(terminator, terminator.operands, self.result_types)
