"""What the model makes of one sentence: where it can break, and what each cut would cost."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ownwords.arrays import Doubles, Flags
from ownwords.constraints.guards.reading import Reading
from ownwords.constraints.units import WORDS
from ownwords.decode.bounds import optimistic_path
from ownwords.decode.problem import Clause
from ownwords.errors import BadInputError
from ownwords.pipeline.scoring import Scoring
from ownwords.score.confidence import DOUBTFUL, STEP, Risk
from ownwords.score.model import CompressionModel
from ownwords.tasks.subtitles.language import Spoken
from ownwords.tasks.subtitles.options import SubtitleOptions
from ownwords.text.render import Renderer
from ownwords.text.tokens import Sentence

# The parts of a cut's price, chosen by verdicts on the dev set.
_ANY_CUT, _LOST_WORD = 0.2, 0.03
_ERRORS, _ANY_HARM = 4.0, 1.0  # see `Risk`
_RELUCTANCE = 0.01  # for each point by which an editor would sooner keep the words
_MOST_CUTS = 5  # after any one token


@dataclass
class Cuts:
    renderer: Renderer
    price: Doubles  # [i, j]: of token j straight after token i; inf where that is forbidden
    is_sound: Flags  # [i, j]: the model does not doubt that step's truth or grammar
    clauses: list[Clause]
    risk: Risk | None
    elided: list[int]  # tokens that the viewer can supply
    is_vital: bool

    def with_doubtful_ones(self) -> "Cuts":
        return replace(self, is_sound=np.ones_like(self.is_sound))


@dataclass
class Scored:
    """The encoder runs once, and the head that cuts only if it is asked."""

    model: CompressionModel
    sentence: Sentence
    options: SubtitleOptions
    spoken: Spoken = field(init=False)

    def __post_init__(self) -> None:
        self.spoken = self.sentence.language.part("speech")
        self._analysis = self.model.analyser.analyse(self.sentence)
        self._reading = Reading(
            self.sentence, self._analysis.parse, self.options["keep_attribution"]
        )

    @cached_property
    def break_costs(self) -> Doubles:
        return self.spoken.break_costs(self._reading)

    @cached_property
    def cuts(self) -> Cuts:
        model, reading, is_guarded = self.model, self._reading, self.options["guards"]
        decoder = model.decoder(None)
        if "trigram" in decoder.parts:
            raise BadInputError(
                f"subtitles cannot use a model trained for {decoder.name}, which scores trigrams."
            )
        dialogue = self.spoken.DIALOGUE.all_clauses(reading) if is_guarded else []
        problem = Scoring(model, decoder, self.options).problem(self._analysis, dialogue)
        words = problem.prices(WORDS)
        _, spending = model.scorer.bonuses("edit", decoder)
        loss = _loss(optimistic_path(problem.scores, len(words)) + spending * words)
        price = _ANY_CUT + _LOST_WORD * _loss(words.astype(np.float64)).clip(0)
        price += _RELUCTANCE * loss.clip(0)
        is_sound = np.ones(price.shape, np.bool_)
        if risk := problem.risk:
            price += _ERRORS * risk.errors + _ANY_HARM * STEP * risk.steps
            if is_guarded and self.options["min_confidence"] is None:
                is_sound = risk.errors <= STEP * risk.curve.most_steps(DOUBTFUL)
                is_sound |= risk.steps == 0
        price[~problem.rules.steps] = np.inf
        if self.options["retime"]:  # any cut may then be in any cue, and they are too many
            price[np.where(is_sound, price, np.inf).argsort().argsort() >= _MOST_CUTS] = np.inf
        np.fill_diagonal(price[:, 1:], 0)
        # A quotation often spans sentences here, so its lone marks stay where `compress` cuts them.
        clauses = [clause for clause in problem.rules.clauses if max(clause) > 0]
        is_vital = is_guarded and self.spoken.is_vital(reading)
        elided = self.spoken.elided_words(reading)
        return Cuts(problem.renderer, price, is_sound, clauses, risk, elided, is_vital)


def _loss(scores: Doubles) -> Doubles:
    """[i, j]: how much less the step scores than the tokens that it skips."""
    so_far = np.cumsum([0, *np.diagonal(scores, 1)])
    loss: Doubles = so_far - so_far[:, None] - scores
    return loss
