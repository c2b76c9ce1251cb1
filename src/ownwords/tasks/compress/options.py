"""The options of `compress`."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from ownwords.pipeline.declaration import Option
from ownwords.pipeline.options import (
    DecoderOptions,
    ProtectionOptions,
    RecordOptions,
    SentenceOptions,
    ShorteningOptions,
    StyleOptions,
)
from ownwords.pipeline.values import PHRASES, SHARE, SPANS, TEXT, Kind, one_of

# Frames are checked against the text, once that is known.
_FRAMES = Kind(list, lambda _, frames: frames, {"type": "array", "items": {"type": "object"}})


class CompressOptions(
    ShorteningOptions,
    ProtectionOptions,
    StyleOptions,
    SentenceOptions,
    RecordOptions,
    DecoderOptions,
    total=False,
):
    reorder: Annotated[bool, Option("Let an ILP leave the input's word order.")]
    psi: Annotated[
        float | None,
        Option(
            "For dual-lp and dual-mst: the path's share of the token scores.",
            SHARE,
            "R",
            as_key="The path's share of the token scores, in a dual decoder.",
        ),
    ]
    keep_frame: Annotated[
        Sequence[str],
        Option(
            "Keep this event and who takes part.",
            PHRASES,
            "NAME",
            as_key="Events to keep, with those who take part.",
        ),
    ]
    frame_source: Annotated[
        str | None,
        Option(
            "Where plain text gets its frames, which the record then has. Default: predicates.",
            one_of("predicates", "framenet"),
            "predicates|framenet",
        ),
    ]
    drop_spans: Annotated[
        Sequence[Sequence[int]] | None,
        Option("The words of each [start, end] must go.", SPANS, is_of_one_text=True),
    ]
    conllu: Annotated[
        str | None,
        Option("The sentence's tokens and parse, in CoNLL-U.", TEXT, is_of_one_text=True),
    ]
    frames: Annotated[
        Sequence[Mapping[str, Any]] | None,
        Option("The text's semantic frames.", _FRAMES, is_of_one_text=True),
    ]
    amr: Annotated[
        str | None, Option("The sentence's AMR, in PENMAN notation.", TEXT, is_of_one_text=True)
    ]
