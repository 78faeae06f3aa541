"""The structured op that spells everything out."""

from collections.abc import Sequence

from minimlir.dialects.linalg.structured import ITERATOR_TYPES, MAPS, Structured
from minimlir.ir import AffineMap, ArrayAttr, Attribute, DictionaryAttr, IRError, Region, StringAttr, prop
from minimlir.ir.codecs import STRING, ArrayOf
from minimlir.syntax import Draft, Writer

_WORDS = ArrayOf(STRING)


class Generic(Structured, name="linalg.generic"):
    """Any nest of loops that indexes its operands by affine maps."""

    indexing_maps: tuple[AffineMap, ...] = prop(MAPS)
    iterator_types: tuple[str, ...] = prop(ITERATOR_TYPES)
    doc: str | None = prop(STRING, default=None)
    library_call: str | None = prop(STRING, default=None)

    syntax = "{loop_nest} {linalg_operands} {generic_attributes} {generic_body} {linalg_results}"

    def argument_names(self, region: Region) -> Sequence[str]:
        return ["in"] * self.segments[0] + ["out"] * self.segments[1]

    @classmethod
    def read_loop_nest(cls, draft: Draft, nest: Attribute, more: DictionaryAttr | None) -> None:
        if not isinstance(nest, DictionaryAttr):
            raise IRError(f"expects a dictionary with 'indexing_maps' and 'iterator_types', found {nest}")
        entries = dict(nest.entries)
        words = _WORDS.try_decode(entries.get("iterator_types", nest))
        if words is not None:
            entries["iterator_types"] = ArrayAttr(tuple([_iterator_type(word) for word in words]))
        draft.add_attributes(DictionaryAttr.of(entries))
        draft.add_attributes(more)

    def write_loop_nest(self, out: Writer) -> str:
        maps, iterators, doc, library_call = self.properties
        words = ", ".join([f'"{word}"' for word in iterators])
        text = f"indexing_maps = [{', '.join(map(out.show, maps))}], iterator_types = [{words}]"
        if doc is not None:
            text = f"doc = {StringAttr(doc)}, {text}"
        if library_call is not None:
            text = f"{text}, library_call = {StringAttr(library_call)}"
        return f"{{{text}}}"

    @classmethod
    def read_generic_attributes(cls, draft: Draft, dictionary: DictionaryAttr | None) -> None:
        draft.add_attributes(dictionary)

    def write_generic_attributes(self, out: Writer) -> str:
        return f"attrs =  {out.show(self.attributes)}" if self.attributes.entries else ""

    @classmethod
    def read_generic_body(cls, draft: Draft, body: Region) -> None:
        draft["body"] = body

    def write_generic_body(self, out: Writer) -> str:
        return out.region(self.body)


def _iterator_type(word: str) -> Attribute:
    codec = ITERATOR_TYPES.element
    attribute = codec.encode(word)
    assert attribute is not None
    if codec.try_decode(attribute) is None:
        raise IRError(f"expects each iterator type to be 'parallel' or 'reduction', found '{word}'")
    return attribute
