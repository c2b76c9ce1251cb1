"""Options that several commands have."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ownwords.errors import BadInputError
from ownwords.formats.sources import STANDARD_INPUT, Sources
from ownwords.tasks.compress.options import Options

Model = Annotated[Path | None, Option(metavar="PATH", help="A trained model's folder.")]
EncoderFolder = Annotated[
    Path | None, Option(metavar="DIR", help="A local copy of the encoder, instead of the hub.")
]
Jobs = Annotated[
    int | None, Option(min=1, max=1024, metavar="N", help="Workers. Default: all cores.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Work on this Dask cluster, instead of --jobs here.")
]
Style = Annotated[
    str, Option(metavar="edit|headline", help="Trim as an editor would, or cut to the core claim.")
]
Decoder = Annotated[str | None, Option(metavar="NAME", help="Default: the model's own.")]
TimeLimit = Annotated[float | None, Option(metavar="S", help="Seconds an item.")]
Possible = Annotated[bool, Option("--possible", help="Add the looser links.")]
MaxPhrase = Annotated[
    int | None, Option(metavar="N", help="Tokens in an ILP's phrase. Default: 3.")
]
Reorder = Annotated[bool, Option("--reorder", help="Let an ILP leave the input's word order.")]
Psi = Annotated[
    float | None,
    Option(metavar="R", help="For dual-lp and dual-mst: the path's share of the token scores."),
]
Pretokenized = Annotated[
    bool, Option("--pretokenized", help="Tokens are split on spaces, and joined by spaces.")
]
Files = Annotated[list[Path] | None, Argument(help="Default: standard input.")]
Words = Annotated[int | None, Option(metavar="N", help="At most N words.")]
Chars = Annotated[int | None, Option(metavar="N", help="At most N characters.")]
Tokens = Annotated[int | None, Option(metavar="N", help="At most N tokens of --tokenizer.")]
Tokenizer = Annotated[
    str | None, Option(metavar="NAME_OR_FILE", help="A hub model's name, or a tokenizer.json.")
]
Exact = Annotated[bool, Option("--exact", help="Exactly the word budget.")]
Guards = Annotated[bool, Option(help="Guard the meaning.")]
KeepAttribution = Annotated[
    bool, Option("--keep-attribution", help="Keep who said it with what was said.")
]
Keep = Annotated[list[str] | None, Option(metavar="PHRASE", help="Must stay; repeatable.")]
Drop = Annotated[list[str] | None, Option(metavar="PHRASE", help="Must go; repeatable.")]
Query = Annotated[str | None, Option(metavar="TEXT", help="Prefer what answers this.")]
Alternatives = Annotated[
    int | None, Option(metavar="K", help="Add the K best texts; implies --json.")
]
Ladder = Annotated[
    bool, Option("--ladder", help="Add the best text at every length; implies --json.")
]
MarkCuts = Annotated[bool, Option("--ellipsis", help="Mark each cut with an ellipsis.")]
Rate = Annotated[float | None, Option(metavar="R", help="At most this share of the input's words.")]
Show = Annotated[bool, Option("--show", help="Show the input with its cuts struck out.")]
RowFormat = Annotated[
    Literal["text", "jsonl"] | None,
    Option(case_sensitive=False, help="Default: by the file's extension."),
]
Verbatim = Annotated[bool, Option("--verbatim", help="Repair no capital and no a/an.")]
Tree = Annotated[bool, Option("--tree", help="Add the dependency tree; implies --json.")]
Json = Annotated[bool, Option("--json", help="Write one JSON record a line.")]
Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Default: standard output.")
]
Encoding = Annotated[str, Option(metavar="NAME", help="Of the input.")]
Explain = Annotated[
    bool, Option("--explain", help="Add a linear model's weightiest features; implies --json.")
]


def paths(files: list[Path] | None, texts: list[str] | None) -> list[Path]:
    return files or ([] if texts else [STANDARD_INPUT])


def check_show(show: bool, records: bool) -> None:
    if show and records:
        raise BadInputError("--show is for people, so it cannot go with records such as --json.")


def wants_records(options: Options, sources: Sources, json: bool, show: bool) -> bool:
    """Raises for flags that cannot go together."""
    records = json or options.tree or options.explain or options.wants_variety
    check_show(show, records)
    rows_may_say = "jsonl" in map(sources.format_of, sources.files or [STANDARD_INPUT])
    if options.exact and not (options.words or options.rate or rows_may_say):
        raise BadInputError("--exact needs a word budget: add --words or --rate.")
    return records
