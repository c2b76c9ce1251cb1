"""`ownwords subtitles`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ownwords.cli import shared
from ownwords.cli.flags import with_flags
from ownwords.cli.output import check_not_an_input, check_page, open_output
from ownwords.engines import engine_for
from ownwords.errors import BadInputError
from ownwords.formats.items import ENCODING_REMEDY
from ownwords.formats.jsonl import dump_row
from ownwords.formats.signatures import refuse_unless_text
from ownwords.formats.sources import STANDARD_INPUT, Sources
from ownwords.formats.subtitles.times import clock
from ownwords.tasks.subtitles.limits import Limits
from ownwords.tasks.subtitles.options import SubtitleOptions
from ownwords.tasks.subtitles.result import FittedCue
from ownwords.tasks.verbs import SUBTITLES
from ownwords.text.language import DEFAULT_LANGUAGE


@with_flags
def subtitles(
    *,
    file: Annotated[
        Path | None,
        Argument(help="SRT, WebVTT, ASS, SBV or Whisper's JSON. Default: standard input."),
    ] = None,
    options: SubtitleOptions,
    show: Annotated[bool, Option("--show", help="Print each change for review.")] = False,
    html: shared.Html = None,
    json: shared.Json = False,
    output: shared.Output = None,
    encoding: shared.Encoding = "utf-8-sig",
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Fit subtitles to a reading speed: rebreak lines, retime if asked, and cut words last.

    Example: ownwords subtitles film.srt --retime -o film.short.srt
    """
    json = json or bool(options["alternatives"])
    shared.check_show(show, json)
    Limits.of(options)
    check = options["check"]
    if check and (show or html or (output and not json)):
        raise BadInputError("--check changes nothing, so it cannot go with --show, --html or -o.")
    path = file or STANDARD_INPUT
    name = "stdin" if path == STANDARD_INPUT else str(path)
    inputs = [Path("/dev/stdin") if path == STANDARD_INPUT else path]
    check_not_an_input(output, inputs)
    check_page(html, output, inputs)
    text = _read(path, name, encoding)

    from ownwords.cli.subtitle_review import changes, open_page
    from ownwords.cli.terminal import say, wants_colour

    runner = SUBTITLES.over(lambda: engine_for(SUBTITLES.task, model, encoder), options, jobs)
    language = runner.shared.models.language if model else DEFAULT_LANGUAGE
    with open_output(output) as stream, open_page(html) as add_to_page:
        result = runner.one({"text": text, "name": name, "language": language})
        add_to_page(result)
        over = [_remark(name, cue, cue.reason) for cue in result.over]
        if json:
            stream.writelines(dump_row(cue.to_record()) + "\n" for cue in result.cues)
        elif check:
            stream.writelines(line + "\n" for line in over)
        elif output or not show:
            stream.write(result.text)
    if show:
        with open_output(None) as stream:
            stream.writelines(changes(result, wants_colour(stream)))
    for line in [] if check else over:
        say(line)
    for cue in result.cues:
        if cue.note and cue.note != cue.reason:
            say(_remark(name, cue, cue.note))
    counts = (
        f"{len(over)} over" if check else f"{len(result.changed)} changed, {len(over)} still over"
    )
    say(f"{len(result.cues)} cue{'s' * (len(result.cues) != 1)}: {counts}.")
    raise Exit(1 if over else 0)


def _read(path: Path, name: str, encoding: str) -> str:
    """Line endings and a UTF-8 byte-order mark are kept, so that they are written back."""
    Sources([path], [], "text", encoding)  # refuses a missing file or an unknown encoding
    data = sys.stdin.buffer.read() if path == STANDARD_INPUT else path.read_bytes()
    refuse_unless_text(name, data)
    encoding = encoding.removesuffix("-sig")
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise BadInputError(
            f"{name}: this is binary, or not {encoding} text. {ENCODING_REMEDY}"
        ) from error


def _remark(name: str, cue: FittedCue, what: str | None) -> str:
    return f"{name}:{cue.line}: {clock(cue.start)}: {what}."
