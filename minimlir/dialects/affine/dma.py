"""Copies that run in the background. Their maps are attributes, not properties."""

from collections.abc import Sequence
from typing import Any, ClassVar

from minimlir.dialects.affine.scope import verify_inputs
from minimlir.dialects.affine.subscripts import SubscriptReader, write_subscripts
from minimlir.ir import INDEX, AffineMap, IRError, MemRefType, Op, Type, Value
from minimlir.ir.traits import Reads, Writes
from minimlir.syntax import Draft, Writer, set_types

Place = tuple[Value, AffineMap, Sequence[Value]]
"""A memref, a map that gives subscripts into it, and the map's inputs."""


class Dma(Op):
    """Its operands are some places, then some counts."""

    arguments: Sequence[Value]

    syntax = "{affine_dma}"

    map_keys: ClassVar[tuple[str, ...]]
    count_lengths: ClassVar[tuple[int, ...]]

    @property
    def places(self) -> list[Place]:
        found: list[Place] = []
        start = 0
        for key in self.map_keys:
            map = self.attributes.get(key)
            if not isinstance(map, AffineMap):
                raise IRError(f"expects an affine map in the attribute '{key}'")
            end = start + 1 + map.num_inputs
            if end > len(self.operands):
                raise IRError(f"expects a memref and {map.num_inputs} inputs for its '{key}'")
            found.append((self.operands[start], map, self.operands[start + 1 : end]))
            start = end
        return found

    @property
    def counts(self) -> Sequence[Value]:
        """The number of elements; for a strided copy also the stride, and the elements at each step."""
        return self.operands[sum([1 + len(inputs) for _, _, inputs in self.places]) :]

    @classmethod
    def read_affine_dma(cls, draft: Draft, *parts: Any) -> None:
        types: list[Type] = parts[-1]
        places, counts = parts[: len(cls.map_keys)], parts[len(cls.map_keys) : -1]
        subscripted = [subscripts is not None for _, subscripts in parts[:-1]]
        if subscripted != [True] * len(cls.map_keys) + [False] * len(counts):
            raise IRError(f"expects {len(cls.map_keys)} memrefs with subscripts, then plain values")
        set_types([memref for memref, _ in places], types)
        arguments = []
        for key, (memref, subscripts) in zip(cls.map_keys, places):
            reader = SubscriptReader(draft).read(subscripts)
            draft.attributes[key] = reader.map
            arguments += [memref, *reader.inputs]
        for count, _ in counts:
            count.type = INDEX
            arguments.append(count)
        draft["arguments"] = arguments

    def write_affine_dma(self, out: Writer) -> str:
        places = self.places
        texts = [f"{out.name(m)}[{', '.join(write_subscripts(map, at, out))}]" for m, map, at in places]
        return f"{', '.join(texts)}, {out.names(self.counts)} : {out.types([place[0] for place in places])}"

    def verify(self) -> None:
        for memref, _, _ in self.places:
            if not isinstance(memref.type, MemRefType):
                raise IRError(f"expects a ranked memref, found '{memref.type}'")
        if len(self.counts) not in self.count_lengths:
            wanted = " or ".join(map(str, self.count_lengths))
            raise IRError(f"expects {wanted} operands after the tag, found {len(self.counts)}")
        for count in self.counts:
            if count.type is not INDEX:
                raise IRError(f"expects operands of type 'index' after the tag, found '{count.type}'")

    def verify_in_context(self) -> None:
        for _, _, inputs in self.places:
            verify_inputs(self, inputs, len(inputs))


class DmaStart(Dma, name="affine.dma_start", traits=[Reads, Writes]):
    """Starts an asynchronous copy between two memrefs. The tag identifies it to `affine.dma_wait`."""

    map_keys = ("src_map", "dst_map", "tag_map")
    count_lengths = (1, 3)


class DmaWait(Dma, name="affine.dma_wait"):
    """Waits for the asynchronous copy that the tag identifies."""

    map_keys = ("tag_map",)
    count_lengths = (1,)
