"""Chosen cuts as one text, in which no block runs into another."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ownwords.constraints.units import Unit
from ownwords.tasks.summarize.cuts import Cut
from ownwords.text.render import ELLIPSIS

_ENDED = re.compile(r"[.!?…。！？] ?[\"'”’)\]]*$")


@dataclass(frozen=True)
class Layout:
    ready_split: bool
    ellipsis: bool
    passages: int

    def write(self, cuts: Sequence[Cut]) -> tuple[str, tuple[tuple[int, int, int], ...]]:
        parts: list[str] = []
        spans = []
        cuts = sorted(cuts, key=lambda cut: cut.passage.number)
        for before, cut in zip([None, *cuts], cuts, strict=False):
            block, text = cut.passage.block, cut.text
            follows = cut.passage.number == (before.passage.number + 1 if before else 0)
            if self._marks(cut) and not (follows or (parts and parts[-1].endswith(ELLIPSIS))):
                text = ELLIPSIS + text.removeprefix(ELLIPSIS)
            if block.marker and not (before and before.passage.block is block):
                text = _marker(cut) + text
                spans.append((cut.passage.source, *block.marker))
            parts += [self._gap(before, cut) if before else "", text]
            for passage, start, end in cut.runs:
                spans += [(passage.source, *span) for span in passage.block.located((start, end))]
        if self._marks(cuts[-1]) and cuts[-1].passage.number < self.passages - 1:
            parts[-1] = parts[-1].removesuffix(ELLIPSIS) + ELLIPSIS
        return "".join(parts), tuple(spans)

    def cost(self, cut: Cut, unit: Unit) -> int:
        """With its marker and its share of the gaps, which is an estimate."""
        is_plain = cut.passage.block.kind == "prose" and has_ended(cut.text)
        gap = "\n" if is_plain else "\n\n"
        return unit.measure(gap + _marker(cut) + ELLIPSIS * self._marks(cut) + cut.text)

    def _marks(self, cut: Cut) -> bool:
        return self.ellipsis and cut.passage.is_prose

    def _gap(self, before: Cut, cut: Cut) -> str:
        above, block = before.passage.block, cut.passage.block
        is_closed = has_ended(before.text)
        if above is block or (self.ready_split and is_closed):
            return " "
        in_one_table = cut.passage.header is not None and cut.passage.header in (
            before.passage.number,
            before.passage.header,
        )
        are_alike = above.kind == block.kind and (
            block.marker if block.kind == "item" else block.kind == "prose" and is_closed
        )
        return "\n" if in_one_table or are_alike or self.ready_split else "\n\n"


def has_ended(text: str) -> bool:
    return bool(_ENDED.search(text[-9:]))


def _marker(cut: Cut) -> str:
    block = cut.passage.block
    return block.document[slice(*block.marker)] + " " if block.marker else ""
