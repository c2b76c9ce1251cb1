"""The options of `summarize`."""

from typing import Annotated

from ownwords.pipeline.declaration import Option
from ownwords.pipeline.options import (
    ProtectionOptions,
    SentenceOptions,
    ShorteningOptions,
    StyleOptions,
)
from ownwords.pipeline.values import SHARE


class SummarizeOptions(
    ShorteningOptions, ProtectionOptions, StyleOptions, SentenceOptions, total=False
):
    min_relevance: Annotated[
        float | None,
        Option("Keep no sentence that is less likely to answer the query.", SHARE, "P"),
    ]
