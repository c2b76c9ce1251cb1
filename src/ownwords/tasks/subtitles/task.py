"""`subtitles`, from a file's text to result."""

from collections.abc import Sequence

from ownwords.errors import BadInputError, TooLargeError
from ownwords.formats.subtitles.files import SubtitleFile, read_subtitles
from ownwords.formats.subtitles.times import tick
from ownwords.pipeline.batch import Batch
from ownwords.pipeline.request import Request
from ownwords.tasks.subtitles import edits
from ownwords.tasks.subtitles.caption import Caption
from ownwords.tasks.subtitles.draft import Draft, odd_times
from ownwords.tasks.subtitles.limits import Limits
from ownwords.tasks.subtitles.options import SubtitleOptions
from ownwords.tasks.subtitles.repeats import showings
from ownwords.tasks.subtitles.report import reports, shown_for
from ownwords.tasks.subtitles.result import Subtitles
from ownwords.tasks.subtitles.runs import Run, runs
from ownwords.text.language import DEFAULT_LANGUAGE
from ownwords.workers import in_order

MOST_CHARACTERS = 50_000_000


def check(request: Request[SubtitleOptions]) -> None:
    Limits.of(request.options)
    if request.options["min_confidence"] is not None:
        from ownwords.pipeline.scoring import check_confidence

        check_confidence(request.options, request.models.model.has_confidence, "this model")


def subtitles(requests: Batch[Request[SubtitleOptions]]) -> Batch[Subtitles]:
    return requests.then(_fit_file)


def _fit_file(request: Request[SubtitleOptions]) -> Subtitles:
    """Errors start with the row's `name`. Its `language` is the model's, which may stay closed."""
    check(request)
    options, own_edits = request.options, edits.read_edits(request.row.get("edits") or [])
    file = _read(request)
    format = file.output_format(options["to"])
    limits = Limits.of(options).in_ticks(tick(format) if options["retime"] else 1)
    old = list(showings(file.cues, limits.lines))
    drafts = [draft for showing in old for draft in showing.own]
    _free_times(drafts, file, options)

    captions = {draft: [Caption.unchanged(draft)] for draft in drafts}
    spoken = [draft for draft in drafts if not (draft.cue.is_sign or options["check"])]
    language = request.row.get("language", DEFAULT_LANGUAGE)
    is_raw = file.format == "whisper"
    faulty = list(runs(spoken, limits, language, retime=options["retime"], is_raw=is_raw))
    captions |= _planned(faulty, request) if faulty else {}

    new = [shown_for(showing, captions) for showing in old]
    every = [shown for own in new for shown in own]
    for number, edit in own_edits.items():
        if number > len(every):
            raise BadInputError(f"There is no cue {number} to edit: the last is {len(every)}.")
        edits.apply(edit, [caption for _, caption in every[number - 1].parts], number)
    text = file.written([[shown.new_cue() for shown in own] for own in new], format)
    has_confidence = not faulty or request.models.model.has_confidence
    return Subtitles(text, tuple(reports(every, limits, options, has_confidence)), format)


def _read(request: Request[SubtitleOptions]) -> SubtitleFile:
    text, name = request["text"], request.row.get("name", "text")
    if not isinstance(text, str):
        raise BadInputError(f"subtitles takes the text of a file, not {type(text).__name__}.")
    if len(text) > MOST_CHARACTERS:
        raise TooLargeError(f"{name}: the limit is {MOST_CHARACTERS:,} characters. Split the file.")
    return read_subtitles(text, name, request.options["format"])


def _free_times(drafts: Sequence[Draft], file: SubtitleFile, options: SubtitleOptions) -> None:
    notes = odd_times(file.cues)
    for draft in drafts:
        draft.note, body = notes.get(draft.cue), draft.body
        is_tied = draft.note or draft.is_repeated or body.is_animated or body.has_ruby
        draft.keeps_times = bool(is_tied) or not options["retime"]
        draft.keeps_times |= not draft.is_editable


def _planned(
    faulty: Sequence[Run], request: Request[SubtitleOptions]
) -> dict[Draft, list[Caption]]:
    """By the draft in which each starts."""
    from ownwords.pipeline.document import Clock  # these are slow to import, and often not needed
    from ownwords.tasks.subtitles.planning import plan

    model, clock = request.models.model, Clock.start(request.row.get("time_limit"))
    captions: dict[Draft, list[Caption]] = {
        turn.draft: [] for run in faulty for scene in run.scenes for turn in scene
    }
    for planned in in_order(
        lambda run: plan(run, model, request.options), clock.in_time(faulty), request.jobs
    ):
        for caption in planned:
            captions[caption.drafts[0]].append(caption)
    return captions
