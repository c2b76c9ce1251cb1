"""A shortened text as the least that must be struck out of the body, and typed into it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from ownwords.formats.word.body import Body
from ownwords.text.spans import Span

_TOKEN = re.compile(r"\w+|\S")
_PARTED = re.compile(r"(\S*)(\s*)(.*)", re.DOTALL)


class Edits:
    """White space beside no cut is left as it is, unless `tidy`: then it is no longer than the
    output's, which a budget in characters needs."""

    def __init__(self, body: Body, spans: Sequence[Span], output: str, tidy: bool) -> None:
        self._body, self._text, self._tidy = body, body.text, tidy
        self._starts = [paragraph.start for paragraph in body.paragraphs]
        self.gone = bytearray(len(body.text))  # 1 for each character that is deleted
        self.inserted: dict[int, str] = {}  # by position: a capital, the n of "an", an ellipsis
        ends = [(-1, -1), *self._matches(spans, output), (len(body.text), len(output))]
        for (before, written_before), (after, written_after) in pairwise(ends):
            written = output[written_before + 1 : written_after]
            if self._text[before + 1 : after] != written:
                self._join(before + 1, after, written)
            if self._text[after : after + 1] != (
                character := output[written_after : written_after + 1]
            ):
                self._delete(after, after + 1)
                self._insert(after + 1, character)
        self._spare_objects()

    def accepted(self) -> str:
        """The body's text once the edits are made."""
        parts: list[str] = []
        for paragraph in self._body.paragraphs:
            text = "".join(
                self.inserted.get(k, "") + self._text[k] * (not self.gone[k])
                for k in range(paragraph.start, paragraph.end)
            ) + self.inserted.get(paragraph.end, "")
            if text.strip():
                parts += [self._text[paragraph.start - 1] if parts else "", text]
        return "".join(parts)

    def _matches(self, spans: Sequence[Span], output: str) -> Iterator[tuple[int, int]]:
        """Each visible character that comes out, in either case: where it was, and where it is."""
        kept = [token for span in spans for token in _TOKEN.finditer(self._text, *span)]
        written = list(_TOKEN.finditer(output))
        ours, theirs = ([token[0].lower() for token in side] for side in (kept, written))
        for step in Levenshtein.opcodes(ours, theirs, score_hint=64):
            sides = kept[step.src_start : step.src_end], written[step.dest_start : step.dest_end]
            for old, new in zip(*sides, strict=False):
                for k, (was, now) in enumerate(zip(old[0], new[0], strict=False)):
                    if was.lower() != now.lower():
                        break
                    yield old.start() + k, new.start() + k

    def _join(self, start: int, end: int, written: str) -> None:
        """Make the gap between two kept characters read as `written`."""
        paragraphs = self._body.paragraphs
        first, last = (bisect_right(self._starts, k) - 1 for k in (start - 1, end))
        last += end == len(self._text)
        parted = _PARTED.fullmatch(written)
        assert parted
        left, space, right = parted.groups()
        if first == last:
            self._close_up(start, end, left, space, right)
            return
        if first < 0:
            left, right = "", written.strip()
        else:
            self._trim(start, paragraphs[first].end)
            self._insert(start, left)
        for paragraph in paragraphs[first + 1 : last]:
            self._delete(paragraph.start, paragraph.end)
        if last < len(paragraphs):
            opening = self._text[paragraphs[last].start : end]
            indent = 0 if self._tidy else len(opening) - len(opening.lstrip())
            self._trim(paragraphs[last].start + indent, end)
            self._insert(end, right.strip())

    def _close_up(self, start: int, end: int, left: str, space: str, right: str) -> None:
        gap = self._text[start:end]
        spaces = [start + k for k, character in enumerate(gap) if character.isspace()]
        if len(spaces) == len(gap) and (space or not gap) and not (left or right):
            self._delete(start + len(space) if self._tidy else end, end)
        else:
            self._delete(start, end)
            if "\n" in space and "\n" in gap:
                self.gone[start + gap.index("\n")] = 0
            elif space and spaces:
                self.gone[start if spaces[0] == start else spaces[-1]] = 0
            elif space:
                left += " "
        self._insert(start, left)
        self._insert(end, right)

    def _spare_objects(self) -> None:
        """An equation or a page break has characters that no run holds."""
        for paragraph in self._body.paragraphs:
            edges = [edge for piece in paragraph.pieces for edge in piece[:2]]
            edges = [paragraph.start, *edges, paragraph.end]
            for start, end in zip(edges[::2], edges[1::2], strict=True):
                if any(self.gone[start:end]):
                    self.gone[start:end] = bytes(end - start)
                    for position in range(start + 1, end + 1):
                        self.inserted.pop(position, None)

    def _trim(self, start: int, end: int) -> None:
        if self._tidy or self._text[start:end].strip():
            self._delete(start, end)

    def _delete(self, start: int, end: int) -> None:
        self.gone[start:end] = b"\1" * len(self.gone[start:end])

    def _insert(self, position: int, text: str) -> None:
        if text:
            self.inserted[position] = self.inserted.get(position, "") + text
