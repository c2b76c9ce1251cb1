"""The labels that say who speaks."""

import re
from collections import Counter
from dataclasses import replace

from ownwords.text.document import Block
from ownwords.text.language import Language
from ownwords.text.spans import merged, overlapping

_TIME = r"[\[(]?\d[\d:.,/ -]{2,22}(?i:[ap]m)?[\])]?"
_LABEL = re.compile(
    rf"(?:{_TIME}(?: -)? +)?(?:(?P<name>[\w@][\w.'’#-]{{0,30}}(?: [\w.'’#&-]{{1,30}}){{0,3}})"
    r"(?: ?[(\[][^()\[\]\n]{1,40}[)\]])?[:：]|\[[A-Z][\w .-]{0,30}\]:|\[SPEAKER_\d+\]|<[\w@+-]+>:?"
    r"|[A-Z][\w.'’-]*(?: [A-Z\d][\w.'’-]*){0,2} +[\[(]?\d\d?(?::\d\d){1,2}[\])]?(?=\r?\n|\Z)"
    r"|[A-Z][a-z]+(?: [A-Z\d][a-z]*)? [-–—](?= [A-Z])"
    r"|\[![A-Z]+\]|>>|!!! \w[^\n]{0,100}(?=\n))(?:\s+|\Z)"
)
_WORD = r"(?:[^\s:]|(?<=\d):(?=\d)){1,30}+"
LOOSE_LABEL = re.compile(
    rf"\s*(?P<name>{_WORD}(?: {_WORD}){{0,7}}):(?P<gap> +(?=\S)|(?<=[a-z]:)(?=[A-Z][a-z ']))"
)


def label_end(text: str, start: int, language: Language) -> int:
    """Where the label at `start` ends, or 0. `Dr Ames:` is one, and `He said:` is not."""
    if not (match := _LABEL.match(text, start)):
        return 0
    words = (match["name"] or "Name").split()
    is_title = not any(word[0].islower() for word in words)
    is_phrase = language.lexicon.FUNCTION_WORD.isdisjoint(map(str.lower, words)) and len(words) < 4
    is_phrase |= len(words) == 1
    has_letter = any(map(str.isalpha, "".join(words)))
    return match.end() if has_letter and (is_title or is_phrase) else 0


def is_preamble(label: str, language: Language) -> bool:
    """`Please note:` or `Short version:`, which a sentence by itself can do without."""
    return label.split()[-1].lower().removesuffix(":") in language.lexicon.PREAMBLE


def find_speakers(blocks: list[Block]) -> None:
    """Where most paragraphs start with a label, `Ann Lee, head of sales:` is one too.

    One that may only be a clause stays prose, and so needs the turn before it as well.
    """
    prose = [k for k, block in enumerate(blocks) if block.kind == "prose"]
    labels = {k: x for k in prose if (x := LOOSE_LABEL.match(blocks[k].text))}
    labelled = len(labels) + sum(block.kind == "turn" for block in blocks)
    if labelled < max(len(prose) - len(labels), 2):
        return
    names = Counter(label["name"] for label in labels.values())
    for k, label in labels.items():
        block, words = blocks[k], label["name"].split()
        gap = block.source_span(label.span("gap"))
        if not overlapping(merged([*block.whole, *block.marked]), gap):
            is_sure = names[label["name"]] > 1 or (words[0][0] + words[-1][0]).isupper()
            opener, body = (block.extent[0], gap[1]), (gap[1], block.body[1])
            part = block.part("turn" if is_sure else "prose", body, opener)
            blocks[k] = replace(part, parent=block.parent, joins=block.joins, governs=block.governs)
