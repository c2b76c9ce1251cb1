"""What only the playground asks of the server."""

from base64 import b64decode
from io import BytesIO
from pathlib import Path

from ownwords.errors import BadInputError
from ownwords.formats.markup import read_document
from ownwords.formats.word.blocks import read_word
from ownwords.pipeline.declaration import Row
from ownwords.pipeline.values import TEXT
from ownwords.text.document import Block
from ownwords.text.language import Language
from ownwords.text.spans import Span, merged
from ownwords.text.tokens import Kind
from ownwords.web.choices import Choices
from ownwords.workers import stop_if_abandoned


def settings(choices: Choices) -> dict[str, object]:
    """The tokenizer is named without its folder."""
    tokenizer = choices.tokenizer and Path(choices.tokenizer).name
    return {"models": choices.names, "tokenizer": tokenizer}


def file_text(row: Row, language: Language) -> dict[str, object]:
    """Of a Word file. Other documents are refused, by what they are."""
    name, encoded = (TEXT.check(key, row.get(key)) for key in ("name", "base64"))
    try:
        data = b64decode(encoded, validate=True)
    except ValueError as error:
        raise BadInputError('"base64" must be the bytes of a file, in Base64.') from error
    document = read_word(BytesIO(data), name, language)
    return {"text": "\n\n".join(document.text[slice(*x.extent)] for x in document.blocks)}


def words(row: Row, language: Language) -> dict[str, object]:
    """The spans that `compress` keeps or cuts whole, so that the page never splits a text."""
    document = read_document(TEXT.check("text", row.get("text")), language)
    blocks = (block for block in document.blocks if block.is_read)
    spans = (x.source_span(span) for x in blocks for span in _words_in(x, language))
    return {"words": merged(spans)}


def _words_in(block: Block, language: Language) -> list[Span]:
    spans: list[Span] = []
    for sentence in block.sentences(language):
        stop_if_abandoned()
        for (start, end), kind in zip(sentence.spans, sentence.kinds, strict=True):
            if kind == Kind.CLITIC and spans and spans[-1][1] == start:
                spans[-1] = spans[-1][0], end
            elif kind in (Kind.WORD, Kind.CLITIC):
                spans.append((start, end))
    return spans
