"""The options of `fuse`."""

from typing import Annotated

from ownwords.pipeline.declaration import Option
from ownwords.pipeline.options import DecoderOptions, RecordOptions, ShorteningOptions


class FuseOptions(ShorteningOptions, RecordOptions, DecoderOptions, total=False):
    splice: Annotated[
        bool,
        Option(
            "Take words from more than one sentence.",
            default=True,
            as_key="Allow words from more than one sentence.",
        ),
    ]
    union: Annotated[
        bool, Option("Say everything that the sentences say, once, in as many as that takes.")
    ]
