"""`ownwords pyramids`."""

from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Exit, Option

from ownwords.cli import shared
from ownwords.cli.output import check_not_an_input, open_output
from ownwords.cli.terminal import say, tracked
from ownwords.formats.jsonl import dump_row


def _count(help: str, least: int = 1) -> Any:
    return Option(min=least, metavar="N", help=help)


def _share(help: str) -> Any:
    return Option(min=0, metavar="R", help=help)


def pyramids(
    context: Context,
    files: Annotated[list[Path], Argument(help="DUC or TAC .pyr files.")],
    output: shared.Output = None,
    contributor_sentences: Annotated[int, _count("1: the most that a contributor spans.")] = 1,
    min_inputs: Annotated[int, _count("2: the fewest sentences in a row.")] = 2,
    max_inputs: Annotated[int, _count("3: the most; those least like the label go.")] = 4,
    min_label_words: Annotated[int, _count("4: the shortest label.", 0)] = 5,
    needs_verb: Annotated[bool, Option(help="4: a label has a verb after its first word.")] = True,
    max_tokens: Annotated[int, _count("4: the longest sentence.")] = 100,
    contributor_share: Annotated[float, _share("5: of its sentence, for one contributor.")] = 0.5,
    label_share: Annotated[float, _share("5: of the shortest contributor, for the label.")] = 0.5,
    new_words: Annotated[int, _count("6: words of the label that no input has.", 0)] = 0,
    encoder: shared.EncoderFolder = None,
) -> None:
    """Build a fusion corpus from pyramid files. Each option adjusts one of the six filters.

    Example: ownwords pyramids D0601.pyr D0602.pyr -o corpus.jsonl
    """
    check_not_an_input(output, files)

    from ownwords.training.pyramids import FILTERS, Filters, build_corpus

    filters = Filters(**{field.name: context.params[field.name] for field in fields(Filters)})
    corpus = build_corpus(tracked(files, "Files", len(files)), filters, encoder)
    for line in (*corpus.warnings, *corpus.errors):
        say(line)
    if len(corpus.errors) == len(files):
        raise Exit(2)
    with open_output(output) as stream:
        stream.writelines(dump_row(row) + "\n" for row in corpus.rows)
    for number, reason in FILTERS.items():
        also = f" and {corpus.trimmed[number]} contributors" if number in (1, 3) else ""
        say(f"Filter {number} removed {corpus.removed[number]} SCUs{also}: {reason}.")
    say(f"{len(corpus.rows)} of {corpus.units} SCUs became rows.")
    raise Exit(1 if corpus.errors else 0)
