"""The stretches of a text that must go, given by their places and not by their spelling."""

from collections.abc import Sequence

from ownwords.constraints.markup import Marked
from ownwords.errors import BadInputError, InfeasibleError
from ownwords.pipeline.phrases import Phrases
from ownwords.tasks.compress.layout import Layout
from ownwords.text.document import Block, Document
from ownwords.text.spans import Span, merged, overlapping, trimmed
from ownwords.text.tokens import Sentence


def banned_spans(text: str, given: Sequence[Sequence[int]] | None) -> list[Span]:
    for span in given or ():
        if len(span) != 2 or span[1] > len(text):
            raise BadInputError(
                f"drop_spans has {list(span)}, but each must be [start, end] in the text's "
                f"{len(text)} characters."
            )
    return merged(trimmed(text, (start, end)) for start, end in given or ())


def ban(
    spans: Sequence[Span],
    document: Document,
    sentences: Sequence[tuple[Block, Sentence]],
    phrases: Phrases,
    layout: Layout | None,
) -> None:
    """Every token that a span touches goes, and so does a block that is only ever kept whole."""
    for start, end in spans:
        phrases.dropped.append(phrase := f"{document.text[start:end]:.60}")
        if overlapping(document.protected, (start, end)):
            raise InfeasibleError(f'"{phrase}" is protected, so it cannot be dropped.')
    for clauses, (block, sentence) in zip(phrases.clauses, sentences, strict=True):
        places = enumerate(Marked(block, sentence, ()).spans, 1)
        clauses += [(-token,) for token, place in places if overlapping(spans, place)]
    for k, block in enumerate(document.blocks):
        if layout and overlapping(spans, block.opener if block.is_prose else block.extent):
            layout.banned.add(k)
