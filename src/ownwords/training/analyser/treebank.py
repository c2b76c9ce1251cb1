"""Universal Dependencies treebanks, as labels in the analyser's scheme."""

import gzip
import zlib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Protocol

from ownwords.errors import BadInputError
from ownwords.formats.conllu import Parsed, parse_sentence
from ownwords.text.language import DEFAULT_LANGUAGE, Language
from ownwords.text.parse import Parse
from ownwords.training.analyser.spacy_labels import TeacherToken


class Converter(Protocol):
    """A language's `clearnlp`."""

    def convert(self, parsed: Parsed) -> Parse: ...


def read_treebank(
    path: Path, language: Language = DEFAULT_LANGUAGE
) -> Iterator[tuple[str, list[TeacherToken]]]:
    """Each sentence's text and converted tree, as a teacher gives them, but without names."""
    for place, block in _blocks(path):
        try:
            parsed = parse_sentence(block, language=language)
        except BadInputError as error:
            raise BadInputError(f"{place}: {error}") from error
        if not any(parsed.parse.tags):
            raise BadInputError(f"{place}: the words need Penn tags in the fifth column, XPOS.")
        yield parsed.sentence.text, _taught(parsed)


def _taught(parsed: Parsed) -> list[TeacherToken]:
    converter: Converter = parsed.sentence.language.part("clearnlp")
    parse = converter.convert(parsed)
    return [
        TeacherToken(*span, parse.tags[t], (parse.heads[t] or t) - 1, parse.labels[t], "")
        for t, span in enumerate(parsed.sentence.spans[1:-1], 1)
    ]


def _blocks(path: Path) -> Iterator[tuple[str, str]]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for _, group in groupby(enumerate(file, 1), lambda numbered: numbered[1].isspace()):
                lines = list(group)
                if any(line.strip() and not line.startswith("#") for _, line in lines):
                    yield f"{path}:{lines[0][0]}", "".join(line for _, line in lines)
    except (OSError, EOFError, zlib.error) as error:
        raise BadInputError(f"{path}: {getattr(error, 'strerror', None) or error}.") from error
    except UnicodeError as error:
        raise BadInputError(f"{path}: this is not UTF-8 text. Save it as UTF-8.") from error
