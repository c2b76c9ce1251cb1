"""How each two sentences of a group stand to each other, by the guards and the reader together."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ownwords.arrays import Floats
from ownwords.constraints.grafts import Comparison, compare
from ownwords.score.reader.model import Relation
from ownwords.tasks.fuse.drafts import Draft, Origin
from ownwords.tasks.fuse.inputs import Reports
from ownwords.tasks.fuse.joiner import Joiner, Step

# The reader's chances, chosen on held-out stories.
_ONE_STORY, _MAY_CLASH, _APART = 0.9, 0.12, 0.5
_CLASH, _CLASH_IF_THE_GUARDS_AGREE = 0.6, 0.2
NEW = 0.5  # above this chance, a word says something new
_TERSE = 10  # tokens; in so few, the reader has too little to overrule the guards on
_MOST_NAMED = 3


class Pairs:
    """It remembers the contradictions that it meets. A draft is judged by its inputs."""

    def __init__(self, joiner: Joiner, inputs: Sequence[Draft]) -> None:
        self._joiner, self._inputs = joiner, inputs
        self._linked, self.compare = cache(joiner.linked), cache(self._compare)
        self._read, self._are_at_odds = cache(self._relation), cache(self._weigh)
        self.disputed: dict[tuple[int, int], tuple[Origin, Origin]] = {}

    def start(self, host: Draft, donor: Draft) -> Step:
        relation = self.relation(host.host, donor.host)
        is_terse = self._are_terse(host.host, donor.host)
        is_one_story = relation.same + relation.beside >= _ONE_STORY and not is_terse
        return Step(host, self.compare(host, donor, is_one_story), is_one_story)

    def relation(self, one: int, other: int) -> Relation:
        return self._read(one, other) if one < other else self._read(other, one).turned()

    def news(self, host: Draft, donor: Draft) -> dict[int, float]:
        """For each content word of an input, the chance that no source of the host says it.

        One that the rules find in the host is at most the filling of a new phrase.
        """
        read = np.min([self.relation(k, donor.host).new[1] for k in host.sources], axis=0)
        rules = self.start(host, donor).comparison
        found = {t: min(float(read[t]), 1 if is_new else NEW) for t, is_new in rules.news.items()}
        return found | dict.fromkeys(rules.told_otherwise, 1.0)

    def are_at_odds(self, host: Draft, donor: Draft) -> bool:
        """The donor contradicts a source of the host, or may, or tells of another event."""
        return any(self._are_at_odds(*sorted((k, donor.host))) for k in host.sources)

    def is_disputed(self, draft: Draft) -> bool:
        return any(draft.host in pair for pair in self.disputed)

    def check_suspect(self, one: Draft, other: Draft) -> None:
        """Note a contradiction between two inputs, but spare the reader if the guards see none."""
        if self.compare(one, other, True).clash or self.compare(other, one, True).clash:
            self.are_at_odds(one, other)

    def warning(self, reports: Reports, outcome: str) -> str | None:
        found = sorted(
            sorted((reports.numbers[k] + 1, reports.sentences[k].words[t]) for k, t in words)
            for words in self.disputed.values()
        )
        named = [
            f'{first} ("{word:.40}") and {second} ("{other:.40}")'
            for (first, word), (second, other) in found[:_MOST_NAMED]
        ]
        more = f", and {len(found) - _MOST_NAMED} more pairs" * (len(found) > _MOST_NAMED)
        return f"Sentences {'; '.join(named)}{more} disagree, so {outcome}." if found else None

    def _are_terse(self, *numbers: int) -> bool:
        return all(len(self._inputs[k].origins) <= _TERSE for k in numbers)

    def _compare(self, host: Draft, donor: Draft, is_one_story: bool) -> Comparison:
        return compare(self._linked(host, donor)._replace(is_one_story=is_one_story))

    def _relation(self, one: int, other: int) -> Relation:
        return self._joiner.model.reader.relation(*(self._inputs[k].sentence for k in (one, other)))

    def _weigh(self, first: int, second: int) -> bool:
        """Each is the host in turn, so that the guards miss no clash."""
        one, other, relation = self._inputs[first], self._inputs[second], self._read(first, second)
        ours, theirs = self.start(one, other).comparison, self.start(other, one).comparison
        words = ours.clash or (theirs.clash and theirs.clash[::-1])
        is_backed = relation.clash >= _CLASH_IF_THE_GUARDS_AGREE or self._are_terse(first, second)
        if relation.clash >= _CLASH or (words and is_backed):
            a, b = words or map(_most_disputed, (one, other), relation.disputed)
            self.disputed[first, second] = Origin(first, a), Origin(second, b)
        is_doubtful = relation.clash >= _MAY_CLASH or relation.apart >= _APART
        return is_doubtful or ours.are_at_odds or theirs.are_at_odds


def _most_disputed(draft: Draft, chances: Floats) -> int:
    return max(draft.tokens, key=lambda t: (not draft.sentence.is_mark[t], chances[t]))
