"""Chosen cuts as one text, each document's in its own structure."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ownwords.constraints.phrases import occurrences
from ownwords.constraints.units import Unit
from ownwords.tasks.summarize.cuts import Cut
from ownwords.tasks.summarize.options import SummarizeOptions
from ownwords.text.document import Block, Document, Element
from ownwords.text.render import ELLIPSIS, Renderer
from ownwords.text.spans import NOWHERE
from ownwords.text.writer import Part, Writer

Written = tuple[str, tuple[tuple[int, int, int], ...]]  # a text and its spans
_ENDED = re.compile(r"[.!?…。！？] ?[\"'”’)\]]*$")


@dataclass(frozen=True)
class Layout:
    ready_split: bool
    options: SummarizeOptions
    passages: int
    fixed: Mapping[int, str] = field(default_factory=dict)  # documents that stay whole
    _writers: dict[Document, Writer] = field(default_factory=dict)

    def write(self, cuts: Sequence[Cut]) -> Written:
        texts: list[str] = []
        spans: list[tuple[int, int, int]] = []
        for text, own in self.by_document(cuts).values():
            if texts and self.ready_split:
                texts.append(" " if has_ended(texts[-1]) else "\n")
            elif texts:
                texts.append("\n\n")
            texts.append(text)
            spans += own
        return "".join(texts), tuple(spans)

    def by_document(self, cuts: Sequence[Cut]) -> dict[int, Written]:
        cuts = sorted(cuts, key=lambda cut: cut.passage.number)
        pieces: dict[int, Written] = {k: (x, ((k, 0, len(x)),)) for k, x in self.fixed.items()}
        last, text = -1, ""
        for source, group in groupby(cuts, lambda cut: cut.passage.source):
            own, parts = self._under_own_headings(list(group)), list[Part]()
            for cut in own:
                number = cut.passage.number
                was_marked = not parts and text.endswith(ELLIPSIS)
                is_followed = cut is not cuts[-1] or number == self.passages - 1
                parts.append(self._part(cut, number == last + 1 or was_marked, is_followed))
                last = number
            writer = self._writer(own[0])
            text, written = writer.write(_lists_apart(parts, writer))
            pieces[source] = text, tuple(_with_fused(own, [(source, *span) for span in written]))
        return dict(sorted(pieces.items()))

    def cost(self, cut: Cut, unit: Unit) -> int:
        """With its markers and its share of the gaps, which is an estimate."""
        passage, text = cut.passage, cut.text
        block, is_first = passage.block, not passage.is_prose or passage.marked.starts_block
        if block.marks or block.escapes or not block.is_prose:
            text = "".join(x.text for x in self._writer(cut).body(block, [self._part(cut)]))
        frame: list[Block | Element] = [
            block,
            *(x for x in [block.parent] if x and not x.is_decoration and is_first),
        ]
        opener = "".join(block.source[slice(*x.opener)] for x in frame[::-1])
        closer = "".join(block.source[slice(*x.closer)] for x in frame)
        gap = "\n\n" if is_first and not (self.ready_split or block.joins) else "\n"
        mark = ELLIPSIS * (self.options["ellipsis"] and passage.is_prose)
        return unit.measure(gap + opener + mark + text + closer)

    def _writer(self, cut: Cut) -> Writer:
        document = cut.passage.document
        if document not in self._writers:
            self._writers[document] = Writer(document, decorates=False)
        return self._writers[document]

    def _part(self, cut: Cut, follows: bool = True, is_followed: bool = True) -> Part:
        passage, options = cut.passage, self.options
        if not passage.is_prose:
            return Part(passage.block)
        renderer = Renderer(passage.sentence, options["verbatim"], options["ellipsis"])
        tokens = [token for own, token in cut.tokens if own is passage]
        fused = cut.text if len(tokens) < len(cut.tokens) else None
        return Part(passage.block, renderer, tokens, follows, is_followed, fused)

    def _under_own_headings(self, cuts: list[Cut]) -> list[Cut]:
        """A heading goes where the words of a later section would come to stand under it."""
        kept: list[Cut] = []
        numbers = self._writer(cuts[0]).numbers
        for cut in reversed(cuts):
            passage, block = cut.passage, cut.passage.block
            if block.kind == "heading" and block.introduces and not passage.ties.required:
                end = numbers[block] + block.introduces
                later = (x.passage.block for x in reversed(kept) if numbers[x.passage.block] > end)
                is_asked = any(occurrences(passage.sentence, x) for x in self.options["keep"])
                after = next(later, block)
                if not is_asked and (after.kind != "heading" or after.level > block.level):
                    continue
            kept.append(cut)
        return kept[::-1]


def _lists_apart(parts: Sequence[Part], writer: Writer) -> Iterator[Part]:
    """Two lists in a row would be read as one, so the heading between them comes back. The next
    section then needs its own, or it would seem to stand under that."""
    blocks, before, section_end = writer.document.blocks, -1, None
    for part in parts:
        block, k = part.block, writer.numbers[part.block]
        is_new_list = block.kind == "item" and 0 <= before < k - block.joins
        would_merge = is_new_list and _is_in_a_list(blocks[before])
        has_left = section_end is not None and k > section_end
        if block.kind != "heading" and (would_merge or has_left):
            headings = (j for j in range(k - 1, before, -1) if blocks[j].kind == "heading")
            if (j := next(headings, None)) is not None:
                yield Part(blocks[j])
                section_end, has_left = j + blocks[j].introduces, False
        before, section_end = k, None if has_left else section_end
        yield part


def _is_in_a_list(block: Block) -> bool:
    """One of Markdown's, which no tag closes."""
    is_indented = not block.is_prose and block.source[block.body[0]].isspace()
    return is_indented or (block.kind == "item" and block.opener != NOWHERE)


def has_ended(text: str) -> bool:
    return bool(_ENDED.search(text[-9:]))


def _with_fused(
    cuts: Sequence[Cut], spans: list[tuple[int, int, int]]
) -> list[tuple[int, int, int]]:
    """The writer knows nothing of where a fusion's words came from."""
    placed = [(span[1], [span]) for span in spans]
    for cut in cuts:
        if any(passage is not cut.passage for passage, _ in cut.tokens):
            runs = [
                (p.source, *x) for p, *run in cut.runs for x in p.block.located((run[0], run[1]))
            ]
            placed.append((cut.passage.marked.spans[0][0], runs))
    return [span for _, own in sorted(placed, key=lambda each: each[0]) for span in own]
