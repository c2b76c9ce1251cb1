"""An item's semantic graph: the frames to keep, and what an output leaves of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial

from ownwords.decode.ilp.dag import best_dag
from ownwords.decode.problem import Structure
from ownwords.errors import BadInputError
from ownwords.formats.amr import write_amr
from ownwords.pipeline.phrases import Phrases
from ownwords.score.grounding import Grounded
from ownwords.tasks.compress.result import Compression
from ownwords.text.graph import Element, Frame, spelling
from ownwords.text.spans import Span

_MOST_LISTED = 40


class Meaning:
    def __init__(self, sentences: Sequence[Grounded], is_amr: bool) -> None:
        self.sentences, self._is_amr = sentences, is_amr

    def keep(self, names: Sequence[str], phrases: Phrases, are_predicates: bool) -> None:
        """Demand every frame of each name: its target, and the head of each core element."""
        known: dict[str, list[tuple[int, int]]] = {}
        for k, grounded in enumerate(self.sentences):
            for place, concept in enumerate(grounded.concepts):
                known.setdefault(grounded.graph.concepts[concept].name, []).append((k, place))
        for name in names:
            found = [
                x for n, places in known.items() if spelling(n) == spelling(name) for x in places
            ]
            if not found:
                raise _unknown(name, list(known), are_predicates)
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
            if self._is_amr:
                return replace(result, amr=_amr(grounded, found))
            frames += _frames(grounded, found, partial(placed, k))
        return replace(result, frames=tuple(frames))


def _unknown(name: str, known: list[str], are_predicates: bool) -> BadInputError:
    """A long text has many frames, so those most like the name come first."""
    if len(known) > _MOST_LISTED:
        likest = get_close_matches(name[:100], known, _MOST_LISTED, cutoff=0)
        known = [*likest, f"and {len(known) - _MOST_LISTED} more"]
    have = ", ".join(known) or "none"
    hint = " For FrameNet's, add --frame-source framenet." * (are_predicates and name[0].isupper())
    return BadInputError(
        f'There is no frame "{name:.100}" to keep. The frames are: {have:.1000}.{hint}'
    )


def _amr(grounded: Grounded, found: Structure) -> str | None:
    graph = found.graph or best_dag(grounded.projection(), found.tokens, grounded.size)
    concepts, edges = graph or ([], [])
    kept = [grounded.concepts[place] for place in concepts]
    return write_amr(grounded.graph, kept, grounded.role[edges].tolist())


def _frames(grounded: Grounded, found: Structure, placed: Callable[[Span], Span]) -> list[Frame]:
    """Those that the decoder chose, or if it chose no graph, all that its words leave."""
    kept = set(found.tokens)
    if found.graph:
        places, edges = found.graph
        roles, tokens = grounded.role[edges].tolist(), grounded.filler[edges].tolist()
        fillers = list(zip(roles, tokens, strict=True))
    else:
        places = [k for k, target in enumerate(grounded.targets) if kept.issuperset(target)]
        fillers = [(role, token) for role, token in grounded.own.items() if token in kept]
    return [_frame(grounded, place, fillers, kept, placed) for place in places]


def _frame(
    grounded: Grounded,
    place: int,
    fillers: list[tuple[int, int]],
    kept: set[int],
    placed: Callable[[Span], Span],
) -> Frame:
    concept, spans = grounded.concepts[place], grounded.sentence.spans
    elements = []
    for k, token in fillers:
        role = grounded.graph.roles[k]
        if role.concept == concept and not isinstance(role.filler, int):
            own = grounded.tokens(role.filler)
            left = [t for t in own if t in kept] if token in own else [token]
            start = role.filler[0] if left[0] == own[0] else spans[left[0]][0]
            end = role.filler[1] if left[-1] == own[-1] else spans[left[-1]][1]
            elements.append(Element(role.name, placed((start, end)), role.core))
    described = grounded.graph.concepts[concept]
    return Frame(described.name, placed(described.targets[0]), tuple(elements))
