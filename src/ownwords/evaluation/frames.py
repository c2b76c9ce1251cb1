"""Precision and recall of frames and of their elements (Thadani 2015, 6.3.2)."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ownwords.evaluation.overlap import overlap
from ownwords.formats.frames import read_frames
from ownwords.formats.pairs import Pair
from ownwords.score.analyser import Analysis
from ownwords.score.grounding import Grounded

if TYPE_CHECKING:
    from ownwords.score.framenet.parser import FrameParser

Said = tuple[list[str], list[tuple[str, str, str]]]  # frames; (frame, role, head word)


def frame_measures(
    pair: Pair,
    frames: object,
    source: Analysis,
    output: Analysis | None,
    references: Sequence[Analysis],
    parser: "FrameParser | None" = None,
) -> dict[str, float]:
    """Of a record's `frames`, or where it has none, of its text. NaN if there is nothing to count.

    Where the row brings frames, a text has those of them whose words it has.
    """
    given = None
    if pair.frames is not None:
        given = Grounded(source.sentence, source.parse, read_frames(pair.frames, pair.text))

    def said_by(text: Analysis | None) -> Said:
        if text is None:
            return [], []
        if given:
            return said(given, set(text.sentence.lower))
        return said(Grounded(text.sentence, text.parse, parser.graph(text) if parser else None))

    ours = (
        said_by(output)
        if frames is None
        else said(Grounded(source.sentence, source.parse, read_frames(frames, pair.text)))
    )
    theirs, measures = [said_by(reference) for reference in references], {}
    for k, name in enumerate(("frame", "element")):
        found = overlap(ours[k], [each[k] for each in theirs])
        is_empty = not (ours[k] or any(each[k] for each in theirs))
        for side, value in {
            "precision": found.precision,
            "recall": found.recall,
            "f1": found.f1,
        }.items():
            measures[f"{name}_{side}"] = math.nan if is_empty else value
    return measures


def said(grounded: Grounded, among: set[str] | None = None) -> Said:
    words, graph = grounded.sentence.lower, grounded.graph
    among = set(words) if among is None else among
    evoked = zip(grounded.concepts, grounded.targets, strict=True)
    names = {
        k: graph.concepts[k].name for k, target in evoked if all(words[t] in among for t in target)
    }
    elements = [
        (names[role.concept], role.name, words[head].rstrip("."))
        for k, head in grounded.own.items()
        if (role := graph.roles[k]).concept in names and words[head] in among
    ]
    return list(names.values()), elements
