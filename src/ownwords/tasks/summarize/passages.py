"""Documents as passages: the sentences, and the blocks that are kept whole or not at all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ownwords.formats.markdown import Block, plain, read_blocks
from ownwords.text.language import Language
from ownwords.text.sentences import split_sentences
from ownwords.text.terms import content_terms, terms
from ownwords.text.tokens import Sentence, tokenize

_LONGEST_READY = 100  # tokens; past this, a sentence that the user split off is split again


@dataclass(frozen=True, eq=False)
class Passage:
    number: int  # through all the documents
    source: int  # the first number of its spans
    place: int  # within its document
    block: Block
    sentence: Sentence
    heading: int | None  # the passage that heads its section
    header: int | None  # and its table

    @property
    def is_prose(self) -> bool:
        return self.block.kind in ("prose", "item")

    @property
    def text(self) -> str:
        spans = self.sentence.spans
        return self.block.text[spans[0][0] : spans[-1][1]] if self.is_prose else self.block.text

    @cached_property
    def size(self) -> int:
        return len(self.text.split())

    @cached_property
    def terms(self) -> list[str]:
        return terms(self.sentence)

    @cached_property
    def stems(self) -> frozenset[str]:
        return content_terms(self.terms, self.sentence.language)


def read_passages(
    texts: Sequence[str], ready_split: bool, pretokenized: bool, language: Language
) -> Iterator[Passage]:
    """With `ready_split`, the texts are the sentences of one document."""
    number = first = 0
    for source, text in enumerate(texts):
        first = first if ready_split else number
        heading = header = None
        for block in [plain(text, tidy=not pretokenized)] if ready_split else read_blocks(text):
            header = header if block.kind == "row" else None
            for sentence in _sentences(block, ready_split, pretokenized, language):
                if any(map(str.isalnum, "".join(sentence.words))) or block.kind != "prose":
                    yield Passage(number, source, number - first, block, sentence, heading, header)
                    heading = number if block.kind == "heading" else heading
                    header = number if block.kind == "header" else header
                    number += 1


def _sentences(
    block: Block, ready_split: bool, pretokenized: bool, language: Language
) -> Iterator[Sentence]:
    if ready_split or block.kind not in ("prose", "item"):
        sentence = tokenize(block.text, pretokenized=pretokenized, language=language)
        if not ready_split or len(sentence) <= _LONGEST_READY:
            return iter([sentence])
    return split_sentences(
        block.text, pretokenized=pretokenized, language=language, longest=_LONGEST_READY
    )
