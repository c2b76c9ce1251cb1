"""The models and tokenizers that a row can pick, by name and never by path."""

import threading
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any

from ownwords.pipeline.declaration import Row
from ownwords.pipeline.request import Result
from ownwords.score.model import ACCURATE_MODEL, DEFAULT_MODEL
from ownwords.score.model_set import Models
from ownwords.score.pretrained import MINILM
from ownwords.tasks.running import Runner, Verb
from ownwords.web.limits import BusyError
from ownwords.workers import stop_if_abandoned

SHIPPED = {"default": DEFAULT_MODEL, "accurate": ACCURATE_MODEL}
WORDPIECE = "wordpiece"  # the encoder's own tokenizer, which every server has
_WAITS, _WAIT = 30, 0.1  # for a model that is opening, and the seconds of each


class Choices:
    """A model other than the server's own is downloaded and opened when a row first picks it."""

    def __init__(self, own: Models, tokenizer: str | None, offers_shipped: bool) -> None:
        self.own, self.tokenizer = own, tokenizer
        names = {folder: name for name, folder in SHIPPED.items()}
        first = names.get(own.model.folder, "own")
        self.names = [first, *(name for name in SHIPPED if offers_shipped and name != first)]
        self._encoders = own.model.analyser.encoder.folder
        self._opened: dict[str, Future[Models]] = {}
        self._runners: dict[tuple[str, Models, bool], Runner[Any]] = {}
        self._lock = threading.Lock()

    def runner(self, verb: Verb[Result], row: Row) -> Runner[Result]:
        models = self._models(row.get("model")) if verb.task == "compress" else self.own
        in_pieces = not self.tokenizer and row.get("tokenizer") == WORDPIECE
        key = verb.name, models, in_pieces
        if key not in self._runners:
            tokenizer = MINILM.vocabulary(self._encoders) if in_pieces else self.tokenizer
            has_budget = "tokenizer" in verb.options.__annotations__
            keywords = {"tokenizer": tokenizer} if has_budget else {}
            self._runners[key] = verb.over(lambda: models, keywords)
        return self._runners[key]

    def _models(self, name: Any) -> Models:
        """A row's "model" may be its sender's own field, so any other value is ignored."""
        if name not in self.names[1:]:
            return self.own
        with self._lock:
            if name not in self._opened:
                self._opened[name] = _opening(SHIPPED[name], self._encoders)
            opening = self._opened[name]
        for _ in range(_WAITS):
            if wait([opening], _WAIT).done:
                if opening.exception():  # the next row tries again
                    self._opened.pop(name, None)
                return opening.result()
            stop_if_abandoned()
        raise BusyError(
            f"The {name} model is being opened. The first time, that takes a download of some "
            "minutes."
        )


def _opening(folder: Path, encoders: Path | None) -> Future[Models]:
    """On a daemon thread, so that a download holds up neither a worker nor the server's end."""
    opened: Future[Models] = Future()

    def open_it() -> None:
        try:
            opened.set_result(Models(folder, encoders))
        except Exception as error:
            opened.set_exception(error)

    threading.Thread(target=open_it, daemon=True).start()
    return opened
