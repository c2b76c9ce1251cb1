"""The head that edits: bigram scores, and the harm of each cut, from one encoder pass."""

from pathlib import Path

import numpy as np

from ownwords.arrays import Floats
from ownwords.decode.catalogue import Decoder
from ownwords.decode.problem import Scores
from ownwords.formats.verdicts import FAULTS
from ownwords.score.analyser import Analysis
from ownwords.score.confidence import Curve, Risk, harm_steps
from ownwords.score.grounding import Grounded
from ownwords.score.linear.graph_features import GraphFeatures
from ownwords.score.manifest import Manifest
from ownwords.score.neural.compression import arc_scores, with_backward_joins
from ownwords.score.runtime import open_session
from ownwords.score.shipped_frames import frame_weights

# Chosen by verdicts on the dev set. A model stores its own copy.
CALIBRATION = {
    "harm_weights": [12.0, 4.0, 4.0],  # of each fault, against the path's score
    "free_bonus": 0.0,  # for each word, when there is no budget
    "spending_bonus": 0.15,  # and under "at most N"
    "ruinous_harm": 2.8,  # of one cut, past which the guards forbid it
    "ruinous_falsehood": 0.25,  # the same for that fault alone
    "lost_head_weight": 0.3,
    "likely_edge_weight": 1.3,
}
# A tuned encoder's harms can be trusted further.
TUNED_CALIBRATION = CALIBRATION | {
    "harm_weights": [20.0, 10.0, 10.0],
    "spending_bonus": 0.3,
    "ruinous_harm": 2.0,
}
_GENERATIONS = 4  # how far up the parse a word looks for a head that stays


class EditHead:
    """The network's own outputs, as training sees them."""

    def __init__(self, folder: Path, manifest: Manifest, encoder_folder: Path | None) -> None:
        self._session = open_session(folder / "network.onnx")
        self._wanted = {each.name for each in self._session.get_inputs()}
        self._encoder = None
        if "tuned" in manifest:
            from ownwords.score.roberta.encoder import RobertaEncoder

            self._encoder = RobertaEncoder(folder, encoder_folder)

    def run(self, analysis: Analysis) -> tuple[Floats, Floats, Floats]:
        """Bigrams [left, right], harm [left, right, fault] and tokens."""
        arrays = {
            "layers": self._encoder.encode(analysis.sentence) if self._encoder else analysis.layers,
            "shapes": analysis.shapes,
            "syntax": analysis.syntax,
            "attachment": analysis.attachment,
        }
        inputs = {name: np.asarray(arrays[name])[None] for name in self._wanted}
        bigram, harm, keep = (output[0] for output in self._session.run(None, inputs))
        return bigram, harm, keep


class EditScorer:
    parts = frozenset({"bigram", "arc", "graph"})

    def __init__(self, folder: Path, manifest: Manifest, encoder_folder: Path | None) -> None:
        self.calibration = {name: manifest["calibration"][name] for name in CALIBRATION}
        self.curve = Curve(**manifest["curve"]) if "curve" in manifest else None
        self._sums = np.array(
            [
                self.calibration["harm_weights"],
                [1] * len(FAULTS),
                [fault == "false" for fault in FAULTS],
                [fault != "weak" for fault in FAULTS],
            ],
            np.float32,
        )
        self._head = EditHead(folder, manifest, encoder_folder)

    def can_score(self, decoder: Decoder) -> bool:
        return self.parts.issuperset(decoder.parts)

    def bonuses(self, style: str, decoder: Decoder) -> tuple[float, float]:
        """What a word earns with no budget, and under one."""
        return self.calibration["free_bonus"], self.calibration["spending_bonus"]

    def graph_gains(self, grounded: Grounded) -> Floats:
        return GraphFeatures(grounded, {}).gains(frame_weights())

    def assess(
        self, analysis: Analysis, decoder: Decoder, reorder: bool
    ) -> tuple[Scores, Risk | None]:
        bigram, harm, keep = self._head.run(analysis)
        sums = self._sums @ harm.reshape(-1, len(FAULTS)).T
        weighed, total, falsehood, errors = sums.reshape(-1, *bigram.shape)
        bigram = bigram - weighed
        arc = None
        if "arc" in decoder.parts:
            heads = _surviving_heads(analysis.attachment, keep)
            arc = arc_scores(heads, keep, analysis.sentence.is_mark, self.calibration)
        steps = harm_steps(total, analysis.sentence)
        ruinous = total > self.calibration["ruinous_harm"]
        ruinous |= falsehood > self.calibration["ruinous_falsehood"]
        scores = Scores(with_backward_joins(bigram) if reorder else bigram, arc)
        ruinous &= steps > 0
        return scores, Risk(steps, self.curve, ruinous, errors) if self.curve else None


def _surviving_heads(attachment: Floats, keep: Floats) -> Floats:
    """[dependent, head]: the log chance that this is the word's nearest ancestor to stay."""
    parent, stays = np.exp(attachment), 1 / (1 + np.exp(-keep))
    stays[0] = 1
    heads = parent
    for _ in range(_GENERATIONS):
        heads = parent * stays + (parent * (1 - stays)) @ heads
    return np.asarray(np.log(heads + 1e-6), np.float32)
