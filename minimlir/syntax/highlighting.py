"""IR as coloured HTML, for notebooks."""

from __future__ import annotations

from html import escape

from minimlir.ir.locations import Source
from minimlir.syntax.lexer import END, Lexer

# Colours that can be read on a light and on a dark page.
_KINDS_BY_COLOUR = {
    "#2f81f7": ("$VALUE",),
    "#1f9d55": ("$SCALAR_TYPE", "$SHAPED_START", "$BANG_NAME"),
    "#d9730d": ("$INTEGER", "$FLOAT", "$STRING"),
    "#c94f9c": ("$SYMBOL", "$LABEL", "$HASH_NAME", "$DOTTED_NAME"),
}
_STYLES = {kind: f"color:{colour}" for colour, kinds in _KINDS_BY_COLOUR.items() for kind in kinds}
_STYLES["$NAME"] = "font-weight:bold"


def to_html(text: str) -> str:
    lexer = Lexer(Source(text, ""))
    parts = []
    while lexer.kind != END:
        lexer.advance()
        style, token = _STYLES.get(lexer.kind), escape(lexer.token)
        parts.append(escape(text[lexer.previous_end : lexer.start]))
        parts.append(f'<span style="{style}">{token}</span>' if style else token)
    return f"<pre>{''.join(parts)}</pre>"
