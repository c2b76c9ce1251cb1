"""A language is a folder beside `english/`, found by its name. These are its parts about words."""

import re
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast


class Lexicon(Protocol):
    """The properties that code outside the folder asks for."""

    CLAUSE_START: frozenset[str]
    CONDITION: frozenset[str]
    FIRST_PERSON: frozenset[str]
    FUNCTION_WORD: frozenset[str]
    JOINS_CLAUSES: frozenset[str]
    LEANS_FORWARD: frozenset[str]
    HEADS_REFERENCES: frozenset[str]
    PREAMBLE: frozenset[str]
    LINKING: frozenset[str]
    AFTER_CLOCK: frozenset[str]
    COPULA: frozenset[str]
    MONTH: frozenset[str]
    NEGATION: frozenset[str]
    PLURAL_PRONOUN: frozenset[str]
    POINTS_AHEAD: frozenset[str]
    REPLYING: frozenset[str]
    SENTENCE_OPENER: frozenset[str]
    STARTS_PHRASE: frozenset[str]
    THING_PRONOUN: frozenset[str]
    TIME_CONDITION: frozenset[str]
    TITLE: frozenset[str]


class Tags(Protocol):
    """Classes of the tags that its analyser gives."""

    ADJECTIVE: frozenset[str]
    CLAUSE_VERB: frozenset[str]
    CONNECTIVE: frozenset[str]
    FINITE: frozenset[str]
    NUMERAL: frozenset[str]
    PROPER_NOUN: frozenset[str]
    STOP: frozenset[str]


class Features(Protocol):
    """What scorers and measures count. A tuple has the starts of tags, and a set has words."""

    ADJECTIVE: tuple[str, ...]
    ADVERB: tuple[str, ...]
    INTERJECTION: tuple[str, ...]
    NAME_OR_NUMBER: tuple[str, ...]
    NOUN: tuple[str, ...]
    OPEN_CLASS: tuple[str, ...]
    VERB: tuple[str, ...]
    NEGATION: frozenset[str]
    NOT_CONTENT: frozenset[str]
    NOT_IN_INITIALS: frozenset[str]

    def coarse_tag(self, tag: str) -> str: ...


class Writing(Protocol):
    ISO_CODE: str
    STEMMER: str
    ARTICLES: frozenset[str]
    CLITIC: re.Pattern[str]
    ELIDED_START: re.Pattern[str]
    FULL_FORMS: dict[str, str]
    FULL_FORMS_BEFORE: dict[str, dict[str, str]]
    VARIANTS: dict[str, str]

    def owns_apostrophe(self, word: str) -> bool: ...

    def has_own_capital(self, word: str, tag: str, name_type: str) -> bool: ...

    def is_article(self, word: str, follows_a_word: bool, shouting: bool) -> bool: ...

    def article_before(self, article: str, word: str, shouting: bool) -> str: ...

    def lemma(self, word: str, tag: str) -> str: ...


class Language(NamedTuple):
    name: str

    @property
    def lexicon(self) -> Lexicon:
        return cast(Lexicon, _module(self.name, "lexicon"))

    @property
    def tags(self) -> Tags:
        return cast(Tags, _module(self.name, "tags"))

    @property
    def features(self) -> Features:
        return cast(Features, _module(self.name, "features"))

    @property
    def writing(self) -> Writing:
        return cast(Writing, _module(self.name, "writing"))

    def part(self, name: str) -> Any:
        """A module of its folder. Whoever asks has a protocol that says what is in it."""
        return _module(self.name, name)

    def is_installed(self) -> bool:
        places = import_module("ownwords").__path__
        lexicons = (Path(place, self.name, "lexicon.txt") for place in places)
        return self.name.isalpha() and any(path.is_file() for path in lexicons)


DEFAULT_LANGUAGE = Language("english")


@cache
def _module(language: str, part: str) -> Any:
    return import_module(f"ownwords.{language}.{part}")
