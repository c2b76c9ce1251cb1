"""An item's semantic graph: the frames to keep, and what an output leaves of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from ownwords.decode.ilp.dag import best_dag
from ownwords.decode.problem import Structure
from ownwords.errors import BadInputError
from ownwords.formats.amr import write_amr
from ownwords.pipeline.phrases import Phrases
from ownwords.score.analyser import Analysis
from ownwords.score.grounding import Grounded
from ownwords.tasks.compress.result import Compression
from ownwords.text.graph import Element, Frame, Graph
from ownwords.text.spans import Span


class Meaning:
    def __init__(self, analyses: Sequence[Analysis], given: Graph | None, is_amr: bool) -> None:
        self.sentences = [Grounded(each.sentence, each.parse, given) for each in analyses]
        self._is_amr = is_amr

    def keep(self, names: Sequence[str], phrases: Phrases) -> None:
        """Demand every frame of each name: its target, and the head of each core element."""
        known: dict[str, list[tuple[int, int]]] = {}
        for k, grounded in enumerate(self.sentences):
            for place, concept in enumerate(grounded.concepts):
                known.setdefault(grounded.graph.concepts[concept].name, []).append((k, place))
        for name in names:
            found = [
                each for n, places in known.items() if n.lower() == name.lower() for each in places
            ]
            if not found:
                have = ", ".join(known) or "none"
                raise BadInputError(
                    f'There is no frame "{name}" to keep. The frames are: {have:.300}.'
                )
            for k, place in found:
                phrases.clauses[k] += [
                    (token,) for token in sorted(self.sentences[k].protect(place))
                ]
                phrases.required.add(k)
            phrases.kept.append(name)

    def added_to(
        self,
        result: Compression,
        parts: Mapping[int, Structure] | None,
        placed: Callable[[int, Span], Span],
    ) -> Compression:
        """`parts` is None where the text is unchanged."""
        whole = (Structure(list(range(1, each.size - 1)), None, 0, True) for each in self.sentences)
        frames: list[Frame] = []
        for k, found in enumerate(whole) if parts is None else parts.items():
            grounded = self.sentences[k]
            graph = found.graph or best_dag(grounded.projection(), found.tokens, grounded.size)
            concepts, edges = graph or ([], [])
            if self._is_amr:
                kept = [grounded.concepts[place] for place in concepts]
                return replace(
                    result, amr=write_amr(grounded.graph, kept, grounded.role[edges].tolist())
                )
            tokens, in_text = set(found.tokens), partial(placed, k)
            frames += [_frame(grounded, place, edges, tokens, in_text) for place in concepts]
        return replace(result, frames=tuple(frames))


def _frame(
    grounded: Grounded, place: int, edges: list[int], kept: set[int], placed: Callable[[Span], Span]
) -> Frame:
    concept, spans = grounded.concepts[place], grounded.sentence.spans
    elements = []
    for k, token in zip(
        grounded.role[edges].tolist(), grounded.filler[edges].tolist(), strict=True
    ):
        role = grounded.graph.roles[k]
        if role.concept == concept and not isinstance(role.filler, int):
            own = grounded.tokens(role.filler)
            left = [t for t in own if t in kept] if token in own else [token]
            start = role.filler[0] if left[0] == own[0] else spans[left[0]][0]
            end = role.filler[1] if left[-1] == own[-1] else spans[left[-1]][1]
            elements.append(Element(role.name, placed((start, end)), role.core))
    described = grounded.graph.concepts[concept]
    return Frame(described.name, placed(described.targets[0]), tuple(elements))
