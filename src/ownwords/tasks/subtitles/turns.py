"""Who speaks in a cue, which of its characters are speech, and where a sentence runs on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ownwords.tasks.subtitles.draft import Draft

_DASH = r"(?:[-‐–—](?![-\d])|>>+)"
_LABEL = r"(?:[A-Z][A-Z.'#\d-]*(?: [A-Z.'#\d-]+){0,2}|[A-Z][a-z]+)(?: ?\([^()]*\))?:(?=\s|$)"
_SOUND = r"\[[^\[\]]*\]|\([^a-z()]*[A-Z]{3}[^a-z()]*\)|[♪♫]+"
_ASIDE = rf"{_SOUND}|\([^()]*\)|#(?=\s|$)"  # at either end of a turn, any bracket is a sound
_ELLIPSIS = r"(?:\.{2,}|…)"
_NEW_TURN = re.compile(rf"\n\s*(?={_DASH}|{_LABEL})|(?<=[.?!\]]) +(?=(?:-|>>) ?[A-Z])")
_OPENING = re.compile(rf"\s*(?P<speaker>{_DASH})?(?:\s|{_ASIDE}|(?P<label>{_LABEL})|{_ELLIPSIS})*")
_CLOSING = re.compile(rf"(?:\s|{_ASIDE})*+\Z")
_INNER_SOUND = re.compile(rf"(?<=\s)(?:{_SOUND})\s+")
_TRAILS_OFF = re.compile(rf"\s*{_ELLIPSIS}\Z")
_ENDS_SENTENCE = re.compile(r"(?:\b(\w+))?[.?!…。？！]['\"”’)]*\Z|--\Z|—\Z")
LONGEST_PAUSE = 2000  # milliseconds, inside a sentence
_OVERLAP = 100  # milliseconds; cues that share more are of different speakers
MOST_WORDS = 120  # in cues that are decoded together
_MOST_UNPUNCTUATED_WORDS = 40


@dataclass(eq=False)
class Turn:
    """One speaker's part of a cue."""

    draft: Draft
    start: int
    end: int
    spoken: list[int]  # its characters, less dashes, labels, sounds and music
    is_announced: bool = False  # by a dash or a label
    voice: str | None = None
    follows: "Turn | None" = None  # in the cue before, if a sentence runs on from there

    @property
    def original(self) -> str:
        return "".join(self.draft.body.visible[at] for at in self.spoken)


def turns_of(draft: Draft) -> list[Turn]:
    visible, voices = draft.body.visible, draft.body.voices
    starts = {0, *(match.end() for match in _NEW_TURN.finditer(visible))}
    starts |= {at for at in voices if visible[:at][-1:].isspace() or visible[at:][:1].isspace()}
    draft.turn_starts = sorted(starts)
    turns = []
    for start, end in pairwise([*draft.turn_starts, len(visible)]):
        opening = _OPENING.match(visible, start, end)
        assert opening  # every part of it is optional
        closing = _CLOSING.search(visible, opening.end(), end)
        spoken = set(range(opening.end(), closing.start() if closing else end))
        for sound in _INNER_SOUND.finditer(visible, opening.end(), max(spoken, default=0) + 1):
            spoken -= set(range(*sound.span()))
            draft.pinned.add(sound.end())  # so that the sound keeps its place among the words
        is_announced = bool(opening["speaker"] or opening["label"])
        turns.append(Turn(draft, start, end, sorted(spoken), is_announced, voices.get(start)))
    return turns


def scenes(drafts: Sequence[Draft]) -> Iterator[list[Turn]]:
    """The turns of each run of cues that sentences tie together."""
    scene: list[Turn] = []
    words = unpunctuated = 0
    for draft in sorted(drafts, key=lambda each: (each.cue.track, each.cue.start)):
        turns = [turn for turn in turns_of(draft) if turn.spoken]
        if not turns:
            continue
        count = len(draft.body.visible.split())
        has_room = words + count <= MOST_WORDS and unpunctuated <= _MOST_UNPUNCTUATED_WORDS
        if scene and has_room and _runs_on(scene[-1], turns[0]):
            _tie(scene[-1], turns[0])
        elif scene:
            yield scene
            scene, words, unpunctuated = [], 0, 0
        scene += turns
        words += count
        unpunctuated = 0 if re.search("[,.?!;]", draft.body.visible) else unpunctuated + count
    if scene:
        yield scene


def _runs_on(before: Turn, after: Turn) -> bool:
    first, second = before.draft.cue, after.draft.cue
    said, next_said = before.original, after.original
    in_lower_case, lexicon = next_said[0].islower(), after.draft.language.lexicon
    ending = _ENDS_SENTENCE.search(said)
    has_ended = ending and not (ending[1] and _is_capitalised(ending[1] + ".", lexicon.TITLE))
    if first.track != second.track or second.start < first.end - _OVERLAP:
        return False
    if after.voice and before.voice and after.voice != before.voice:
        return False
    if after.is_announced and not (in_lower_case and not has_ended):
        return False
    if _TRAILS_OFF.search(said):
        opening = after.draft.body.visible[after.start : after.spoken[0]]
        return in_lower_case or bool(re.search(_ELLIPSIS, opening))
    if has_ended:  # unless the stop is an abbreviation's
        return in_lower_case and not said.islower()
    if "♪" in before.draft.body.visible:  # a song's lines have no stops
        return in_lower_case
    opens = _is_capitalised(re.split(r"\W", next_said)[0], lexicon.SENTENCE_OPENER)
    if opens and not (next_said.isupper() or said[-1] in ",:"):
        return False
    return second.start - first.end <= LONGEST_PAUSE or (in_lower_case and said[-1] == ",")


def _is_capitalised(word: str, one_of: frozenset[str]) -> bool:
    return word == word.capitalize() and word.lower() in one_of


def _tie(before: Turn, after: Turn) -> None:
    """An ellipsis that only says "continued" is no part of the sentence."""
    after.follows = before
    if (dots := _TRAILS_OFF.search(before.original)) and dots.start():
        del before.spoken[dots.start() :]
