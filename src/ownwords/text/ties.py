"""Which blocks make no sense without which."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import cast

from ownwords.text.document import UNMARKED, Block, Document, Element, Kind
from ownwords.text.language import DEFAULT_LANGUAGE, Language
from ownwords.text.spans import Span, merged, overlapping, trimmed

_FENCE = re.compile(r"[-\s>*+\d.)]{0,40}(?:```|~~~|<pre|---|\+\+\+|\$\$)", re.IGNORECASE)


def tie(blocks: Sequence[Block], language: Language) -> None:
    """Add the ties that follow from the blocks' kinds to those that their markup made."""
    read = [k for k, block in enumerate(blocks) if block.is_read]
    is_dialogue = sum(map(_has_label, blocks)) > 1
    titles = Counter(block.text for block in blocks if block.level == UNMARKED)
    has_speakers = any(count > 1 for count in titles.values())  # as in a script
    for k, following in pairwise(read):
        block = blocks[k]
        if is_dialogue and _has_label(block):
            block.governs = max(block.governs, _count(blocks, k, until=("turn", "heading")))
        if block.kind == blocks[following].kind == "item" and _goes_on(blocks[following], language):
            block.governs = max(block.governs, following - k)
        if block.kind == "header":
            block.introduces = max(block.introduces, _count(blocks, k, during=("row", "comment")))
        elif block.kind == "heading" and block.level:
            block.introduces = _section(blocks, k)
            if has_speakers and block.level == UNMARKED:
                block.governs = block.introduces
        elif block.kind == blocks[following].kind == "turn" and block.text.rstrip().endswith("?"):
            block.introduces = following - k  # or the answer would seem to be another question's
        elif _is_unfenced(block) and _is_unfenced(blocks[following]):  # an empty line parted them
            block.introduces = following - k
        elif block.is_prose and _leads_on(block, blocks[following], language):
            block.introduces = _introduced(blocks, k, following)


def ready_made(
    text: str,
    blocks: Iterable[tuple[str, Span]],
    whole: Iterable[Span] = (),
    protected: Iterable[Span] = (),
    language: Language = DEFAULT_LANGUAGE,
) -> Document:
    """From the kind and span of each block, in order, with only white space between them.

    A `cell` is prose that cannot go altogether, and `heading 2` is a heading of that level.
    """
    tokens, made = merged(whole), list[Block]()
    for name, span in blocks:
        kind, _, level = name.partition(" ")
        start, end = trimmed(text, span)
        if start < end:
            own = [tokens[k] for k in overlapping(tokens, (start, end))]
            block = Block(cast(Kind, kind), text, (start, end), whole=own, joins=len(made))
            block.level = int(level or 1)
            if kind == "cell":
                block.kind = "prose"
                block.parent = Element((start, start), (end, end), is_required=True)
            made.append(block)
    tie(made, language)
    return Document(text, made).protecting(protected)


def _has_label(block: Block) -> bool:
    return block.kind == "turn" or (block.kind == "prose" and ":" in block.marker)


def _is_unfenced(block: Block) -> bool:
    return block.kind == "code" and not _FENCE.match(block.source, *block.body)


def _goes_on(step: Block, language: Language) -> bool:
    """Does it work on what the step before has named? `Bring it to the boil.`"""
    lexicon, words = language.lexicon, re.findall(r"[\w'’]+", step.text[:40].lower())[1:3]
    pronouns = (lexicon.THING_PRONOUN | lexicon.PLURAL_PRONOUN) - lexicon.LEANS_FORWARD
    return not pronouns.isdisjoint(words)


def _leads_on(block: Block, following: Block, language: Language) -> bool:
    """Does it end with a colon, or with a sentence about `the following` code or table?"""
    text = block.text.rstrip()
    if following.kind not in ("code", "header") or text.endswith((":", "：")):
        return text.endswith((":", "："))
    last_sentence = re.split(r"[.!?]\s", text[-400:])[-1].lower()
    return not language.lexicon.POINTS_AHEAD.isdisjoint(re.findall(r"\w+", last_sentence))


def _count(
    blocks: Sequence[Block], k: int, during: Sequence[str] = (), until: Sequence[str] = ()
) -> int:
    """How many blocks follow block k during or until certain kinds."""
    end = k + 1
    while end < len(blocks) and blocks[end].kind not in until:
        if during and blocks[end].kind not in during:
            break
        end += 1
    return end - k - 1


def _section(blocks: Sequence[Block], k: int) -> int:
    heading, end = blocks[k], k + 1
    around = heading.parent  # the smallest element that has more after the heading
    while around and around.closer[0] <= blocks[end].body[0]:
        around = around.parent
    while end < len(blocks) and not (around and around.closer[0] <= blocks[end].body[0]):
        if blocks[end].kind == "heading" and 0 < blocks[end].level <= heading.level:
            break
        end += 1
    return end - k - 1


def _introduced(blocks: Sequence[Block], k: int, first: int) -> int:
    """What a colon leads to: a whole list or table, or else one block."""
    kind = blocks[first].kind
    if kind in ("heading", "turn") and blocks[k].kind != "prose":
        return 0
    if blocks[k].kind == "item" and kind == "item":  # only its own items, and not the next
        return blocks[k].governs
    if kind in ("header", "row"):
        return first - k + _count(blocks, first, during=("row",))
    last = first
    while kind == "item":
        last += blocks[last].governs
        if last + 1 == len(blocks) or blocks[last + 1].kind != "item":
            break
        last += 1
    return 0 if kind == "heading" else last - k
