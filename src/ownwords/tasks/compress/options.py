"""The options of `compress`, `fuse` and `summarize`, checked once wherever they come from."""

import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any, Literal, TypedDict, get_args

from ownwords.errors import BadInputError
from ownwords.tasks import checks

Style = Literal["edit", "headline"]
MOST_ALTERNATIVES = 50
MOST_PHRASES = 1000
LONGEST_QUERY = 1000


class BudgetKeywords(TypedDict, total=False):
    """Fields of `Options`, for type checkers. None leaves an option as it is."""

    words: int | None
    rate: float | None
    exact: bool
    guards: bool
    pretokenized: bool
    verbatim: bool
    chars: int | None
    tokens: int | None
    tokenizer: str | os.PathLike[str] | None
    keep: str | Sequence[str] | None
    drop: str | Sequence[str] | None
    query: str | None
    keep_attribution: bool
    time_limit: float | None


class SharedKeywords(BudgetKeywords, total=False):
    tree: bool
    decoder: str | None
    alternatives: int | None
    ladder: bool
    explain: bool


class Keywords(SharedKeywords, total=False):
    """Those of `compress`."""

    style: Style
    ellipsis: bool
    reorder: bool
    psi: float | None
    conllu: str | None
    frames: Sequence[Mapping[str, Any]] | None
    amr: str | None
    keep_frame: str | Sequence[str] | None


class FusionKeywords(SharedKeywords, total=False):
    """Those of `fuse`."""

    splice: bool


class SummaryKeywords(BudgetKeywords, total=False):
    """Those of `summarize`."""

    style: Style
    ellipsis: bool


@dataclass(frozen=True)
class Options:
    words: int | None = None
    rate: float | None = None
    exact: bool = False
    style: Style = "edit"
    guards: bool = True
    pretokenized: bool = False
    verbatim: bool = False
    tree: bool = False
    decoder: str | None = None
    chars: int | None = None
    tokens: int | None = None
    tokenizer: str | None = None
    keep: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    query: str | None = None
    keep_attribution: bool = False
    ellipsis: bool = False
    alternatives: int | None = None
    ladder: bool = False
    time_limit: float | None = None
    reorder: bool = False
    psi: float | None = None
    explain: bool = False
    conllu: str | None = None
    splice: bool = True
    frames: object = None  # checked against the text, once that is known
    amr: str | None = None
    keep_frame: tuple[str, ...] = ()

    @classmethod
    def of(cls, keywords: Mapping[str, Any], verb: type = Keywords) -> "Options":
        checks.known(keywords, verb)
        tokenizer = keywords.get("tokenizer")
        if not isinstance(tokenizer, str | os.PathLike | None):
            raise checks.refuse("tokenizer", "a name or a path", tokenizer)
        return cls(tokenizer=os.fspath(tokenizer) if tokenizer else None).overridden_by(keywords)

    def overridden_by(self, row: Mapping[str, Any]) -> "Options":
        """`tokenizer` is ignored: a row can name no file."""
        changes = checks.changes(row, _CHECKS)
        return replace(self, **changes) if changes else self

    def only(self, verb: type) -> "Options":
        """Without the options of other verbs, which a row may have set."""
        return Options(**{name: getattr(self, name) for name in verb.__annotations__})

    @property
    def wants_variety(self) -> bool:
        return self.ladder or bool(self.alternatives)

    def tokenizer_for_tokens(self) -> str:
        if not self.tokenizer:
            raise BadInputError("tokens needs a tokenizer: add --tokenizer NAME_OR_FILE.")
        return self.tokenizer

    def word_budget(self, words_in: int) -> int | None:
        budgets = [] if self.words is None else [self.words]
        if self.rate is not None:
            # As a fraction, because 0.29 * 100 is 28.999... in floating point.
            budgets.append(max(math.floor(Fraction(str(self.rate)) * words_in), 1))
        if self.exact and not budgets:
            raise BadInputError("exact needs a word budget: give words or rate too.")
        return min(budgets, default=None)


def _style(name: str, value: object) -> str:
    if not (isinstance(value, str) and value.lower() in get_args(Style)):
        raise checks.refuse(name, "edit or headline", value)
    return value.lower()


def _phrases(name: str, value: object) -> tuple[str, ...]:
    phrases = [value] if isinstance(value, str) else value
    if not (
        isinstance(phrases, list | tuple | set | frozenset)
        and len(phrases) <= MOST_PHRASES
        and all(isinstance(phrase, str) for phrase in phrases)
    ):
        raise checks.refuse(name, f"a phrase, or a list of at most {MOST_PHRASES}", value)
    return tuple(phrase for phrase in phrases if phrase.strip())


def _query(name: str, value: object) -> str | None:
    if len(checks.text(name, value)) > LONGEST_QUERY:
        raise checks.refuse(name, f"at most {LONGEST_QUERY} characters", value)
    return str(value).strip() or None


_CHECKS: checks.Checks = {
    **{field.name: checks.flag for field in fields(Options) if field.type is bool},
    **dict.fromkeys(["words", "chars", "tokens"], checks.count),
    **dict.fromkeys(["keep", "drop", "keep_frame"], _phrases),
    "frames": lambda _, frames: frames,
    "amr": checks.text,
    "rate": checks.rate,
    "style": _style,
    "decoder": checks.text,
    "conllu": checks.text,
    "psi": checks.share,
    "query": _query,
    "alternatives": checks.count_up_to(MOST_ALTERNATIVES),
    "time_limit": checks.seconds,
}
