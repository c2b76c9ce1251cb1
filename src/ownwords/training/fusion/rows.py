"""Fusion rows, parsed and with their references mapped on to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ownwords.formats.fusions import FusionRow
from ownwords.score.analyser import Analyser, Analysis
from ownwords.score.group import Group
from ownwords.training.fusion.spelling import Spelling, spell
from ownwords.training.reporting import Reporter
from ownwords.workers import in_order

LONGEST = 260  # tokens a group; a larger training row is skipped


@dataclass(frozen=True)
class Derived:
    group: Group
    references: list[Analysis]
    spellings: list[Spelling]
    contributors: list[str]


def derive_rows(
    rows: Sequence[FusionRow], analyser: Analyser, reporter: Reporter
) -> Iterator[Derived]:
    def derived(row: FusionRow) -> Derived | None:
        order = sorted(range(len(row.sentences)), key=row.sentences.__getitem__)
        sentences = [analyser.tokenize(row.sentences[k]) for k in order]
        wanted = list(map(analyser.tokenize, row.references))
        if max(sum(map(len, sentences)), *map(len, wanted)) > LONGEST:
            return None
        group = Group(list(map(analyser.analyse, sentences)))
        references = list(map(analyser.analyse, wanted))
        spellings = [found for r in references if (found := spell(group, r)).heads]
        contributors = [row.contributors[k] for k in order] if row.contributors else []
        return Derived(group, references, spellings, contributors)

    usable = inexact = too_long = 0
    for each in reporter.track(in_order(derived, rows), "Parsing", len(rows)):
        too_long += each is None
        if each and each.spellings:
            usable += 1
            inexact += not all(spelling.exact for spelling in each.spellings)
            yield each
    reporter.rows(len(rows), usable, inexact, too_long, "the inputs")
