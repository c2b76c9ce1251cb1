"""Which sentences of a group contradict each other."""

from collections.abc import Iterable

from ownwords.constraints.grafts import Comparison
from ownwords.tasks.fuse.drafts import Draft, Origin
from ownwords.tasks.fuse.inputs import Reports
from ownwords.tasks.fuse.joiner import Joiner

_MOST_NAMED = 3


class Clashes:
    """Every comparison goes through this, which remembers the contradictions that it meets."""

    def __init__(self, joiner: Joiner) -> None:
        self._joiner = joiner
        self._known: dict[tuple[Draft, Draft], Comparison] = {}
        self.words: dict[frozenset[int], tuple[Origin, Origin]] = {}  # by pair of sentences

    def compare(self, host: Draft, donor: Draft) -> Comparison:
        if (host, donor) not in self._known:
            self._known[host, donor] = comparison = self._joiner.compare(host, donor)
            if comparison.clash:
                ours, theirs = comparison.clash
                words = host.origins[ours - 1], donor.origins[theirs - 1]
                self.words.setdefault(frozenset(word.sentence for word in words), words)
        return self._known[host, donor]

    def contradicts(self, donor: Draft, others: Iterable[Draft]) -> bool:
        """Or may contradict any of them. Each is the host in turn, so that no clash is missed."""
        return any(
            frozenset((other.host, donor.host)) in self.words
            or self.compare(other, donor).are_at_odds | self.compare(donor, other).are_at_odds
            for other in others
        )

    def warning(self, reports: Reports, outcome: str) -> str | None:
        found = sorted(
            sorted((reports.numbers[k] + 1, reports.sentences[k].words[t]) for k, t in words)
            for words in self.words.values()
        )
        named = [
            f'{first} ("{word:.40}") and {second} ("{other:.40}")'
            for (first, word), (second, other) in found[:_MOST_NAMED]
        ]
        more = f", and {len(found) - _MOST_NAMED} more pairs" * (len(found) > _MOST_NAMED)
        return f"Sentences {'; '.join(named)}{more} disagree, so {outcome}." if found else None
