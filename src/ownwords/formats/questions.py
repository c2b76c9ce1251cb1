"""Questions with their documents and answers, for training and measuring relevance."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ownwords.errors import BadInputError
from ownwords.formats.pairs import required_rows, texts_of


@dataclass(frozen=True)
class Question:
    query: str
    answers: list[str]  # any one will do, and each is in the documents' own words
    documents: list[str]
    gold: int | None = None  # the document that answers; by default, any that has an answer


def read_questions(path: Path) -> list[Question]:
    """A row has `documents`, and either the keys of one question or a list of `questions`."""
    questions = []
    for place, row in required_rows(path):
        documents, asked = texts_of(place, row, "documents"), row.get("questions", [row])
        if not (isinstance(asked, list) and all(isinstance(each, dict) for each in asked)):
            raise BadInputError(f'{place}: "questions" must be a list of objects.')
        questions += [_question(place, each, documents) for each in asked]
    return questions


def _question(place: str, row: dict[str, Any], documents: list[str]) -> Question:
    query, gold = row.get("query"), row.get("gold")
    if not (isinstance(query, str) and query.strip()):
        raise BadInputError(f'{place}: "query" must be a text with at least one word.')
    if gold is not None and not (type(gold) is int and 0 <= gold < len(documents)):
        raise BadInputError(f'{place}: "gold" must be the number of a document, counted from 0.')
    return Question(query, texts_of(place, row, "answers"), documents, gold)
