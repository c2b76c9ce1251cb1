"""Options that several commands have."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from ownwords.cli.flags import flag
from ownwords.errors import BadInputError
from ownwords.formats.sources import STANDARD_INPUT, Sources
from ownwords.pipeline.declaration import Row, declared
from ownwords.tasks.align.options import AlignOptions
from ownwords.tasks.compress.options import CompressOptions
from ownwords.tasks.running import Verb

Model = Annotated[
    Path | None,
    Option(metavar="PATH", help="A trained model's folder, or accurate: slower, and better."),
]
EncoderFolder = Annotated[
    Path | None, Option(metavar="DIR", help="A local copy of the encoder, instead of the hub.")
]
Jobs = Annotated[
    int | None, Option(min=1, max=1024, metavar="N", help="Workers. Default: all cores.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Work on this Dask cluster, instead of --jobs here.")
]
Files = Annotated[list[Path] | None, Argument(help="Default: standard input.")]
Show = Annotated[
    bool,
    Option("--show", help="Show the input with its cuts struck out, and doubtful ones marked (?)."),
]
Html = Annotated[
    Path | None,
    Option(metavar="FILE", help="Also write a page that shows the cuts, and the doubtful ones."),
]
FORMAT = Option(case_sensitive=False, help="Default: by the file's extension.")
DocumentFormat = Annotated[Literal["text", "jsonl", "docx"] | None, FORMAT]
RowFormat = Annotated[Literal["text", "jsonl"] | None, FORMAT]
Json = Annotated[bool, Option("--json", help="Write one JSON record a line.")]
Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Default: standard output.")
]
Encoding = Annotated[str, Option(metavar="NAME", help="Of the input.")]

# A verb's own flags, for the commands that take only a few of them.
Decoder = Annotated[str | None, flag(CompressOptions, "decoder")]
Exact = Annotated[bool, flag(CompressOptions, "exact")]
FrameSource = Annotated[str | None, flag(CompressOptions, "frame_source")]
Guards = Annotated[bool, flag(CompressOptions, "guards")]
MaxPhrase = Annotated[int | None, flag(AlignOptions, "max_phrase")]
Pretokenized = Annotated[bool, flag(CompressOptions, "pretokenized")]
Psi = Annotated[float | None, flag(CompressOptions, "psi")]
Reorder = Annotated[bool, flag(CompressOptions, "reorder")]
Style = Annotated[str, flag(CompressOptions, "style")]
TimeLimit = Annotated[float | None, flag(CompressOptions, "time_limit")]
Tokenizer = Annotated[str | None, flag(CompressOptions, "tokenizer")]


def paths(files: list[Path] | None, texts: list[str] | None) -> list[Path]:
    return files or ([] if texts else [STANDARD_INPUT])


def check_show(show: bool, records: bool) -> None:
    if show and records:
        raise BadInputError("--show is for people, so it cannot go with records such as --json.")


def wants_records(verb: Verb[Any], options: Row, sources: Sources, json: bool, show: bool) -> bool:
    """Raises for flags that cannot go together."""
    records = json or any(
        x.implies_json and options[name] for name, x in declared(verb.options).items()
    )
    check_show(show, records)
    rows_may_say = "jsonl" in map(sources.format_of, sources.files or [STANDARD_INPUT])
    if options["exact"] and not (options["words"] or options["rate"] or rows_may_say):
        raise BadInputError("--exact needs a word budget: add --words or --rate.")
    return records
