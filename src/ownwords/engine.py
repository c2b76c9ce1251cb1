"""The public verbs over loaded models."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Unpack

from ownwords.errors import BadInputError, OwnwordsError
from ownwords.score.models import Models
from ownwords.steps import Steps, finish
from ownwords.tasks import verbs
from ownwords.tasks.align.options import AlignmentKeywords
from ownwords.tasks.align.result import Alignment
from ownwords.tasks.compress.options import FusionKeywords, Keywords, SummaryKeywords
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.fuse.result import Fusion
from ownwords.tasks.subtitles.options import SubtitleKeywords
from ownwords.tasks.subtitles.result import Subtitles
from ownwords.tasks.summarize.result import Summary
from ownwords.tasks.verbs import Made, Row
from ownwords.workers import in_step

Texts = Sequence[str] | Row


class Engine(Models):
    """Models in memory, safe to share between threads. A verb that fails raises an
    `OwnwordsError`."""

    def compress(self, text: str, **options: Unpack[Keywords]) -> Compression:
        """Shorten `text` by deleting words."""
        return finish(verbs.compressing(self, options)({"text": text}))

    def compress_many(
        self, items: Iterable[str | Row], *, jobs: int | None = None, **options: Unpack[Keywords]
    ) -> Iterator[Compression | OwnwordsError]:
        """Compress lazily, in order, on `jobs` threads (default: every core).

        An item is a text, or a row with `text`, perhaps an `id`, and options of its own. An item
        that fails does not stop the rest: its error is yielded in its place.
        """
        _check_batch(items, "compress", "texts")
        return _each(verbs.compressing(self, options), items, "text", jobs)

    def fuse(self, sentences: Sequence[str], **options: Unpack[FusionKeywords]) -> Fusion:
        """Say in one sentence what `sentences` share."""
        return finish(verbs.fusing(self, options)({"sentences": sentences}))

    def fuse_many(
        self, items: Iterable[Texts], *, jobs: int | None = None, **options: Unpack[FusionKeywords]
    ) -> Iterator[Fusion | OwnwordsError]:
        """As `compress_many`. An item is a list of sentences, or a row with `sentences`."""
        _check_batch(items, "fuse", "groups")
        return _each(verbs.fusing(self, options), items, "sentences", jobs)

    def align(self, source: str, target: str, **options: Unpack[AlignmentKeywords]) -> Alignment:
        """Link the words that say the same."""
        return finish(verbs.aligning(self, options)({"source": source, "target": target}))

    def align_many(
        self,
        items: Iterable[Texts],
        *,
        jobs: int | None = None,
        **options: Unpack[AlignmentKeywords],
    ) -> Iterator[Alignment | OwnwordsError]:
        """As `compress_many`. An item is a pair of texts, or a row with `source` and `target`."""
        _check_batch(items, "align", "pairs")
        return _each(verbs.aligning(self, options), items, "pair", jobs)

    def summarize(
        self,
        documents: str | Sequence[str] | None = None,
        *,
        sentences: Sequence[str] | None = None,
        jobs: int | None = None,
        **options: Unpack[SummaryKeywords],
    ) -> Summary:
        """Fit `documents`, or the `sentences` of one ready-split document, to one budget."""
        if (documents is None) == (sentences is None):
            raise BadInputError("summarize takes either documents or sentences.")
        row = {"sentences": sentences} if documents is None else {"documents": documents}
        return finish(verbs.summarizing(self, options, jobs)(row))

    def summarize_many(
        self, items: Iterable[Texts], *, jobs: int | None = None, **options: Unpack[SummaryKeywords]
    ) -> Iterator[Summary | OwnwordsError]:
        """As `compress_many`. An item is documents, or a row with `documents` or `sentences`."""
        _check_batch(items, "summarize", "items")
        return _each(verbs.summarizing(self, options), items, "documents", jobs)

    def subtitles(
        self, text: str, *, jobs: int | None = None, **options: Unpack[SubtitleKeywords]
    ) -> Subtitles:
        """Fit the cues of an SRT, WebVTT or ASS file, given as its text, to a reading speed."""
        from ownwords.tasks.subtitles.task import fit_subtitles

        return fit_subtitles(lambda: self.model, text, options, jobs)


def _check_batch(items: object, verb: str, plural: str) -> None:
    if isinstance(items, str | Mapping):
        raise BadInputError(
            f"{verb}_many takes a list of {plural}. For one {plural[:-1]}, use {verb}."
        )


def _each(
    run: verbs.Verb[Made], items: Iterable[Any], key: str, jobs: int | None
) -> Iterator[Made | OwnwordsError]:
    def one(item: Any) -> Steps[Made | OwnwordsError]:
        row = verbs.row_of(item, key)
        return row if isinstance(row, OwnwordsError) else (yield from verbs.attempt(run, row))

    return in_step(one, items, jobs)
