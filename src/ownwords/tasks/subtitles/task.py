"""`subtitles`, from a file's text to result."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import TYPE_CHECKING

from ownwords.constraints.phrases import occurrences
from ownwords.errors import BadInputError, TooLargeError
from ownwords.formats.subtitles.files import read_cues, with_texts
from ownwords.formats.subtitles.markup import Body
from ownwords.pipeline.batch import Batch
from ownwords.pipeline.request import Request
from ownwords.tasks.subtitles.draft import Draft
from ownwords.tasks.subtitles.fillers import cut_a_filler
from ownwords.tasks.subtitles.layout import Room
from ownwords.tasks.subtitles.options import SubtitleOptions
from ownwords.tasks.subtitles.result import FittedCue, Status, Subtitles
from ownwords.tasks.subtitles.speech import passages
from ownwords.tasks.subtitles.turns import Turn, scenes
from ownwords.text.language import DEFAULT_LANGUAGE
from ownwords.text.sentences import split_sentences
from ownwords.workers import in_order

if TYPE_CHECKING:
    from ownwords.score.model import CompressionModel

MOST_CHARACTERS = 50_000_000
LONGEST_CUE = 500  # visible characters


def check(request: Request[SubtitleOptions]) -> None:
    if request.options["min_confidence"] is not None:
        from ownwords.pipeline.scoring import check_confidence

        check_confidence(request.options, request.models.model.has_confidence, "this model")


def subtitles(requests: Batch[Request[SubtitleOptions]]) -> Batch[Subtitles]:
    return requests.then(_fit_file)


def _fit_file(request: Request[SubtitleOptions]) -> Subtitles:
    """Errors start with the row's `name`. Its `language` is the model's, which may stay closed."""
    text, name, options = request["text"], request.row.get("name", "text"), request.options
    if not isinstance(text, str):
        raise BadInputError(f"subtitles takes the text of a file, not {type(text).__name__}.")
    if len(text) > MOST_CHARACTERS:
        raise TooLargeError(f"{name}: the limit is {MOST_CHARACTERS:,} characters. Split the file.")
    format, cues = read_cues(text, name, options["format"])
    language = request.row.get("language", DEFAULT_LANGUAGE)
    drafts = [
        Draft.of(
            cue,
            Body.of(text[slice(*cue.span)], format),
            _room(cue.end - cue.start, options),
            language,
        )
        for cue in cues
    ]
    has_confidence = options["check"] or _fit(
        [d for d in drafts if len(d.cells) <= LONGEST_CUE], request
    )
    written = ((d.cue, d.body.written(d.fitted, d.cue.line_break)) for d in drafts if d.fitted)
    reports = (
        _report(number, draft, options, has_confidence) for number, draft in enumerate(drafts, 1)
    )
    return Subtitles(with_texts(text, written), tuple(reports))


def _room(milliseconds: int, options: SubtitleOptions) -> Room:
    # As a fraction, because 12.5 * 4.56 is 56.999... in floating point.
    characters = max(math.floor(Fraction(str(options["cps"])) * milliseconds / 1000), 0)
    return Room(characters, options["lines"], options["line_chars"])


def _fit(drafts: Sequence[Draft], request: Request[SubtitleOptions]) -> bool:
    """The model is opened only if breaks are not enough. False if it gives no confidence."""
    every_scene = list(scenes(drafts))
    for draft in drafts:
        if draft.room.fault(draft.body.visible) and not draft.settle():
            draft.needs_cuts = draft.room.characters > 0 and not draft.body.has_ruby
    if not (unfinished := list(filter(_needs_cuts, every_scene))):
        return True
    model = request.models.model
    list(in_order(lambda scene: _cut(model, scene, request.options), unfinished, request.jobs))
    return model.has_confidence


def _cut(model: "CompressionModel", scene: Sequence[Turn], options: SubtitleOptions) -> None:
    from ownwords.tasks.subtitles.confidence import assess  # slow, and often not needed
    from ownwords.tasks.subtitles.cutting import cut_words

    uncut, least = passages(scene), options["min_confidence"] or 0
    _pin(scene, options["keep"])
    if not least:  # otherwise fillers too must be cuts that the model is sure of
        _cut_fillers(scene, options["verbatim"])
    risks = cut_words(model, scene, options) if _needs_cuts(scene) else {}
    if model.has_confidence:
        assess(model, uncut, risks, least)


def _needs_cuts(scene: Sequence[Turn]) -> bool:
    return any(turn.draft.needs_cuts for turn in scene)


def _pin(scene: Sequence[Turn], phrases: Sequence[str]) -> None:
    for speech in passages(scene) if phrases else ():
        sentences = split_sentences(speech.text, language=speech.language)
        for sentence, phrase in product(sentences, phrases):
            for place in occurrences(sentence, phrase):
                speech.pin(sentence.spans[place[0]][0], sentence.spans[place[-1]][1])


def _cut_fillers(scene: Sequence[Turn], verbatim: bool) -> None:
    """A cue is finished as soon as it fits. The rest go too, but only from the parser's view."""
    for turn in scene:
        while cut_a_filler(turn, verbatim):
            if turn.draft.needs_cuts:
                turn.draft.settle()


def _report(number: int, draft: Draft, options: SubtitleOptions, has_confidence: bool) -> FittedCue:
    cue, source = draft.cue, draft.body.visible
    text = "".join(draft.fitted) if draft.fitted else source
    reason = draft.room.fault(text)
    status: Status = "over" if reason else "fits"
    if draft.fitted:
        status = "rebroken" if text.split() == source.split() else "cut"
    elif reason and cue.end <= cue.start:
        reason = "it has no duration"
    elif reason and not options["check"]:
        reason += f"; {_obstacle(draft, options)}"
    times = cue.start / 1000, cue.end / 1000
    limit, spans = draft.room.characters, draft.kept_spans()
    sureness = draft.confidence if has_confidence else None, draft.doubtful_spans() or None
    return FittedCue(
        number, cue.line, *times, status, limit, source, text, spans, reason, *sureness
    )


def _obstacle(draft: Draft, options: SubtitleOptions) -> str:
    if len(draft.cells) > LONGEST_CUE:
        return f"a cue of over {LONGEST_CUE} characters is not edited"
    if draft.body.has_ruby:
        return "a cue with ruby text is not cut"
    kept = ["the guards"] * options["guards"] + ["the phrases to keep"] * bool(options["keep"])
    kept += ["the least confidence"] * bool(options["min_confidence"])
    within = f" within {' and '.join(kept)}" if kept else ""
    if draft.shortest and draft.shortest > draft.room.characters:
        return f"the shortest cut{within} has {draft.shortest}"
    return f"no cut fits{within}"
