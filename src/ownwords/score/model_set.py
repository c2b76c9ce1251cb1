"""The models of every verb over one encoder, each opened when it is first needed."""

import os
import threading
from pathlib import Path
from typing import TYPE_CHECKING, cast

from ownwords.errors import BadInputError
from ownwords.score.encoder import Encoder
from ownwords.score.manifest import SHIPPED, read_manifest
from ownwords.score.model import CompressionModel, Model, model_folder
from ownwords.score.pretrained import RERANKER, UnavailableError
from ownwords.text.language import DEFAULT_LANGUAGE, Language

if TYPE_CHECKING:
    from ownwords.score.alignment_model import AlignmentModel
    from ownwords.score.answers.model import RelevanceModel
    from ownwords.score.framenet.parser import FrameParser
    from ownwords.score.fusion_model import FusionModel

PathLike = str | os.PathLike[str]
_TASKS = ("compress", "fuse", "align")
_FRAMENET = "framenet"  # a frame parser's task, which is part of compress
_RELEVANCE = "relevance"
# The kinds of model that a verb takes beside its own, which comes first.
_SERVING = {"compress": ("compress", _FRAMENET), "summarize": ("compress", _RELEVANCE)}


class Models:
    """`model` serves the verb that it was trained for, which must be `task` if that is given.
    The other verbs use the shipped models."""

    def __init__(
        self,
        model: PathLike | None = None,
        encoder: PathLike | None = None,
        task: str | None = None,
    ) -> None:
        folder = model_folder(model) if model else None
        tasks = _SERVING.get(task, (task,)) if task else (*_TASKS, _FRAMENET, _RELEVANCE)
        self.own_manifest = read_manifest(folder, *tasks) if folder else {}
        # The arguments that open the same models from any working folder.
        self.origin = folder and folder.absolute(), encoder and Path(encoder).absolute(), task
        own = self.own_manifest.get("task")
        self._encoder = Encoder(Path(encoder) if encoder else None)
        self._opening = threading.Lock()
        self._models = {own: _open(own, folder, self._encoder)} if own in _TASKS else {}
        self._frame_parser: FrameParser | None = None
        self._relevance: RelevanceModel | UnavailableError | None = None
        if own == _RELEVANCE:
            self._relevance = _open_relevance(folder, self._encoder.folder)
        if task:
            self._model_for(tasks[0])

    @property
    def model(self) -> CompressionModel:
        return cast(CompressionModel, self._model_for("compress"))

    @property
    def language(self) -> Language:
        """That of `model`, without opening a shipped one."""
        return self.model.language if "compress" in self._models else DEFAULT_LANGUAGE

    @property
    def fusion_model(self) -> "FusionModel":
        return cast("FusionModel", self._model_for("fuse"))

    @property
    def alignment_model(self) -> "AlignmentModel":
        return cast("AlignmentModel", self._model_for("align"))

    def frame_parser(self, source: str | None) -> "FrameParser | None":
        """For the source framenet, which is also the default of a model that was trained with it.
        The parser is `model` itself, or its folder `framenet`, or else the shipped one."""
        if (source or self.own_manifest.get("frame_source")) != _FRAMENET:
            return None
        from ownwords.score.framenet.parser import FrameParser

        with self._opening:
            if self._frame_parser is None:
                folder = self.origin[0] or SHIPPED
                if self.own_manifest.get("task") != _FRAMENET:
                    folder = (folder if (folder / _FRAMENET).is_dir() else SHIPPED) / _FRAMENET
                self._frame_parser = FrameParser(folder)
        if (spoken := self._frame_parser.language) != self.language:
            raise BadInputError(f"The frame parser is for {spoken.name}, and the model is not.")
        return self._frame_parser

    @property
    def relevance_model(self) -> "RelevanceModel | UnavailableError":
        """Or why there is none. A folder of encoders says that nothing is to be downloaded."""
        with self._opening:
            if self._relevance is None:
                try:
                    if (folder := self._encoder.folder) and not RERANKER.is_at_hand(folder):
                        raise UnavailableError(f"{folder} has no reranker. {RERANKER.how_to_copy}")
                    self._relevance = _open_relevance(None, folder)
                except UnavailableError as error:
                    self._relevance = error
            return self._relevance

    def _model_for(self, task: str) -> Model:
        with self._opening:
            if task not in self._models:
                self._models[task] = _open(task, None, self._encoder)
            return self._models[task]


def _open_relevance(folder: Path | None, encoders: Path | None) -> "RelevanceModel":
    from ownwords.score.answers.model import RelevanceModel

    return RelevanceModel(folder, encoders)


def _open(task: str, folder: Path | None, encoder: Encoder) -> Model:
    if task == "fuse":
        from ownwords.score.fusion_model import FusionModel

        return FusionModel(folder, encoder)
    if task == "align":
        from ownwords.score.alignment_model import AlignmentModel

        return AlignmentModel(folder, encoder)
    return CompressionModel(folder, encoder)
