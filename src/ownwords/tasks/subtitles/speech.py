"""What is said in some turns as one plain text, whose edits reach the cues."""

from collections.abc import Sequence

from ownwords.tasks.subtitles.turns import Turn


class Speech:
    """`text` is as the cues stood when this was made; edits do not move its offsets."""

    def __init__(self, turns: Sequence[Turn]) -> None:
        self.language = turns[0].draft.language
        characters: list[str] = []
        self.turns: list[Turn] = []  # by character
        self._places: list[int | None] = []  # in the cue; None for the space between two cues
        for turn in turns:
            left = [(at, c) for at in turn.spoken for c in turn.draft.cells[at]]
            for at, character in [(None, " "), *left]:
                if character != " " or characters[-1:] not in ([], [" "]):
                    characters.append(character)
                    self.turns.append(turn)
                    self._places.append(at)
        self.text = "".join(characters)

    def pin(self, start: int, end: int) -> None:
        for turn, at in self.cells(start, end):
            turn.draft.pinned.add(at)

    def is_pinned(self, start: int, end: int) -> bool:
        return any(at in turn.draft.pinned for turn, at in self.cells(start, end))

    def cut(self, start: int, end: int, leave_space: bool = False) -> None:
        places = self.cells(start, end)
        spaces = [(turn, at) for turn, at in places if turn.draft.cells[at] == " "]
        for turn, at in places:
            cells = turn.draft.cells
            while cells[at] == " " and cells[at + 1 : at + 2] == [" "]:  # a run is one space here
                cells[at], at = "", at + 1
            cells[at] = ""
        if leave_space and places:
            turn, at = (spaces or places)[0]
            turn.draft.cells[at] = " "

    def respell(self, start: int, end: int, word: str) -> None:
        """Give a word a capital, or an article another spelling."""
        old = self.text[start:end]
        if word == old:
            return
        turn, first = self.cells(start, end)[0]
        if old.lower() in self.language.writing.ARTICLES:
            self.cut(start, end)
            turn.draft.cells[first] = word
        else:
            turn.draft.cells[first] = word[0]

    def cells(self, start: int, end: int) -> list[tuple[Turn, int]]:
        pairs = zip(self.turns[start:end], self._places[start:end], strict=True)
        return [(turn, at) for turn, at in pairs if at is not None]


def passages(scene: Sequence[Turn]) -> list[Speech]:
    """A passage is what one speaker says without a break, in one cue or several."""
    runs: list[list[Turn]] = []
    for turn in scene:
        if turn.follows:
            runs[-1].append(turn)
        else:
            runs.append([turn])
    return [Speech(run) for run in runs]
