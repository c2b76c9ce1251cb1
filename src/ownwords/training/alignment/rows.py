"""Alignment rows, parsed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ownwords.formats.alignments import AlignmentRow
from ownwords.score.analyser import Analyser
from ownwords.score.side import Side
from ownwords.training.reporting import Reporter
from ownwords.workers import in_order

LONGEST = 150  # tokens a side; a longer training row is skipped


def parse_rows(
    rows: Sequence[AlignmentRow], analyser: Analyser, reporter: Reporter
) -> Iterator[tuple[AlignmentRow, Side, Side]]:
    @lru_cache(maxsize=10_000)  # a file may be named twice, and corpora reuse sentences
    def side(text: str) -> Side:
        return Side.of_tokenized(text, analyser)

    usable = [r for r in rows if all(0 < len(t.split()) <= LONGEST for t in (r.source, r.target))]
    parsed = in_order(lambda row: (row, side(row.source), side(row.target)), usable)
    yield from reporter.track(parsed, "Parsing", len(usable))
    if rows:
        reporter.say(
            f"{len(usable)} of {len(rows)} rows are usable: from 1 to {LONGEST} tokens a side."
        )
