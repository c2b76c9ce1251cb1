"""The public verbs over loaded models."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from io import BytesIO
from typing import Any, Unpack

from ownwords.errors import BadInputError, OwnwordsError
from ownwords.formats.word import files
from ownwords.pipeline.declaration import Row, lists_options
from ownwords.pipeline.request import Result
from ownwords.processes import Processes, Work
from ownwords.score.model_set import Models
from ownwords.tasks.align.options import AlignOptions
from ownwords.tasks.align.result import Alignment
from ownwords.tasks.compress.options import CompressOptions
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.fuse.options import FuseOptions
from ownwords.tasks.fuse.result import Fusion
from ownwords.tasks.running import Verb, plain_row
from ownwords.tasks.subtitles.options import SubtitleOptions
from ownwords.tasks.subtitles.result import Subtitles
from ownwords.tasks.summarize.options import SummarizeOptions
from ownwords.tasks.summarize.result import Summary
from ownwords.tasks.verbs import ALIGN, COMPRESS, FUSE, SUBTITLES, SUMMARIZE
from ownwords.text.document import Document, text_of
from ownwords.workers import in_batches

Texts = Sequence[str] | Row


class Engine(Models):
    """Models in memory, safe to share between threads. A verb that fails raises an
    `OwnwordsError`."""

    @lists_options
    def compress(self, text: str | Document, **options: Unpack[CompressOptions]) -> Compression:
        """Shorten `text` by deleting words."""
        return self._one(COMPRESS, {"text": text}, options)

    @lists_options
    def compress_many(
        self,
        items: Iterable[str | Row],
        *,
        jobs: int | None = None,
        **options: Unpack[CompressOptions],
    ) -> Iterator[Compression | OwnwordsError]:
        """Compress lazily, in order, on `jobs` cores (default: all).

        An item is a text, or a row with `text`, perhaps an `id`, and options of its own. An item
        that fails does not stop the rest: its error is yielded in its place.
        """
        return self._many(COMPRESS, items, "texts", options, jobs)

    @lists_options
    def compress_docx(
        self,
        source: files.Source,
        output: files.Target,
        *,
        track: bool = True,
        **options: Unpack[CompressOptions],
    ) -> Compression:
        """Write a Word file again with its cuts as tracked changes, or without `track` as made."""
        from ownwords.tasks.word import Manuscript  # here, so that text needs no XML library

        files.check_target(output, source)
        with files.opened(source) as (stream, name):
            manuscript = Manuscript(stream, name)
        revision = manuscript.shorten(COMPRESS.over(lambda: self, options))
        revision.write(written := BytesIO(), track)
        files.save(written.getvalue(), output)
        return revision.result

    @lists_options
    def fuse(self, sentences: Sequence[str], **options: Unpack[FuseOptions]) -> Fusion:
        """Say in one sentence what `sentences` share."""
        return self._one(FUSE, {"sentences": sentences}, options)

    @lists_options
    def fuse_many(
        self, items: Iterable[Texts], *, jobs: int | None = None, **options: Unpack[FuseOptions]
    ) -> Iterator[Fusion | OwnwordsError]:
        """As `compress_many`. An item is a list of sentences, or a row with `sentences`."""
        return self._many(FUSE, items, "groups", options, jobs)

    @lists_options
    def align(
        self, source: str | Document, target: str | Document, **options: Unpack[AlignOptions]
    ) -> Alignment:
        """Link the words that say the same."""
        return self._one(ALIGN, {"source": text_of(source), "target": text_of(target)}, options)

    @lists_options
    def align_many(
        self,
        items: Iterable[Texts],
        *,
        jobs: int | None = None,
        **options: Unpack[AlignOptions],
    ) -> Iterator[Alignment | OwnwordsError]:
        """As `compress_many`. An item is a pair of texts, or a row with `source` and `target`."""
        return self._many(ALIGN, items, "pairs", options, jobs)

    @lists_options
    def summarize(
        self,
        documents: str | Document | Sequence[str | Document] | None = None,
        *,
        sentences: Sequence[str] | None = None,
        messages: Sequence[Row] | None = None,
        jobs: int | None = None,
        **options: Unpack[SummarizeOptions],
    ) -> Summary:
        """Fit `documents`, a ready-split document's `sentences` or `messages` to one budget."""
        given = {"documents": documents, "sentences": sentences, "messages": messages}
        if len(row := {key: value for key, value in given.items() if value is not None}) != 1:
            raise BadInputError("summarize takes either documents or sentences, or else messages.")
        return self._one(SUMMARIZE, row, options, jobs)

    @lists_options
    def summarize_many(
        self,
        items: Iterable[Texts],
        *,
        jobs: int | None = None,
        **options: Unpack[SummarizeOptions],
    ) -> Iterator[Summary | OwnwordsError]:
        """As `compress_many`. An item is documents, or a row with one of the three inputs."""
        return self._many(SUMMARIZE, items, "items", options, jobs)

    @lists_options
    def subtitles(
        self, text: str, *, jobs: int | None = None, **options: Unpack[SubtitleOptions]
    ) -> Subtitles:
        """Fit the cues of an SRT, WebVTT or ASS file, given as its text, to a reading speed."""
        return self._one(SUBTITLES, {"text": text, "language": self.language}, options, jobs)

    def _one(self, verb: Verb[Result], item: Row, options: Row, jobs: int | None = 1) -> Result:
        return verb.over(lambda: self, options, jobs).one(plain_row(item))

    def _many(
        self, verb: Verb[Result], items: Any, plural: str, options: Row, jobs: int | None
    ) -> Iterator[Result | OwnwordsError]:
        if isinstance(items, str | Mapping):
            raise BadInputError(
                f"{verb.name}_many takes a list of {plural}. "
                f"For one {plural[:-1]}, use {verb.name}."
            )
        if hasattr(items, "columns") and hasattr(items, "to_dict"):  # pandas would give their names
            items = items.to_dict("records")
        return in_batches(self.work_for(verb, options, jobs), map(verb.row_of, items), jobs)

    def work_for(self, verb: Verb[Result], options: Row, jobs: int | None) -> Work:
        """What each of `jobs` threads does with some of a batch's rows."""
        here = verb.over(lambda: self, options).around_gaps
        return self._processes.sharing(verb, options, here, jobs)

    @cached_property
    def _processes(self) -> Processes:
        return Processes(self)
