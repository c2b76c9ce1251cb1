"""The public verbs over loaded models."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, Unpack, cast

from ownwords.constraints.units import model_tokens
from ownwords.errors import BadInputError, OwnwordsError
from ownwords.score.encoder import Encoder
from ownwords.score.manifest import read_manifest
from ownwords.score.model import CompressionModel, Model
from ownwords.tasks.align.options import AlignmentKeywords, AlignmentOptions
from ownwords.tasks.align.result import Alignment
from ownwords.tasks.compress import task as compressing
from ownwords.tasks.compress.options import FusionKeywords, Keywords, Options
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.fuse.result import Fusion
from ownwords.workers import in_order

# Each verb imports its own code when it is first used, so that a short command starts quickly.
if TYPE_CHECKING:
    from ownwords.score.alignment_model import AlignmentModel
    from ownwords.score.fusion_model import FusionModel

PathLike = str | os.PathLike[str]
Item = str | Mapping[str, Any]
Sentences = Sequence[str] | Mapping[str, Any]
Result = TypeVar("Result", Compression, Fusion, Alignment)
_TASKS = ("compress", "fuse", "align")


class Engine:
    """Models in memory. It is safe to share between threads.

    `model` serves the verb that it was trained for, which must be `task` if that is given. The
    other verbs open their shipped models when they are first used.
    """

    def __init__(
        self,
        model: PathLike | None = None,
        encoder: PathLike | None = None,
        task: str | None = None,
    ) -> None:
        own = read_manifest(Path(model), *([task] if task else _TASKS))["task"] if model else None
        self._encoder = Encoder(Path(encoder) if encoder else None)
        self._opening = threading.Lock()
        self._models = {own: _open(own, Path(model), self._encoder)} if model and own else {}
        if task:
            self._model_for(task)

    @property
    def model(self) -> CompressionModel:
        return cast(CompressionModel, self._model_for("compress"))

    @property
    def fusion_model(self) -> "FusionModel":
        return cast("FusionModel", self._model_for("fuse"))

    @property
    def alignment_model(self) -> "AlignmentModel":
        return cast("AlignmentModel", self._model_for("align"))

    def _model_for(self, task: str) -> Model:
        with self._opening:
            if task not in self._models:
                self._models[task] = _open(task, None, self._encoder)
            return self._models[task]

    def compress(self, text: str, **options: Unpack[Keywords]) -> Compression:
        """Shorten `text` by deleting words. A failure raises an `OwnwordsError`."""
        return self._compress(text, self.checked(options))

    def compress_many(
        self, items: Iterable[Item], *, jobs: int | None = None, **options: Unpack[Keywords]
    ) -> Iterator[Compression | OwnwordsError]:
        """Compress lazily, in order, on `jobs` threads (default: every core).

        An item is a text, or a row with `text`, perhaps an `id`, and options of its own. An item
        that fails does not stop the rest: its error is yielded in its place.
        """
        _check_batch(items, jobs, "compress", "texts")
        checked = self.checked(options)
        return in_order(lambda item: self.attempt(item, checked), items, jobs)

    def checked(self, keywords: Mapping[str, Any]) -> Options:
        """Options for `attempt`. Raises now what would otherwise fail every item."""
        options = _with_tokenizer(Options.of(keywords))
        compressing.decoder_for(self.model, options)
        return options

    def attempt(self, item: Item, options: Options) -> Compression | OwnwordsError:
        """One item of a batch: its result, or its error."""
        return _attempt(
            item, "text", lambda row: self._compress(row["text"], options.overridden_by(row))
        )

    def _compress(self, text: object, options: Options) -> Compression:
        if not isinstance(text, str):
            kind = "null" if text is None else type(text).__name__
            raise BadInputError(f'"text" must be a string, not {kind}.')
        return compressing.compress(self.model, text, options)

    def fuse(self, sentences: Sequence[str], **options: Unpack[FusionKeywords]) -> Fusion:
        """Say in one sentence what `sentences` share. A failure raises an `OwnwordsError`."""
        return self._fuse(sentences, self.checked_fusion(options))

    def fuse_many(
        self,
        items: Iterable[Sentences],
        *,
        jobs: int | None = None,
        **options: Unpack[FusionKeywords],
    ) -> Iterator[Fusion | OwnwordsError]:
        """As `compress_many`. An item is a list of sentences, or a row with `sentences`."""
        _check_batch(items, jobs, "fuse", "groups")
        checked = self.checked_fusion(options)
        return in_order(lambda item: self.attempt_fusion(item, checked), items, jobs)

    def checked_fusion(self, keywords: Mapping[str, Any]) -> Options:
        from ownwords.tasks.fuse.task import decoder_for

        options = _with_tokenizer(Options.of(keywords, FusionKeywords))
        decoder_for(self.fusion_model, options)
        return options

    def attempt_fusion(self, item: Sentences, options: Options) -> Fusion | OwnwordsError:
        return _attempt(
            item, "sentences", lambda row: self._fuse(row["sentences"], options.overridden_by(row))
        )

    def _fuse(self, sentences: Sequence[str], options: Options) -> Fusion:
        from ownwords.tasks.fuse.task import fuse

        return fuse(self.fusion_model, lambda: self.model, sentences, options)

    def align(self, source: str, target: str, **options: Unpack[AlignmentKeywords]) -> Alignment:
        """Link the words that say the same. A failure raises an `OwnwordsError`."""
        return self._align(source, target, self.checked_alignment(options))

    def align_many(
        self,
        items: Iterable[Sentences],
        *,
        jobs: int | None = None,
        **options: Unpack[AlignmentKeywords],
    ) -> Iterator[Alignment | OwnwordsError]:
        """As `compress_many`. An item is a pair of texts, or a row with `source` and `target`."""
        _check_batch(items, jobs, "align", "pairs")
        checked = self.checked_alignment(options)
        return in_order(lambda item: self.attempt_alignment(item, checked), items, jobs)

    def checked_alignment(self, keywords: Mapping[str, Any]) -> AlignmentOptions:
        options = AlignmentOptions.of(keywords)
        self.alignment_model.parts(options.decoder, options.possible)
        return options

    def attempt_alignment(
        self, item: Sentences, options: AlignmentOptions
    ) -> Alignment | OwnwordsError:
        if not isinstance(item, Mapping):
            if not (isinstance(item, list | tuple) and len(item) == 2):
                return BadInputError(f"An item must be a source and a target, not {item!r:.60}.")
            item = {"source": item[0], "target": item[1]}

        def work(row: Mapping[str, Any]) -> Alignment:
            return self._align(row["source"], row["target"], options.overridden_by(row))

        return _attempt(item, "target" if "source" in item else "source", work)

    def _align(self, source: str, target: str, options: AlignmentOptions) -> Alignment:
        from ownwords.tasks.align.task import align

        return align(self.alignment_model, source, target, options)


def _open(task: str, folder: Path | None, encoder: Encoder) -> Model:
    if task == "fuse":
        from ownwords.score.fusion_model import FusionModel

        return FusionModel(folder, encoder)
    if task == "align":
        from ownwords.score.alignment_model import AlignmentModel

        return AlignmentModel(folder, encoder)
    return CompressionModel(folder, encoder)


def _with_tokenizer(options: Options) -> Options:
    if options.tokens or options.tokenizer:
        model_tokens(options.tokenizer_for_tokens())
    return options


def _check_batch(items: object, jobs: int | None, verb: str, plural: str) -> None:
    if isinstance(items, str | Mapping):
        raise BadInputError(
            f"{verb}_many takes a list of {plural}. For one {plural[:-1]}, use {verb}."
        )
    if jobs is not None and jobs < 1:
        raise BadInputError(f"jobs must be 1 or more, not {jobs}.")


def _attempt(
    item: object, key: str, work: Callable[[Mapping[str, Any]], Result]
) -> Result | OwnwordsError:
    row = item if isinstance(item, Mapping) else {key: item}
    try:
        if key not in row:
            keys = ", ".join(map(str, row)) or "none"
            raise BadInputError(f'The row has no "{key}". Its keys are: {keys:.200}.')
        result = work(row)
    except OwnwordsError as error:
        return error.with_traceback(None)
    return result if row.get("id") is None else replace(result, id=row["id"])
