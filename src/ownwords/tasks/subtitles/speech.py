"""What one speaker says without a break, in one cue or several, as a plain text."""

from collections.abc import Sequence

from ownwords.tasks.subtitles.turns import Turn
from ownwords.text.language import Language
from ownwords.text.sentences import split_sentences
from ownwords.text.tokens import Sentence, from_spans


class Speech:
    def __init__(self, turns: Sequence[Turn], language: Language) -> None:
        characters: list[str] = []
        self.places: list[tuple[Turn, int]] = []  # in its cue, for each character; -1 between cues
        for turn in turns:
            visible = turn.draft.body.visible
            for at in [-1, *turn.spoken]:
                character = " " if at < 0 or visible[at] in "\t\n" else visible[at]
                if character != " " or characters[-1:] not in ([], [" "]):
                    characters.append(character)
                    self.places.append((turn, at))
        self.text, self.language = "".join(characters), language

    def sentences(self) -> list[Sentence]:
        return list(map(self._unbroken, split_sentences(self.text, language=self.language)))

    def _unbroken(self, sentence: Sentence) -> Sentence:
        """A token with spaces, such as a piece of code, is split if a cue or a sound parts it."""
        spans = []
        for start, end in sentence.spans[1:-1]:
            for at in range(start + 1, end) if " " in self.text[start:end] else ():
                (turn, before), (next_turn, after) = (
                    self.places[at],
                    self.places[min(at + 1, end - 1)],
                )
                if self.text[at] == " " and (turn is not next_turn or not 0 < before == after - 1):
                    spans.append((start, at))
                    start = at + 1
            spans.append((start, end))
        if len(spans) == len(sentence):
            return sentence
        return from_spans(self.text, spans, False, language=self.language)


def passages(turns: Sequence[Turn], language: Language) -> list[Speech]:
    runs: list[list[Turn]] = []
    for turn in turns:
        if turn.follows:
            runs[-1].append(turn)
        elif turn.spoken:
            runs.append([turn])
    return [Speech(run, language) for run in runs]
