"""The options of `summarize`."""

from ownwords.pipeline.options import ProtectionOptions, ShorteningOptions, StyleOptions


class SummarizeOptions(ShorteningOptions, ProtectionOptions, StyleOptions, total=False):
    pass
