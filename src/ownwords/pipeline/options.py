"""The options that several verbs have. A verb takes a group of them by inheriting it."""

from collections.abc import Sequence
from os import PathLike
from typing import Annotated, Literal, TypedDict, get_args

from ownwords.pipeline import values
from ownwords.pipeline.declaration import Option
from ownwords.pipeline.values import COUNT, NAME_OR_PATH, PHRASES, SECONDS, SHARE, TEXT

Style = Literal["edit", "news", "headline"]
CharacterUnit = Literal["code-points", "utf-16", "graphemes"]
LONGEST_QUERY = 1000  # characters


class BudgetOptions(TypedDict, total=False):
    words: Annotated[
        int | None, Option("At most N words.", COUNT, "N", as_key="At most this many words.")
    ]
    rate: Annotated[
        float | None,
        Option(
            "At most this share of the input's words.",
            values.number("above 0 and at most 1", most=1),
            "R",
            as_key="At most this share of the words.",
        ),
    ]
    chars: Annotated[
        int | None,
        Option("At most N characters.", COUNT, "N", as_key="At most this many characters."),
    ]
    chars_unit: Annotated[
        CharacterUnit,
        Option(
            "What --chars counts.",
            values.one_of(*get_args(CharacterUnit)),
            "code-points|utf-16|graphemes",
            default="code-points",
            as_key="What chars counts.",
        ),
    ]
    tokens: Annotated[
        int | None,
        Option(
            "At most N tokens of --tokenizer.",
            COUNT,
            "N",
            as_key="At most this many tokens of the tokenizer.",
        ),
    ]
    tokenizer: Annotated[
        str | PathLike[str] | None,
        Option(
            "A hub model, a tokenizer.json, or an encoding such as o200k_base.",
            NAME_OR_PATH,
            "NAME_OR_FILE",
            is_not_for_rows=True,
        ),
    ]
    exact: Annotated[bool, Option("Exactly the word budget.")]


class GuardOptions(TypedDict, total=False):
    """What a cut may do to a sentence."""

    guards: Annotated[bool, Option("Guard the meaning.", default=True)]
    keep_attribution: Annotated[bool, Option("Keep who said it with what was said.")]
    min_confidence: Annotated[
        float | None, Option("Make no cut that is less likely to be publishable.", SHARE, "P")
    ]
    verbatim: Annotated[bool, Option("Repair no capital and no a/an.")]
    keep: Annotated[
        Sequence[str],
        Option("Must stay.", PHRASES, "PHRASE", as_key="Phrases that must stay whole."),
    ]


class TimeOptions(TypedDict, total=False):
    time_limit: Annotated[
        float | None,
        Option(
            "Seconds an item.",
            SECONDS,
            "S",
            as_key="Seconds of work, after which the best output so far is sent.",
        ),
    ]


class SteeringOptions(TypedDict, total=False):
    drop: Annotated[
        Sequence[str], Option("Must go.", PHRASES, "PHRASE", as_key="Phrases that must go.")
    ]
    query: Annotated[
        str | None, Option("Prefer what answers this.", values.query(LONGEST_QUERY), "TEXT")
    ]
    pretokenized: Annotated[
        bool,
        Option(
            "Tokens are split on spaces, and joined by spaces.",
            as_key="Tokens are split on spaces.",
        ),
    ]


class ShorteningOptions(BudgetOptions, GuardOptions, SteeringOptions, TimeOptions):
    """What `compress`, `fuse` and `summarize` all have."""


class ProtectionOptions(TypedDict, total=False):
    protect: Annotated[
        Sequence[str],
        Option(
            "Every match stays, unchanged.",
            values.PATTERNS,
            "REGEX",
            as_key="Regular expressions whose every match stays, unchanged.",
            is_not_for_rows=True,
            in_its_place="protect_spans",
        ),
    ]
    protect_spans: Annotated[
        Sequence[Sequence[int]] | None,
        Option(
            "Each [start, end] stays, unchanged. Of several documents: [document, start, end].",
            values.SPANS,
            is_of_one_text=True,
        ),
    ]


class StyleOptions(TypedDict, total=False):
    style: Annotated[
        Style,
        Option(
            "Trim as an editor would, more tersely as in news, or to the core claim.",
            values.one_of(*get_args(Style)),
            "edit|news|headline",
            default="edit",
            as_key="Trim as an editor would, more tersely as in news, or to the core.",
        ),
    ]
    ellipsis: Annotated[bool, Option("Mark each cut with an ellipsis.")]


class SentenceOptions(TypedDict, total=False):
    """For a verb that can choose among sentences."""

    whole_sentences: Annotated[bool, Option("Choose sentences, and cut none.")]
    max_sentences: Annotated[
        int | None,
        Option("At most N sentences.", COUNT, "N", as_key="At most this many sentences."),
    ]


class RecordOptions(TypedDict, total=False):
    """What can be added to a record."""

    alternatives: Annotated[
        int | None,
        Option(
            "Add the K best texts.",
            values.count(most=50),
            "K",
            as_key="Add this many best texts.",
            implies_json=True,
        ),
    ]
    ladder: Annotated[bool, Option("Add the best text at every length.", implies_json=True)]
    tree: Annotated[bool, Option("Add the dependency tree.", implies_json=True)]
    explain: Annotated[bool, Option("Add a linear model's weightiest features.", implies_json=True)]


class DecoderOptions(TypedDict, total=False):
    decoder: Annotated[
        str | None,
        Option(
            "Default: the model's own.",
            TEXT,
            "NAME",
            as_key="A decoder's name. Default: the model's own.",
        ),
    ]
