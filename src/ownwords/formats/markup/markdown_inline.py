"""Markdown's inline markup, with the offsets that markdown-it does not give."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from ownwords.formats.markup.inline import Inline
from ownwords.text.document import Escape, Mark
from ownwords.text.spans import Span, merged, overlapping

Rule = Callable[[StateInline, bool], bool]
_FOOTNOTE = re.compile(r"\[(\^[^\s\[\]]{1,100})\](?!\()")
_STRUCK = re.compile(r"(?<![\w~/])~[^\W\d_][^~`<\[\]*]{0,500}(?<=[\w.!?])~(?![\w~/])")
_LINK = re.compile(
    r"(?<![^\s*_(])!?\[(?:[^\W\d][^\[\]\n]{0,200}\](?:\([^()\n]{1,300}\)|\[[^\[\]\n]{0,60}\])"
    r"|\[[^\[\]\n]{1,200}\]\])"
)
_TYPED_QUOTE = re.compile(r"``[^`]{1,1000}?(?<=[\w.,!?])''")
_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z\d-]*)")
_MAY_HAVE_MARKUP = re.compile(r"[*_`<&\[\\~]")


def _footnote(state: StateInline, silent: bool) -> bool:
    if not (match := _FOOTNOTE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("footnote", "", 0).meta["label"] = normalizeReference(match[1])
    state.pos = match.end()
    return True


def _struck(state: StateInline, silent: bool) -> bool:
    """GitHub takes one tilde as it does two."""
    if not (match := _STRUCK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("struck", "", 0)
    state.pos = match.end()
    return True


def _typed_quote(state: StateInline, silent: bool) -> bool:
    """Two backticks open a quotation, and not code, if two apostrophes close it."""
    if not _TYPED_QUOTE.match(state.src, state.pos, state.posMax):
        return False
    state.pending += "" if silent else "``"
    state.pos += 2
    return True


def _placing(name: str, rule: Rule) -> Rule:
    """The rule, which now also notes the span of each token that it makes."""

    def placed(state: StateInline, silent: bool) -> bool:
        start, first = state.pos, len(state.tokens) + bool(state.pending)
        if not rule(state, silent):
            return False
        made = [] if silent else state.tokens[first:]
        if name in ("emphasis", "strikethrough"):
            for token in made:
                token.meta["span"] = start, (start := start + len(token.content))
        elif made and name == "link":
            end = state.pos
            label_end = state.md.helpers.parseLinkLabel(state, start, True)
            made[0].meta["span"], made[-1].meta["span"] = (start, start + 1), (label_end, end)
        elif made:
            made[0].meta["span"], made[0].meta["rule"] = (start, state.pos), name
        return True

    return placed


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"store_labels": True}).enable("strikethrough")
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    ruler = parser.inline.ruler
    ruler.before("backticks", "typed_quote", _typed_quote)
    ruler.before("link", "footnote", _footnote)
    ruler.before("strikethrough", "struck", _struck)
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name not in ("text", "newline", "typed_quote"):
            ruler.at(name, _placing(name, rule))
    parser.inline.ruler2.disable("fragments_join")
    ruler.getRules("")  # compiled now, before threads share it
    parser.inline.ruler2.getRules("")
    return parser


_PARSER = _parser()


def read_inline(inline: Inline, text: str, references: dict[str, Any]) -> list[tuple[str, int]]:
    """`text` is the span's, with spaces for the `>` before its lines. Returns each label of a link
    or footnote that it cites, with the place."""
    if not _MAY_HAVE_MARKUP.search(text):
        return []
    cited: list[tuple[str, int]] = []
    opened: list[tuple[Token, Span]] = []
    tags: list[tuple[str, Span, int]] = []  # with how many marks were open then
    for token, span in _tokens(text, references, inline.span[0]):
        rule = token.meta.get("rule")
        if label := token.meta.get("label"):
            cited.append((label, span[0]))
        if rule in ("backticks", "autolink"):
            inline.whole.append(span)
        elif rule in ("image", "footnote"):
            inline.pictures.append(span)
        elif rule == "struck":
            inline.unread(span)
        elif rule == "entity":
            inline.entity(span)
        elif rule == "escape" and span[1] > span[0]:
            inline.escapes.append(Escape(*span, token.content or "\n"))
        elif rule == "html_inline":
            _tag(inline, token.content, span, tags, len(opened))
        elif token.nesting > 0:
            opened.append((token, span))
        elif token.nesting < 0:
            opening, opener = opened.pop()
            _pair(inline, opening, opener, span)
            while tags and tags[-1][2] > len(opened):
                inline.lone_tag(*tags.pop()[:2])
    for name, span, _ in tags:
        inline.lone_tag(name, span)
    inline.whole += _unparsed_links(inline)
    return cited


def _unparsed_links(inline: Inline) -> list[Span]:
    """Its address has a space, or is defined in another item, or it is a wiki's."""
    parsed = merged([*inline.pictures, *(mark.closer for mark in inline.marks)])
    links = (match.span() for match in _LINK.finditer(inline.source, *inline.span))
    return [(start, end) for start, end in links if not overlapping(parsed, (end - 1, end))]


def _tokens(text: str, references: dict[str, Any], shift: int) -> Iterator[tuple[Token, Span]]:
    for token in _PARSER.inline.parse(text, _PARSER, {"references": references}, []):
        if "span" in token.meta:
            start, end = token.meta["span"]
            # Of two stars, the inner one is the token.
            start, end = start - (token.type == "strong_open"), end + (token.type == "strong_close")
            yield token, (start + shift, end + shift)


def _pair(inline: Inline, opening: Token, opener: Span, closer: Span) -> None:
    extent = opener[0], closer[1]
    if opening.type == "s_open":
        inline.unread(extent)
    elif not inline.source[opener[1] : closer[0]].strip():
        inline.pictures.append(extent)
    else:
        inline.marks.append(Mark(opener, closer))
        if inline.source[closer[0] : closer[1]] in ("]", "][]"):  # its words are its address
            inline.whole.append(extent)


def _tag(
    inline: Inline, typed: str, span: Span, tags: list[tuple[str, Span, int]], depth: int
) -> None:
    if not (match := _TAG.match(typed)):
        inline.unread(span)
        return
    name = match[2].lower()
    if not match[1] and name not in ("br", "img", "input", "wbr") and not typed.endswith("/>"):
        tags.append((name, span, depth))
    elif match[1] and (name, depth) in [(x, level) for x, _, level in tags[-20:]]:
        while (last := tags.pop())[0] != name:
            inline.lone_tag(*last[:2])
        inline.element(name, last[1], span)
    else:
        inline.lone_tag(name, span)
