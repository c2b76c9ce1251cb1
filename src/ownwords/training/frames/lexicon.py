"""The parser's lexicon, from the frames' own files."""

from ownwords.english.lemmas import inflections
from ownwords.formats.framenet import Release, UnitEntry, taxonomy
from ownwords.score.framenet.lexicon import TAGS, Lexicon


def build_lexicon(release: Release) -> Lexicon:
    units = [(k, unit) for k, frame in enumerate(release.frames) for unit in frame.units]
    return Lexicon(
        frames=[frame.name for frame in release.frames],
        roles=[[(role.name, role.is_core) for role in frame.roles] for frame in release.frames],
        parents=taxonomy(release.relations),
        sense_frames=[frame for frame, _ in units],
        sense_tags=[TAGS.get(unit.part_of_speech, "") for _, unit in units],
        sense_words=[_forms(unit) for _, unit in units],
    )


def _forms(unit: UnitEntry) -> str:
    forms = (inflections(word.lower(), TAGS.get(kind, "")) for word, kind in unit.words)
    return " ".join("|".join(sorted(each)) for each in forms)
