"""The options of `align`."""

from typing import Annotated

from ownwords.pipeline.declaration import Option
from ownwords.pipeline.options import DecoderOptions, TimeOptions
from ownwords.pipeline.values import count


class AlignOptions(TimeOptions, DecoderOptions, total=False):
    # In a corpus's rows, `possible` is a list of links.
    possible: Annotated[bool, Option("Add the looser links.", other_use=list)]
    pretokenized: Annotated[bool, Option("Tokens are split on spaces.")]
    max_phrase: Annotated[
        int | None,
        Option(
            "Tokens in an ILP's phrase. Default: 3.",
            count(most=6),
            "N",
            as_key="Tokens in an ILP's phrase.",
        ),
    ]
