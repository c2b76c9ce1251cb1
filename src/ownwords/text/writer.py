"""What is kept of a document, put back in its structure."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from ownwords.text.document import Block, Document, Element, Mark
from ownwords.text.render import ELLIPSIS, Renderer
from ownwords.text.spans import Span, merged, overlapping, trimmed


class Piece(NamedTuple):
    """Of the output. Only white space and ellipses come from nowhere."""

    text: str
    span: Span | None = None


class Part(NamedTuple):
    """Some tokens of a sentence, or with no renderer a whole block."""

    block: Block
    renderer: Renderer | None = None
    tokens: Sequence[int] = ()
    follows: bool = True  # nothing was lost just before it
    is_followed: bool = True  # or it is the last, and the text went on
    fused: str | None = None  # what stands in its place


class _Word(NamedTuple):
    before: str
    span: Span
    reading: str = ""
    repaired: str = ""


@dataclass(frozen=True)
class Writer:
    document: Document
    decorates: bool = True  # or else emphasis, links and pictures go, as in a summary

    def write(self, parts: Iterable[Part]) -> tuple[str, list[Span]]:
        """The text, and where each run of it came from. `parts` are in order."""
        bodies = {
            self.numbers[block]: self.body(block, list(own))
            for block, own in groupby(parts, lambda part: part.block)
        }
        return joined(self.document.text, self.assembled(bodies))

    def assembled(self, bodies: dict[int, list[Piece]]) -> Iterator[Piece]:
        """The blocks' bodies with their markers, the markup round them and the notes they cite."""
        blocks, bodies = self.document.blocks, self._unavoidable(bodies) | bodies
        before = None
        for k in sorted(bodies):
            yield from self.between(before, k)
            if bodies[k]:
                yield from [self._typed(blocks[k].opener), *bodies[k]]
                yield self._typed(blocks[k].closer)
            before = k
        if before is not None:
            yield from (self._typed(x.closer) for x in self._shown(self.lines[before])[::-1])

    def between(self, before: int | None, k: int) -> list[Piece]:
        """What parts two blocks, or starts the output."""
        closed = self.lines[before][self._depth(before, k) :] if before is not None else []
        return [
            *(self._typed(element.closer) for element in self._shown(closed)[::-1]),
            *([] if before is None else [self.gap(before, k)]),
            *(self._typed(element.opener) for element in self.opened(before, k)),
        ]

    def opened(self, before: int | None, k: int) -> list[Element]:
        return self._shown(self.lines[k][0 if before is None else self._depth(before, k) :])

    def gap(self, before: int, k: int) -> Piece:
        """The source's own gap where that is safe, and else an empty line."""
        block, depth = self.document.blocks[k], self._depth(before, k)
        first = self._firsts[self.lines[k][depth]] if depth < len(self.lines[k]) else k
        own = self._typed((self._extent(first - 1, depth)[1], self._extent(k, depth)[0]))
        if before == k - 1 or before >= k - block.joins:
            is_framed = self.opened(before, k) or self._shown(self.lines[before][depth:])
            would_touch = block.is_prose and not (own.text or is_framed)
            return Piece("\n") if would_touch and before < k - 1 else own
        return Piece(2 * ("\r\n" if "\r\n" in own.text else "\n"))

    def body(self, block: Block, parts: Sequence[Part]) -> list[Piece]:
        if parts[0].renderer is None:
            words, ending = [_Word("", block.body)], ""
        else:
            words, ending = self._words(block, parts)
        spans = [word.span for word in words]
        active = [m for m in block.marks if self._shows(m) and overlapping(spans, m.content)]
        tags = sorted((span, side) for m in active for side, span in enumerate(m[:2]))
        unseen = self._unseen(block)
        pieces, position = list[Piece](), block.body[0]
        for word in [*words, _Word(ending, (block.body[1], block.body[1]))]:
            start = word.span[0]
            if pieces and word.reading and self._protects((position - 1, start + 1)):
                pieces.append(self._typed((position, start)))
            else:
                own = tags[bisect_left(tags, ((position,),)) : bisect_left(tags, ((start,),))]
                pieces += [self._typed(span) for span, is_closer in own if is_closer]
                pieces.append(Piece(word.before))
                pieces += [self._typed(span) for span, is_closer in own if not is_closer]
            pieces += self._spelled(word, unseen)
            position = word.span[1]
        return pieces

    @cached_property
    def numbers(self) -> dict[Block, int]:
        return {block: k for k, block in enumerate(self.document.blocks)}

    @cached_property
    def lines(self) -> list[list[Element]]:
        """The elements round each block, outermost first."""
        lines = []
        for block in self.document.blocks:
            line, element = [], block.parent
            while element:
                line.append(element)
                element = element.parent
            lines.append(line[::-1])
        return lines

    @cached_property
    def _firsts(self) -> dict[Element, int]:
        """The first block in each element."""
        return {x: k for k in reversed(range(len(self.lines))) for x in self.lines[k]}

    def _words(self, block: Block, parts: Sequence[Part]) -> tuple[list[_Word], str]:
        words: list[_Word] = []
        ending = ""
        for last, part in pairwise([parts[0], *parts]):
            assert part.renderer
            renderer, sentence = part.renderer, part.renderer.sentence
            runs, own_ending = ([], "") if part.fused else self._runs(block, renderer, part.tokens)
            start = runs[0].before if runs else ""
            if renderer.ellipsis and not part.follows and not ending:
                start = ELLIPSIS
            if words:
                is_next = part.follows and not (part.fused or last.fused)
                touches = is_next and renderer.touches(part.tokens, last.tokens)
                start = ending + " " * (not touches) + start
            if part.fused:
                at = block.source_span(sentence.spans[0])
                words.append(_Word(start + part.fused, at))
            else:
                words += [runs[0]._replace(before=start), *runs[1:]]
            ending = ELLIPSIS if renderer.ellipsis and not part.is_followed else own_ending
        return words, ending

    def _runs(
        self, block: Block, renderer: Renderer, tokens: Sequence[int]
    ) -> tuple[list[_Word], str]:
        """Words that come out as they were typed, with their gaps, count as one."""
        if (key := (renderer, tuple(tokens))) in self._known_runs:
            return self._known_runs[key]
        sentence, text, runs = renderer.sentence, self.document.text, list[_Word]()
        written, ending = renderer.words(tokens)
        for token, (before, word) in zip(tokens, written, strict=True):
            span, reading = block.source_span(sentence.spans[token]), sentence.words[token]
            last = runs[-1] if runs and word == reading else None
            if last and last.repaired == last.reading and text[last.span[1] : span[0]] == before:
                runs[-1] = _Word(last.before, (last.span[0], span[1]), reading, word)
            else:
                runs.append(_Word(before, span, reading, word))
        return self._known_runs.setdefault(key, (runs, ending))

    @cached_property
    def _known_runs(self) -> dict[tuple[Renderer, tuple[int, ...]], tuple[list[_Word], str]]:
        """The rungs of a ladder share most of their sentences."""
        return {}

    def _spelled(self, word: _Word, unseen: Sequence[Span]) -> list[Piece]:
        start, end = word.span
        hidden = (edge for k in overlapping(unseen, word.span) for edge in unseen[k])
        edges = [start, *(min(max(edge, start), end) for edge in hidden), end]
        pieces = [self._typed(span) for span in zip(edges[::2], edges[1::2], strict=True)]
        if word.repaired != word.reading and not overlapping(self.document.protected, word.span):
            typed = pieces[0].text
            if typed == word.reading:
                pieces[0] = Piece(word.repaired, pieces[0].span)
            elif typed[:1] == word.reading[0] and word.repaired[1:] == word.reading[1:]:
                pieces[0] = Piece(word.repaired[0] + typed[1:], pieces[0].span)
        return pieces

    def _protects(self, span: Span) -> bool:
        protected = self.document.protected
        own = [protected[k] for k in overlapping(protected, span)[:1]]
        return any(start <= span[0] and span[1] <= end for start, end in own)

    def _unseen(self, block: Block) -> list[Span]:
        if self.decorates:
            return []
        return merged(span for mark in block.marks if not self._shows(mark) for span in mark[:2])

    def _shows(self, mark: Mark) -> bool:
        protected = self.document.protected
        is_wanted = self.decorates or not mark.is_decoration
        return is_wanted or any(overlapping(protected, span) for span in mark[:2])

    def _shown(self, elements: Sequence[Element]) -> list[Element]:
        protected = self.document.protected
        return [
            x
            for x in elements
            if self.decorates
            or not x.is_decoration
            or overlapping(protected, x.opener)
            or overlapping(protected, x.closer)
        ]

    def _unavoidable(self, bodies: dict[int, list[Piece]]) -> dict[int, list[Piece]]:
        """The notes that are cited, and the keys of a record whose values were not chosen."""
        blocks, added = self.document.blocks, dict[int, list[Piece]]()
        held = {element for k in bodies for element in self.lines[k]}
        for k, block in enumerate(blocks):
            element = block.parent
            if element and element.is_required and element not in held:
                held.add(element)
                added |= {k: []} if element.opener[0] < element.opener[1] else {}
        notes = [k for k, block in enumerate(blocks) if block.cited_at and k not in bodies]
        written = [piece.span for body in bodies.values() for piece in body if piece.span]
        written += [blocks[k].opener for k in bodies]
        while notes and written:  # a note may cite another
            spans = merged(written)
            cited = [
                k for k in notes if any(overlapping(spans, (x, x + 1)) for x in blocks[k].cited_at)
            ]
            added |= {k: [self._typed(blocks[k].body)] for k in cited}
            notes, written = [k for k in notes if k not in added], [blocks[k].body for k in cited]
        return added

    def _depth(self, before: int, k: int) -> int:
        """How many elements two blocks share."""
        return sum(a is b for a, b in zip(self.lines[before], self.lines[k], strict=False))

    def _extent(self, k: int, depth: int) -> Span:
        """Of a block with the elements round it, but for the outermost `depth`."""
        if outer := self.lines[k][depth : depth + 1]:
            return outer[0].opener[0], outer[0].closer[1]
        return self.document.blocks[k].extent

    def _typed(self, span: Span) -> Piece:
        return Piece(self.document.text[span[0] : span[1]], span)


def joined(source: str, pieces: Iterable[Piece]) -> tuple[str, list[Span]]:
    """Pieces make one span for as long as they are spaced as in the source."""
    texts, spans, spacing = [], list[Span](), ""
    for text, span in pieces:
        texts.append(text)
        if not (span and text.strip()):
            spacing += text
            continue
        start, end = trimmed(source, span)
        spacing += source[span[0] : start]
        is_run = spans and start - spans[-1][1] == len(spacing)
        if is_run and source.startswith(spacing, spans[-1][1]):
            start = spans.pop()[0]
        spans.append((start, end))
        spacing = source[end : span[1]]
    return "".join(texts), spans
