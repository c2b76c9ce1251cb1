"""One sentence of a scene: the model's scores, and the rules that its cues add to the guards."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ownwords.arrays import Flags, Floats, Ints
from ownwords.constraints.guards.reading import Reading
from ownwords.decode.bounds import optimistic_path
from ownwords.decode.problem import Clause, along
from ownwords.errors import BadInputError
from ownwords.pipeline.scoring import Scoring
from ownwords.score.confidence import Risk
from ownwords.score.model import CompressionModel
from ownwords.tasks.subtitles.language import Spoken
from ownwords.tasks.subtitles.options import SubtitleOptions
from ownwords.tasks.subtitles.speech import Speech
from ownwords.tasks.subtitles.turns import Turn
from ownwords.text.render import Renderer
from ownwords.text.tokens import Kind, Sentence

_CHARACTER = 0.3  # earned by each that stays, so that no more is cut than the limit asks
_CAREFUL_CHARACTER = 0.07  # a model that foresees harm would sooner cut more, and safely
_CAREFUL_CLIPPING = 3.0  # and its scores are that much further apart
_LOST_SENTENCE = 3.0


@dataclass
class Utterance:
    speech: Speech
    renderer: Renderer
    turns: list[Turn]  # of tokens 1 to n
    bigram: Floats
    cost: Ints  # characters, with a space before the first word of the sentence and of each cue
    allowed: Flags
    clauses: list[Clause]
    if_dropped: float  # the score of cutting all of it; -inf if it must stay
    closing: list[int]  # marks that a last resort may elide
    elided: list[int]  # and words
    risk: Risk | None

    def apply(self, tokens: list[int]) -> None:
        """Cut every other token from the cues."""
        speech, renderer = self.speech, self.renderer
        sentence = renderer.sentence
        spans, end = sentence.spans, len(sentence) + 1
        if not tokens:
            start, stop = spans[0][0], spans[-1][1]
            is_last = stop == len(speech.text) or speech.turns[stop + 1 :][:1] != self.turns[:1]
            speech.cut(max(start - is_last, 0), stop + (not is_last))
            return
        for before, token in zip([0, *tokens], [*tokens, end], strict=True):
            if token > before + 1:
                inside = before > 0 and token < end
                shares_cue = inside and self.turns[before - 1] is self.turns[token - 1]
                leave_space = shares_cue and bool(renderer.separator(before, token))
                speech.cut(spans[before][1], spans[token][0], leave_space)
        first = next((t for t in tokens if sentence.kinds[t] == Kind.WORD), None)
        for token, after in zip(tokens, [*tokens[1:], end], strict=True):
            word = renderer.word(token, after)
            if token == first and token > 1:
                word = renderer.as_first(token)[0] + word[1:]
            speech.respell(*spans[token], word)


def score_utterance(
    model: CompressionModel, speech: Speech, sentence: Sentence, options: SubtitleOptions
) -> Utterance:
    tokens = range(1, len(sentence) + 1)
    turns = [speech.turns[sentence.spans[token][0]] for token in tokens]
    analysis, decoder = model.analyser.analyse(sentence), model.decoder(None)
    if "trigram" in decoder.parts:
        raise BadInputError(
            f"subtitles cannot use a model trained for {decoder.name}, which scores trigrams."
        )
    spoken: Spoken = sentence.language.part("speech")
    parse = spoken.as_speech(sentence, analysis.parse)
    reading = Reading(sentence, parse, options["keep_attribution"])
    dialogue = spoken.DIALOGUE.all_clauses(reading) if options["guards"] else []
    problem = Scoring(model, decoder, options).problem(analysis, dialogue, guarded=parse)
    renderer, rules = problem.renderer, problem.rules

    # A quotation often spans sentences here, so its lone marks stay where `compress` cuts them.
    clauses = [clause for clause in rules.clauses if max(clause) > 0]
    pinned = [t for t in tokens if speech.is_pinned(*sentence.spans[t]) or t in sentence.unpaired]
    clauses += [(token,) for token in pinned]
    parts = [list(part) for _, part in groupby(tokens, key=lambda token: turns[token - 1])]
    cue = np.repeat(np.arange(len(parts) + 2), [1, *map(len, parts), 1])
    ends = [part[-1] for part in parts if _ends_its_turn(speech, sentence.spans[part[-1]][1])]
    # The end of a cue is a pause already. A question or a cry needs its mark.
    closing = [t for t in ends if t not in pinned and sentence.words[t] in (".", ",")]
    elided = spoken.elided_words(reading)
    # Each cue must keep a word.
    if set(elided) & set(pinned) or any(
        all(t in elided or sentence.is_mark[t] for t in part) for part in parts
    ):
        elided = []
    if options["min_confidence"]:  # the search could not answer for what these cost
        closing, elided = [], []
    for part in parts:
        words = [t for t in part if not sentence.is_mark[t] and t not in elided]
        clauses.append(tuple(words or part))

    crosses = cue[:, None] != cue
    cost, allowed = _prices(renderer, crosses), rules.allowed & _keeps_to_its_cue(renderer, crosses)
    charges = spoken.clipping_charges(reading) * (_CAREFUL_CLIPPING if problem.risk else 1)
    bigram = optimistic_path(problem.scores, len(cost)) - charges
    may_go = len(parts) == 1 and not pinned and not (options["guards"] and spoken.is_vital(reading))
    if_dropped = along(bigram, tokens) - _LOST_SENTENCE if may_go else -np.inf
    bigram = (bigram + (_CAREFUL_CHARACTER if problem.risk else _CHARACTER) * cost).astype(
        np.float32
    )
    return Utterance(
        speech,
        renderer,
        turns,
        bigram,
        cost,
        allowed,
        clauses,
        if_dropped,
        closing,
        elided,
        problem.risk,
    )


def _ends_its_turn(speech: Speech, at: int) -> bool:
    return speech.turns[at : at + 1] != [speech.turns[at - 1]]


def _prices(renderer: Renderer, crosses: Flags) -> Ints:
    words = renderer.sentence.words
    cost: Ints = np.add(renderer.spaced | crosses, [len(word) for word in words], dtype=np.int64)
    for article in renderer.articles:
        for after in range(article + 2, len(words) - 1):
            cost[article, after] += len(renderer.word(article, after)) - len(words[article])
    cost[:, -1] = 0
    return cost


def _keeps_to_its_cue(renderer: Renderer, crosses: Flags) -> Flags:
    """[i, j]: a cut over a cue's edge strands no mark, and calls for no repair behind it."""
    sentence = renderer.sentence
    kinds = sentence.kind_array
    stranded = (kinds == Kind.OPEN)[:, None] | ~np.isin(kinds, (Kind.WORD, Kind.OPEN))
    for article in renderer.articles:
        for after in np.flatnonzero(crosses[article]).tolist():
            stranded[article, after] |= renderer.word(article, after) != sentence.words[article]
    stranded[0] = stranded[:, -1] = False
    fine: Flags = ~(stranded & crosses) | np.eye(len(kinds), k=1, dtype=np.bool_)
    return fine
