"""How sure each cue's cuts are, judged on the whole sentences that they are in."""

from collections.abc import Mapping, Sequence

from ownwords.score.confidence import Risk
from ownwords.score.model import CompressionModel
from ownwords.tasks.subtitles.speech import Speech
from ownwords.text.sentences import split_sentences
from ownwords.text.tokens import Sentence

Risks = Mapping[tuple[str, ...], Risk | None]  # by a sentence's tokens


def assess(model: CompressionModel, spoken: Sequence[Speech], known: Risks, least: float) -> None:
    """`spoken` is from before any cut. A cue under `least` gets its words back."""
    drafts = {turn.draft for speech in spoken for turn in speech.turns}
    sentences = [
        (speech, sentence)
        for speech in spoken
        for sentence in split_sentences(speech.text, language=speech.language)
    ]
    while True:
        for draft in drafts:
            draft.confidence, draft.doubts = 1.0, []
        for speech, sentence in sentences:
            _assess(model, speech, sentence, known)
        unsure = [draft for draft in drafts if draft.confidence < least]
        if not unsure:
            return
        for draft in unsure:
            draft.fitted = None


def _assess(model: CompressionModel, speech: Speech, sentence: Sentence, known: Risks) -> None:
    tokens = range(1, len(sentence) + 1)
    cells = {token: speech.cells(*sentence.spans[token]) for token in tokens}
    kept = [t for t in tokens if any(turn.draft.shows(at) for turn, at in cells[t])]
    if len(kept) in (0, len(sentence)):
        return
    risk = known.get(tuple(sentence.words)) or model.risk(sentence)
    assert risk
    confidence = risk.confidence(kept)
    doubted = {token for cut in risk.doubtful_cuts(kept) for token in cut}
    for token in set(tokens).difference(kept):
        turn, at = cells[token][0]
        turn.draft.confidence = min(turn.draft.confidence, confidence)
        turn.draft.doubts += [at] * (token in doubted)
