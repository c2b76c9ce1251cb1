"""The options of `summarize`."""

from ownwords.pipeline.options import ShorteningOptions, StyleOptions


class SummarizeOptions(ShorteningOptions, StyleOptions, total=False):
    pass
