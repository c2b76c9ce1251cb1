"""`ownwords compress` on Word files."""

from dataclasses import replace
from pathlib import Path

from ownwords.cli.batch import Presentation
from ownwords.cli.output import check_not_an_input, open_output
from ownwords.cli.redline import open_redline
from ownwords.cli.terminal import say, wants_colour
from ownwords.engine import Engine
from ownwords.errors import BadInputError, OwnwordsError
from ownwords.formats.items import Item
from ownwords.formats.signatures import WORD_SUFFIXES
from ownwords.formats.sources import Sources
from ownwords.pipeline.limits import units_of
from ownwords.tasks.compress.options import CompressOptions
from ownwords.tasks.verbs import COMPRESS
from ownwords.tasks.word import Manuscript, Revision
from ownwords.workers import in_order


def compress_word(
    sources: Sources,
    options: CompressOptions,
    presentation: Presentation,
    *,
    html: Path | None,
    track: bool,
    model: Path | None,
    encoder: Path | None,
    jobs: int | None,
) -> int:
    """Returns how many failed. Where -o is a Word file, --json and --show go to standard output."""
    target = _target(sources, presentation.output)
    manuscripts = []
    for path in sources.files:
        with sources.opened_as_bytes(path) as file:
            manuscripts.append(Manuscript(file, sources.name_of(path), with_struck=bool(target)))
    engine = Engine(model, encoder, COMPRESS.task)
    runner = COMPRESS.over(lambda: engine, options)

    def shorten(manuscript: Manuscript) -> Revision | OwnwordsError:
        try:
            return manuscript.shorten(runner)
        except OwnwordsError as error:
            return error

    failures, prints = 0, not target or presentation.records or presentation.show
    with (
        open_redline(html, units_of(options)) as page,
        open_output(None if target else presentation.output) as stream,
    ):
        presentation = replace(presentation, redline=page)
        for manuscript, done in zip(manuscripts, in_order(shorten, manuscripts, jobs), strict=True):
            item = Item(manuscript.name, "text", {"text": manuscript.text})
            outcome = done if isinstance(done, OwnwordsError) else done.result
            if isinstance(done, OwnwordsError):
                failures += 1
                say(f"{item.place}: {done.code}: {done}")
            elif target:
                _save(done, target, track)
            presentation.mark(item, outcome, [])
            if prints:
                print(presentation.line(item, outcome, wants_colour(stream)), file=stream)
    return failures


def _target(sources: Sources, output: Path | None) -> Path | None:
    """The Word file to write, unless the result is to be text."""
    check_not_an_input(output, sources.files)
    if sources.texts or any(sources.format_of(path) != "docx" for path in sources.files):
        raise BadInputError("Word files cannot go with other input. Run them apart.")
    if sources.per == "paragraph":
        raise BadInputError("A Word file is one item, so it cannot go with --per paragraph.")
    suffix, own = output.suffix.lower() if output else "", sources.files[0].suffix.lower()
    own = own if own in WORD_SUFFIXES else ".docx"
    if suffix != own and suffix in (*WORD_SUFFIXES, ".doc", ".odt", ".pdf", ".rtf"):
        raise BadInputError(f"{output}: the result can only be a {own}, as the input is, or text.")
    if suffix == own and len(sources.files) > 1:
        raise BadInputError(f"{output} can hold only one document. Run them apart.")
    return output if suffix == own else None


def _save(revision: Revision, target: Path, track: bool) -> None:
    with open_output(target) as stream:
        revision.write(stream.buffer, track)
    before, after = (len(text.split()) for text in (revision.body.text, revision.result.text))
    doubts = len(revision.result.doubts or ())
    where = "" if not doubts else ": see the comments" if track else ": --html shows where"
    cuts = f"{doubts:,} doubtful cut{'s' * (doubts != 1)}"
    say(f"{target}: {before:,} words to {after:,}, with {cuts}{where}.")
