"""HTML that holds Markdown, as `<details>` does, is parted by it. This pairs the parts again."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it.token import Token

from ownwords.formats.markup.tags import Node, parse


class Region(NamedTuple):
    closer: int  # the token that ends it
    is_wrapper: bool  # or else other tags cross between its ends, and it can only stay whole


def regions(tokens: Sequence[Token]) -> dict[int, Region]:
    """By the token that starts each."""
    found: dict[int, Region] = {}
    opened: list[
        tuple[int, list[str], bool]
    ] = []  # a token, its open elements, and is it a wrapper
    for k, token in enumerate(tokens):
        if token.type != "html_block" or token.level:
            continue
        ends, starts = _unpaired(token.content)
        is_wrapper = not (ends and starts)
        while ends and opened and ends[0] in opened[-1][1]:
            first, names, was_wrapper = opened.pop()
            is_wrapper &= was_wrapper and ends == names[::-1]
            left = [name for name in names if name not in ends]
            ends = [name for name in ends if name not in names]
            if left or starts:
                opened.append((first, left + starts, False))
                ends, starts = [], []
            else:
                found[first] = Region(k, is_wrapper)
        if starts:
            opened.append((k, starts, True))
    return found


def _unpaired(html: str) -> tuple[list[str], list[str]]:
    """The end tags that it does not open, and the elements that it leaves open."""
    nodes = parse(html, (0, len(html)))
    ends = [html[slice(*stray.opener)].strip("</> \n").lower() for stray in _strays(nodes)]
    starts = []
    while nodes and nodes[-1].is_open:
        starts.append(nodes[-1].name)
        nodes = nodes[-1].children
    return ends, starts


def _strays(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        if node.name == "#stray":
            yield node
        elif node.is_open:
            yield from _strays(node.children)
