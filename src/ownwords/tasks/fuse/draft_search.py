"""The best cut of any one of some drafts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from ownwords.constraints.units import WORDS, Unit
from ownwords.pipeline.limits import Limit
from ownwords.pipeline.search import Output, OutputSearch
from ownwords.tasks.fuse.cutting import scored
from ownwords.tasks.fuse.drafts import Draft
from ownwords.tasks.fuse.worth import Worth

_LEAST_WHEN_CUT = 0.6  # the confidence of a joined sentence


@dataclass(frozen=True)
class DraftSearch(OutputSearch):
    """Each problem has its draft."""

    drafts: Sequence[Draft]
    worth: Worth

    def with_drafts(self, other: "DraftSearch") -> "DraftSearch":
        problems, drafts = [*self.problems, *other.problems], [*self.drafts, *other.drafts]
        return replace(self, problems=problems, drafts=drafts)

    def best(self, limits: Sequence[Limit]) -> Output | None:
        return max(self.each(limits), key=lambda output: output.score, default=None)

    def each(self, limits: Sequence[Limit]) -> Iterator[Output]:
        return self._alone(self.worth.length(limits), lambda search: search.best(limits))

    def rung(self, words: int) -> Output | None:
        return self.best([Limit(WORDS, words, words)])

    def shortest(self, unit: Unit) -> Output | None:
        outputs = self._alone(1, lambda search: search.shortest(unit))
        return min(outputs, key=lambda output: unit.measure(output.text), default=None)

    def _alone(
        self, length: int, solve: Callable[[OutputSearch], Output | None]
    ) -> Iterator[Output]:
        caution = self.worth.weights(length).caution
        has_plain = any(not draft.edits for draft in self.drafts)
        for k, (draft, problem) in enumerate(zip(self.drafts, self.problems, strict=True)):
            problem = scored(problem, self.worth.of_steps(draft, length), caution)
            if output := solve(OutputSearch([problem], self.decoder, self.deadline)):
                confidence = problem.confidence(output.parts[0].tokens) or 0
                if not (draft.edits and has_plain and confidence < _LEAST_WHEN_CUT):
                    yield replace(output, parts={k: output.parts[0]})
