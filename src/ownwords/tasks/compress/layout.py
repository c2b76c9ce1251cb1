"""A document as a row of things to keep or lose: its sentences, and its blocks that stay whole."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ownwords.constraints.markup import Marked, inner_cost
from ownwords.constraints.phrases import occurrences
from ownwords.constraints.units import SENTENCES, Unit
from ownwords.decode.selection.linked import BARRED, GONE, Links
from ownwords.pipeline.phrases import Phrases
from ownwords.text.document import Block, Document, Element
from ownwords.text.language import Language
from ownwords.text.render import Renderer
from ownwords.text.spans import Span, overlapping
from ownwords.text.tokens import Sentence, tokenize
from ownwords.text.writer import Part, Writer

START = -1


class Leaf(NamedTuple):
    block: int
    sentence: int | None  # or it is the whole block


@dataclass
class _Ties:
    """In terms of the leaf that is kept just before or just after."""

    earliest: list[int]  # [leaf]: the one before it is at least this
    latest: list[int]  # and the one after it at most this
    required: dict[int, int]  # by its last leaf, the first of a run that cannot all go
    reach: list[int]  # [leaf]: up to which leaf it matters whether one from here on was kept


class Layout:
    def __init__(self, document: Document, sentences: Sequence[tuple[Block, Sentence]]) -> None:
        self.document, self.writer = document, Writer(document)
        self.marked = [Marked(*each, document.protected) for each in sentences]
        own = [Leaf(self.writer.numbers[block], k) for k, (block, _) in enumerate(sentences)]
        wholes = [
            k for k, block in enumerate(document.blocks) if block.is_read and not block.is_prose
        ]
        self.leaves = sorted([*own, *(Leaf(k, None) for k in wholes)])
        self.places = [k for k, leaf in enumerate(self.leaves) if leaf.sentence is not None]
        self._blocks = [leaf.block for leaf in self.leaves]
        self.required: set[int] = set()  # blocks
        self.banned: set[int] = set()
        self._links: dict[Unit, Links] = {}

    def find(
        self, keep: Sequence[str], drop: Sequence[str], phrases: Phrases, language: Language
    ) -> None:
        """Add the phrases that stand outside the sentences: in a whole block, or in a label."""
        for k in sorted(set(self._blocks)) if keep or drop else ():
            block = self.document.blocks[k]
            words = tokenize(block.marker if block.is_prose else block.text, language=language)
            for phrase in drop:
                if occurrences(words, phrase):
                    self.banned.add(k)
                    phrases.dropped += [phrase] * (phrase not in phrases.dropped)
            for phrase in keep:
                if phrase not in phrases.kept and occurrences(words, phrase):
                    self.required.add(k)
                    phrases.kept.append(phrase)
                    phrases.had_a_choice = True

    def write(
        self, sentences: Mapping[int, tuple[Renderer, Sequence[int]]], wholes: Sequence[int]
    ) -> tuple[str, list[Span]]:
        kept = sorted([*wholes, *(self.places[k] for k in sentences)])
        parts = []
        for before, k in zip([START, *kept], kept, strict=False):
            block, sentence = self.leaves[k]
            renderer, tokens = (None, ()) if sentence is None else sentences[sentence]
            is_followed = k < kept[-1] or k == len(self.leaves) - 1
            parts.append(
                Part(self.document.blocks[block], renderer, tokens, before == k - 1, is_followed)
            )
        return self.writer.write(parts)

    def cost(self, leaf: int, unit: Unit) -> int:
        """Of a whole block."""
        block = self.document.blocks[self.leaves[leaf].block]
        if unit is SENTENCES:
            return int(block.kind in SENTENCES.WHOLE_KINDS)
        typed = self.document.text[slice(*block.body)]
        return unit.measure(typed.lstrip()) + self.cited(unit, block.body)

    def cited(self, unit: Unit, span: Span) -> int:
        """What the notes cost that a stretch of the source cites."""
        places, notes = self._citations
        own = notes[bisect_left(places, span[0]) : bisect_left(places, span[1])]
        return sum(inner_cost(unit, "\n" + self.document.text[slice(*x.body)]) for x in set(own))

    @cached_property
    def is_priced_exactly(self) -> bool:
        return not self._citations[0] and all(each.is_priced_exactly for each in self.marked)

    @cached_property
    def _citations(self) -> tuple[list[int], list[Block]]:
        found = [(place, note) for note in self.document.blocks for place in note.cited_at]
        found.sort(key=lambda each: each[0])
        return [place for place, _ in found], [note for _, note in found]

    def _run(self, first: int, last: int) -> tuple[int, int]:
        """The first and last leaves of a run of blocks."""
        return bisect_left(self._blocks, first), bisect_right(self._blocks, last) - 1

    @cached_property
    def _ties(self) -> _Ties:
        blocks, count, protected = self.document.blocks, len(self.leaves), self.document.protected
        ties = _Ties([START] * count, [count] * count, {}, list(range(count)))

        def matters(first: int, last: int) -> None:
            ties.reach[first] = max(ties.reach[first], last)

        def needed(head: int, followers: tuple[int, int]) -> None:
            matters(head, followers[1])
            for k in range(followers[0], followers[1] + 1):
                ties.earliest[k] = max(ties.earliest[k], head)

        def required(first: int, last: int) -> None:
            matters(first, last)
            ties.required[last] = max(ties.required.get(last, first), first)

        elements: dict[Element, tuple[int, int]] = {}
        for b in sorted(set(self._blocks)):
            block, (first, last) = blocks[b], self._run(b, b)
            matters(first, self._run(b, b + 1)[1])
            matters(self._run(b - block.joins, b)[0], last)
            elements |= {x: (elements.get(x, (first,))[0], last) for x in self.writer.lines[b]}
            if not (b in self.banned and block.kind == "heading"):
                needed(first, self._run(b + 1, b + block.governs))
                if (introduced := self._run(b + 1, b + block.introduces))[1] > last:
                    needed(last, introduced)
                    ties.latest[last] = introduced[1]
            frame = [block.opener, block.closer] if block.is_prose else [block.extent]
            if b in self.required or any(overlapping(protected, span) for span in frame):
                required(first, last)
        for element, run in elements.items():
            is_protected = any(overlapping(protected, x) for x in (element.opener, element.closer))
            (required if element.is_required or is_protected else matters)(*run)

        # A rule, a badge or a heading is not an output by itself.
        is_filler = [blocks[b].kind in ("other", "heading") for b in self._blocks]
        if not all(is_filler):
            start = is_filler.index(False)
            ties.latest[:start] = [min(latest, count - 1) for latest in ties.latest[:start]]
            for k in range(start, count):
                if is_filler[k] and ties.latest[k] == count and ties.required.get(k) != k:
                    needed(start, (k, k))
        return ties

    @cached_property
    def _states(self) -> tuple[list[list[int]], list[list[int]]]:
        """Before each leaf: for each state a leaf that was kept last, and where the state moves."""
        ties, lasts, moves = self._ties, [[START]], []
        borders: list[int] = []  # earlier leaves that part the states
        for k in range(len(self.leaves)):
            borders = [first for first in [*borders, k] if ties.reach[first] > k]
            states: dict[tuple[int, int, bool], int] = {}
            following, move = [k], []
            for last in lasts[-1]:
                latest = len(self.leaves) if last == START else ties.latest[last]
                key = bisect_right(borders, last), latest, last == START
                if latest <= k or last < ties.required.get(k, START):
                    move.append(GONE)
                    continue
                if key not in states:
                    states[key] = len(following)
                    following.append(last)
                move.append(states[key])
            lasts.append(following)
            moves.append(move)
        return lasts, moves

    def links(self, unit: Unit) -> Links:
        if unit in self._links:
            return self._links[unit]
        (lasts, moves), earliest = self._states, self._ties.earliest
        size = len(lasts), max(map(len, lasts))
        links = Links(np.full(size, BARRED), np.full((size[0] - 1, size[1]), GONE))
        for k, move in enumerate(moves):
            links.move[k, : len(move)] = move
            for state, last in enumerate(lasts[k]):
                if last >= earliest[k]:
                    links.step[k, state] = self._step(last, k, unit)
        for state, last in enumerate(lasts[-1]):
            if last != START and self._ties.latest[last] == len(self.leaves):
                links.step[-1, state] = 0
        self._links[unit] = links
        return links

    def _step(self, last: int, k: int, unit: Unit) -> int:
        """What the gap and the markup cost, beside leaf k itself, if it follows leaf `last`."""
        if unit is SENTENCES:
            return 0
        b, sentence = self.leaves[k]
        block, text = self.document.blocks[b], self.document.text
        before = None if last == START else self.leaves[last].block
        closers, lead = [], " "
        if before != b:
            opened: list[Element | Block] = [*self.writer.opened(before, b), block]
            lead = "" if before is None else self.writer.gap(before, b).text
            lead += "".join(text[slice(*x.opener)] for x in opened)
            closers = [text[slice(*x.closer)] for x in opened]
        if sentence is None:
            typed = text[slice(*block.body)]
            lead += typed[: len(typed) - len(typed.lstrip())]
        elif before == b and last == k - 1:
            above, own = (self.marked[s].sentence.spans for s in (sentence - 1, sentence))
            lead = " " * (above[-1][1] < own[0][0])
        edge = "" if before is None else "x"
        cost = unit.measure(f"{edge}{lead}x") - unit.measure(edge) - unit.measure("x")
        return cost + sum(inner_cost(unit, closer) for closer in closers)
