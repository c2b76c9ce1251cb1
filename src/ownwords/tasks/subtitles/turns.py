"""Who speaks in a cue, which of its characters are speech, and where a sentence runs on."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ownwords.tasks.subtitles.draft import Draft
from ownwords.tasks.subtitles.language import Spoken
from ownwords.text.language import Language, Lexicon

_DASH = r"(?:[-‐–—](?![-\d])|>>+)"
_NAME = r"[A-Z][A-Z_.'#\d-]*(?: [A-Z_.'#\d-]+){0,2}|[A-Z][a-z]+(?:\.? [A-Z][a-z]+)?(?:[ _]#?\d+)?"
_LABEL = rf"(?:(?:{_NAME})(?: ?\([^()]*\))?|\[[^\[\]]{{1,40}}\]):(?=\s|$)"
_SOUND = r"\[[^\[\]]*\]|\([^a-z()]*[A-Z]{3}[^a-z()]*\)|[♪♫]+"
_ASIDE = rf"{_SOUND}|\([^()]*\)|#(?=\s|$)"  # at either end of a turn, any bracket is a sound
_ELLIPSIS = r"(?:\.{2,}|…)"
_NEW_TURN = re.compile(rf"\n\s*(?={_DASH}|{_LABEL})|(?<=[.?!\]]) +(?=(?:-|>>) ?[A-Z])")
_OPENING = re.compile(rf"\s*(?P<speaker>{_DASH})?(?:\s|(?P<label>{_LABEL})|{_ASIDE}|{_ELLIPSIS})*")
_CLOSING = re.compile(rf"(?:\s|{_ASIDE})*+\Z")
_INNER_SOUND = re.compile(rf"(?<=\s)(?:{_SOUND})\s+")
_TRAILS_OFF = re.compile(rf"\s*{_ELLIPSIS}\Z")
_ENDS_SENTENCE = re.compile(r"(?:\b(\w+))?[.?!…。？！]['\"”’)]*\Z|--\Z|—\Z")
_LONGEST_PAUSE = 2000  # milliseconds, inside a sentence
_OVERLAP = 100  # milliseconds; cues that share more are of different speakers
_MOST_WORDS = 120  # in cues that are decoded together
_MOST_UNPUNCTUATED_WORDS = 40
_SURELY_FOREIGN = 3


@dataclass(eq=False)
class Turn:
    """One speaker's part of a cue."""

    draft: Draft
    start: int
    end: int
    spoken: list[int]  # its characters, less dashes, labels, sounds, music and other languages
    is_announced: bool = False  # by a dash or a label
    voice: str | None = None
    is_foreign: bool = False
    follows: "Turn | None" = None  # in the cue before, if a sentence runs on from there

    @property
    def original(self) -> str:
        return "".join(self.draft.body.visible[at] for at in self.spoken)


def scenes(drafts: Sequence[Draft], language: Language) -> Iterator[list[Turn]]:
    """The turns of each run of cues that sentences tie together. `drafts` are in their order."""
    for cues in _passages(drafts, language):
        first = 0
        while first < len(cues):
            stop = _scene_end(cues, first, language.lexicon)
            scene, first = [turn for turns in cues[first:stop] for turn in turns], stop
            for turn in scene:
                turn.follows = turn.follows if turn.follows in scene else None
            yield scene


def _passages(drafts: Sequence[Draft], language: Language) -> Iterator[list[list[Turn]]]:
    foreign, cues = _foreign_lines(drafts, language), list[list[Turn]]()
    said: Turn | None = None
    for draft in drafts:
        turns = _turns(draft, foreign[draft])
        saying = [turn for turn in turns if turn.spoken]
        said = said if said and said.draft.cue.track == draft.cue.track else None
        if said and saying and _runs_on(said, saying[0], language.lexicon):
            _tie(said, saying[0])
        elif cues and (saying or not said):  # a sentence may run on past a sound
            yield cues
            cues = []
        cues.append(turns)
        said = saying[-1] if saying else said
    if cues:
        yield cues


def _scene_end(cues: Sequence[Sequence[Turn]], first: int, lexicon: Lexicon) -> int:
    """No break can move across it. So a long passage is parted where one looks the most natural."""
    texts, words, unpunctuated = list[list[str]](), 0, 0
    for k in range(first, len(cues)):
        visible = cues[k][0].draft.body.visible
        texts.append(visible.split() or [""])
        words += len(texts[-1])
        if k > first and (words > _MOST_WORDS or unpunctuated > _MOST_UNPUNCTUATED_WORDS):
            gaps = [_ease(a[-1], b[0], lexicon) for a, b in pairwise(texts)]
            return first + 1 + max(range(len(gaps) // 3, len(gaps)), key=lambda g: (gaps[g], g))
        unpunctuated = 0 if re.search("[,.?!;]", visible) else unpunctuated + len(texts[-1])
    return len(cues)


def _ease(before: str, after: str, lexicon: Lexicon) -> tuple[bool, ...]:
    """Of a break between two words, with no parse."""
    return (
        not before[-1:].isalnum(),
        before.lower() not in lexicon.LEANS_FORWARD,
        after.lower() in lexicon.JOINS_CLAUSES,
        after.lower() in lexicon.STARTS_PHRASE,
    )


def _foreign_lines(drafts: Sequence[Draft], language: Language) -> dict[Draft, list[int]]:
    """Where they start. Slight signs will do in a file that has many sure ones."""
    spoken: Spoken = language.part("speech")
    signs = {
        (draft, line.start()): spoken.foreignness(line[0])
        for draft in drafts
        for line in re.finditer(r"[^\n]+", draft.body.visible * draft.is_editable)
    }
    is_common = sum(count >= _SURELY_FOREIGN for count in signs.values()) > len(signs) / 10
    foreign: dict[Draft, list[int]] = {draft: [] for draft in drafts}
    for (draft, start), count in signs.items():
        foreign[draft] += [start] * (count > 0 if is_common else count >= _SURELY_FOREIGN)
    return foreign


def _turns(draft: Draft, foreign: Collection[int]) -> list[Turn]:
    visible, voices = draft.body.visible, draft.body.voices
    if not draft.is_editable:
        return [Turn(draft, 0, len(visible), [])]
    lines = [match.start() for match in re.finditer(r"[^\n]+", visible)]
    starts = {0, *(match.end() for match in _NEW_TURN.finditer(visible))}
    starts |= {at for at in voices if not visible[max(at - 1, 0) : at + 1].isalnum()}
    starts |= {b for a, b in pairwise(lines) if (a in foreign) != (b in foreign)}
    turns = []
    for start, end in pairwise([*sorted(starts - {len(visible)}), len(visible)]):
        opening = _OPENING.match(visible, start, end)
        assert opening  # every part of it is optional
        closing = _CLOSING.search(visible, opening.end(), end)
        spoken = set(range(opening.end(), closing.start() if closing else end))
        for sound in _INNER_SOUND.finditer(visible, opening.end(), max(spoken, default=0) + 1):
            spoken -= set(range(*sound.span()))
        is_announced = bool(opening["speaker"] or opening["label"])
        is_foreign = visible.rfind("\n", 0, start) + 1 in foreign
        said = [] if is_foreign else sorted(spoken)
        turns.append(Turn(draft, start, end, said, is_announced, voices.get(start), is_foreign))
    return turns


def _runs_on(before: Turn, after: Turn, lexicon: Lexicon) -> bool:
    first, second = before.draft, after.draft
    said, next_said = before.original, after.original
    in_lower_case, ending = next_said[0].islower(), _ENDS_SENTENCE.search(said)
    has_ended = ending and not (ending[1] and _is_capitalised(ending[1] + ".", lexicon.TITLE))
    if second.start < first.end - _OVERLAP:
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
    return second.start - first.end <= _LONGEST_PAUSE or (in_lower_case and said[-1] == ",")


def _is_capitalised(word: str, one_of: frozenset[str]) -> bool:
    return word == word.capitalize() and word.lower() in one_of


def _tie(before: Turn, after: Turn) -> None:
    """An ellipsis that only says "continued" is no part of the sentence."""
    after.follows = before
    if (dots := _TRAILS_OFF.search(before.original)) and dots.start():
        del before.spoken[dots.start() :]
