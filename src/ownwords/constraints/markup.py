"""What a sentence's markup forbids and costs, and what is protected in it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ownwords.arrays import Ints
from ownwords.constraints.units import Unit
from ownwords.decode.problem import Clause, Constraints
from ownwords.text.document import Block, Mark
from ownwords.text.render import Renderer
from ownwords.text.spans import Span, overlapping, trimmed
from ownwords.text.tokens import Kind, Sentence

# At the start of a line, Markdown would take it for a heading, a bullet, a quotation or the like.
_STARTS_A_BLOCK = re.compile(
    r"(?:#{1,6}|[-+*]|\d{1,9}[.)]|[-=_*]{2,})$|>|\||```[^`]*$|~~~|\$\$$|\[.*\]:$|<[/!?a-zA-Z][^@:]*$"
)


@dataclass(frozen=True)
class Marked:
    """A sentence in its block."""

    block: Block
    sentence: Sentence
    protected: Sequence[Span]

    @cached_property
    def spans(self) -> list[Span]:
        """Of tokens 1 to n, in the source."""
        return [self.block.source_span(span) for span in self.sentence.spans[1:-1]]

    @cached_property
    def kept(self) -> list[int]:
        """The tokens that are protected."""
        spans = self.spans if self.protected else []
        return [t for t, span in enumerate(spans, 1) if overlapping(self.protected, span)]

    @cached_property
    def marks(self) -> list[tuple[Mark, int, int]]:
        """Each with the first and last of the tokens that it holds."""
        if not self.block.marks:
            return []
        near = self.block.marks_near((self.spans[0][0], self.spans[-1][1]))
        held = ((mark, overlapping(self.spans, mark.content)) for mark in near)
        return [(mark, own[0] + 1, own[-1] + 1) for mark, own in held if own]

    @property
    def starts_block(self) -> bool:
        start = self.sentence.spans[0][0]
        return start < 200 and not self.block.text[:start].strip()

    @property
    def is_priced_exactly(self) -> bool:
        """A mark round several sentences is priced in each, a protected gap as a space, and a
        lost space as staying lost."""
        block, spans = self.block, self.sentence.spans
        if Renderer(self.sentence).touches_previous:
            return False
        held = (trimmed(block.text, block.text_span(mark.content)) for mark, _, _ in self.marks)
        if any(start < spans[0][0] or end > spans[-1][1] for start, end in held):
            return False
        return not (self.kept and "\n" in block.text[spans[0][0] : spans[-1][1]])

    def constrained(self, rules: Constraints) -> Constraints:
        sentence, source, allowed = self.sentence, self.block.source, rules.allowed.copy()
        kinds, kept = sentence.kind_array, self.kept
        spared = {(-token,) for token in sentence.unpaired if token in kept} if kept else set()
        clauses = [clause for clause in rules.clauses if clause not in spared]
        clauses += [(token,) for token in kept]
        articles = Renderer(sentence).articles if kept else ()  # protected, so never respelled
        clauses += [(t + 1,) for t in kept if t in articles and t < len(sentence)]
        for token, (start, end) in enumerate(self.spans, 1):
            if token > self.starts_block and _STARTS_A_BLOCK.match(source, start, end):
                allowed[0, token] &= token in kept[:1] and token == 1
        stop = len(sentence)
        if stop > 2 and sentence.words[stop - 1].isdigit():  # or it would read as item 1999.
            clauses.append((1 - stop, *range(1, stop - 1)))
        if sentence.words[stop] in (":", "："):
            clauses.append((stop,))
        clauses += self._announcements()
        for _, first, last in self.marks:
            # Markdown's emphasis cannot start at a comma, or end at a mark that touches a word.
            inner = np.arange(first + 1, last + 1)
            allowed[:first, inner[kinds[inner] > Kind.OPEN]] = False
            for token in range(first, last):
                if sentence.is_mark[token] and not sentence.gap_before(token + 1):
                    allowed[token, last + 1 : -1] &= sentence.is_mark[last + 1 : -1]
        return replace(rules, allowed=allowed, clauses=clauses)

    def _announcements(self) -> Iterator[Clause]:
        """Code or a reply that is given word for word stays with the word that leads to it, and
        a reply with the condition for it."""
        words, lexicon = self.sentence.words, self.sentence.language.lexicon
        for token, span in enumerate(self.spans if self.block.whole else (), 1):
            if token > 2 and overlapping(self.block.whole, span):
                is_reply = words[token][0] in "\"“'" and " " in words[token]
                if words[token - 1] == ":":
                    yield from [(2 - token, token), (-token, token - 1)]
                elif is_reply:
                    yield 1 - token, token
                for t, word in enumerate(self.sentence.lower[:token] if is_reply else ()):
                    if word in lexicon.CONDITION or word in lexicon.TIME_CONDITION:
                        yield -t, token

    def surcharge(self, unit: Unit, cited: Callable[[Unit, Span], int]) -> Ints:
        """[i, j]: what its markup adds to the price of token j after token i."""
        source, words, spans = self.block.source, self.sentence.words, self.spans
        added = np.zeros((len(words), len(words)), np.int64)
        for token, (start, end) in enumerate(spans, 1):
            if source[start:end] != words[token]:
                added[:, token] += unit.measure(source[start:end]) - unit.measure(words[token])
                added[:, token] += cited(unit, (start, end))
        for mark, first, last in self.marks:
            outside = (span for span in mark[:2] if not overlapping(spans, span))
            cost = sum(inner_cost(unit, source[a:b]) + cited(unit, (a, b)) for a, b in outside)
            added[:first, first : last + 1] += cost
            added[last + 1 :, first : last + 1] += cost
        return added


def inner_cost(unit: Unit, markup: str) -> int:
    """What it adds to a text in which it touches a word at each end."""
    return unit.measure(f"x{markup}x") - unit.measure("xx") if markup else 0
