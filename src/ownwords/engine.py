"""The public verbs over a loaded model."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from ownwords.constraints.units import model_tokens
from ownwords.errors import BadInputError, OwnwordsError
from ownwords.score.model import CompressionModel
from ownwords.tasks.compress.options import Keywords, Options
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.compress.task import compress, decoder_for
from ownwords.workers import in_order

PathLike = str | os.PathLike[str]
Item = str | Mapping[str, Any]


class Engine:
    """A model in memory. It is safe to share between threads."""

    def __init__(self, model: PathLike | None = None, encoder: PathLike | None = None) -> None:
        self.model = CompressionModel(
            Path(model) if model else None, Path(encoder) if encoder else None
        )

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
        if isinstance(items, str | Mapping):
            raise BadInputError("compress_many takes a list of texts. For one text, use compress.")
        if jobs is not None and jobs < 1:
            raise BadInputError(f"jobs must be 1 or more, not {jobs}.")
        checked = self.checked(options)
        return in_order(lambda item: self.attempt(item, checked), items, jobs)

    def checked(self, keywords: Mapping[str, Any]) -> Options:
        """Options for `attempt`. Raises now what would otherwise fail every item."""
        options = Options.of(keywords)
        decoder_for(self.model, options)
        if options.tokens or options.tokenizer:
            model_tokens(options.tokenizer_for_tokens())
        return options

    def attempt(self, item: Item, options: Options) -> Compression | OwnwordsError:
        """One item of a batch: its result, or its error."""
        row = item if isinstance(item, Mapping) else {"text": item}
        try:
            if "text" not in row:
                keys = ", ".join(map(str, row)) or "none"
                raise BadInputError(f'The row has no "text". Its keys are: {keys:.200}.')
            result = self._compress(row["text"], options.overridden_by(row))
        except OwnwordsError as error:
            return error.with_traceback(None)
        return result if row.get("id") is None else replace(result, id=row["id"])

    def _compress(self, text: object, options: Options) -> Compression:
        if not isinstance(text, str):
            kind = "null" if text is None else type(text).__name__
            raise BadInputError(f'"text" must be a string, not {kind}.')
        return compress(self.model, text, options)
