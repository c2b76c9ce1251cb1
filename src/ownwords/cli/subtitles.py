"""`ownwords subtitles`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ownwords.cli import shared
from ownwords.cli.flags import with_flags
from ownwords.cli.output import check_not_an_input, open_output
from ownwords.engines import engine_for
from ownwords.errors import BadInputError
from ownwords.formats.items import ENCODING_REMEDY
from ownwords.formats.jsonl import dump_row
from ownwords.formats.sources import STANDARD_INPUT, Sources
from ownwords.formats.subtitles.times import clock
from ownwords.tasks.subtitles.options import SubtitleOptions
from ownwords.tasks.subtitles.result import Subtitles
from ownwords.tasks.verbs import SUBTITLES
from ownwords.text.language import DEFAULT_LANGUAGE


@with_flags
def subtitles(
    *,
    file: Annotated[
        Path | None, Argument(help="SRT, WebVTT or ASS. Default: standard input.")
    ] = None,
    options: SubtitleOptions,
    show: Annotated[bool, Option("--show", help="Print each change for review.")] = False,
    json: shared.Json = False,
    output: shared.Output = None,
    encoding: shared.Encoding = "utf-8-sig",
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Fit subtitles to a reading speed: rebreak lines, then cut fillers, then other words.

    Example: ownwords subtitles film.srt --cps 17 -o film.short.srt
    """
    shared.check_show(show, json)
    check = options["check"]
    if check and (show or (output and not json)):
        raise BadInputError("--check changes nothing, so it cannot go with --show or -o.")
    path = file or STANDARD_INPUT
    name = "stdin" if path == STANDARD_INPUT else str(path)
    check_not_an_input(output, [Path("/dev/stdin") if path == STANDARD_INPUT else path])
    text = _read(path, name, encoding)

    from ownwords.cli.terminal import say, wants_colour

    runner = SUBTITLES.over(lambda: engine_for(SUBTITLES.task, model, encoder), options, jobs)
    language = runner.shared.models.language if model else DEFAULT_LANGUAGE
    with open_output(output) as stream:
        result = runner.one({"text": text, "name": name, "language": language})
        over = [f"{name}:{cue.line}: {clock(cue.start)}: {cue.reason}." for cue in result.over]
        if json:
            stream.writelines(dump_row(cue.to_record()) + "\n" for cue in result.cues)
        elif check:
            stream.writelines(line + "\n" for line in over)
        elif output or not show:
            stream.write(result.text)
    if show:
        with open_output(None) as stream:
            stream.writelines(_changes(result, wants_colour(stream)))
    for line in [] if check else over:
        say(line)
    counts = (
        f"{len(over)} over" if check else f"{len(result.changed)} changed, {len(over)} still over"
    )
    say(f"{len(result.cues)} cue{'s' * (len(result.cues) != 1)}: {counts}.")
    raise Exit(1 if over else 0)


def _read(path: Path, name: str, encoding: str) -> str:
    """Line endings and a UTF-8 byte-order mark are kept, so that they are written back."""
    Sources([path], [], "text", encoding)  # refuses a missing file or an unknown encoding
    data = sys.stdin.buffer.read() if path == STANDARD_INPUT else path.read_bytes()
    encoding = encoding.removesuffix("-sig")
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise BadInputError(
            f"{name}: this is binary, or not {encoding} text. {ENCODING_REMEDY}"
        ) from error


def _changes(result: Subtitles, colour: bool) -> Iterator[str]:
    from ownwords.cli.show import struck_out

    for cue in result.changed:
        before, after = struck_out(cue.source, cue.spans, colour, cue.doubts), cue.text
        yield f"{cue.number}  {clock(cue.start)}  {cue.status}\n"
        yield "   " + before.replace("\n", " | ") + "\n=> " + after.replace("\n", " | ") + "\n"
