"""The five verbs."""

from typing import Any

from ownwords.tasks.align.options import AlignOptions
from ownwords.tasks.align.result import Alignment
from ownwords.tasks.compress.options import CompressOptions
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.fuse.options import FuseOptions
from ownwords.tasks.fuse.result import Fusion
from ownwords.tasks.running import Verb
from ownwords.tasks.subtitles.options import SubtitleOptions
from ownwords.tasks.subtitles.result import Subtitles
from ownwords.tasks.summarize.options import SummarizeOptions
from ownwords.tasks.summarize.result import Summary

RowResult = Compression | Fusion | Alignment | Summary

COMPRESS = Verb("compress", ("text",), CompressOptions, Compression, task="compress")
FUSE = Verb("fuse", ("sentences",), FuseOptions, Fusion, task="fuse")
ALIGN = Verb("align", ("source", "target"), AlignOptions, Alignment, task="align")
SUMMARIZE = Verb(
    "summarize", ("documents", "sentences", "messages"), SummarizeOptions, Summary, task="summarize"
)
SUBTITLES = Verb("subtitles", ("text",), SubtitleOptions, Subtitles, task="compress")
VERBS: dict[str, Verb[Any]] = {
    verb.name: verb for verb in (COMPRESS, FUSE, ALIGN, SUMMARIZE, SUBTITLES)
}
