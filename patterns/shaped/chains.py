"""Long chains of updates, each of which changes the result of the one before."""

from collections.abc import Callable
from typing import Final

from minimlir.ir import Value

LONG_CHAIN: Final = 128
"""From this many links on, one rewrite serves all who read a chain. One for each would be quadratic."""

Earlier = Callable[[Value], Value | None]
"""Gives the value that a link is an update of, and `None` for what is no link."""


def chain_up_to(value: Value, earlier: Earlier) -> list[Value]:
    """The start of the chain and each link up to `value`; only `value` on a cycle, as a graph may hold."""
    chain = {value: None}
    link = earlier(value)
    while link is not None:
        if link in chain:
            return [value]
        chain[link] = None
        link = earlier(link)
    return list(reversed(chain))


def links_after(value: Value, earlier: Earlier) -> list[Value]:
    """The links that follow `value`, which is on no cycle. At a fork, it takes one way."""
    links: list[Value] = []
    while later := [result for user in value.users for result in user.results if earlier(result) is value]:
        value = later[0]
        links.append(value)
    return links
