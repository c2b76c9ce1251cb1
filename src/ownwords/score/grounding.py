"""A semantic graph laid over one sentence's tokens, and the choices that it gives a decoder."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Protocol

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.problem import Dag
from ownwords.errors import BadInputError
from ownwords.formats.amr import read_amr
from ownwords.formats.frames import read_frames
from ownwords.text.graph import Graph, Role, Span
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence


def given_graph(text: str, frames: object, amr: object) -> Graph | None:
    if frames is not None and amr is not None:
        raise BadInputError("An item can have frames or amr, but not both.")
    if amr is not None:
        return read_amr(str(amr), text)
    return None if frames is None else read_frames(frames, text)


class Predicates(Protocol):
    """A language's `predicates`: the frames of a sentence that brings none."""

    def predicate_graph(self, sentence: Sentence, parse: Parse) -> Graph: ...


class Grounded:
    """The concepts evoked in the sentence. Each role has an edge for each node that could fill it:
    any token for a frame's element, and only its own concept in AMR."""

    def __init__(self, sentence: Sentence, parse: Parse, graph: Graph | None = None) -> None:
        self.sentence, self.parse, self.size = sentence, parse, len(sentence) + 2
        if graph is None:
            predicates: Predicates = sentence.language.part("predicates")
            graph = predicates.predicate_graph(sentence, parse)
        self.graph = graph
        self._starts, self._ends = zip(*sentence.spans[1:-1], strict=True)
        self._is_mark = sentence.is_mark.tolist()
        targets = [
            [t for span in each.targets for t in self.tokens(span)] for each in graph.concepts
        ]
        self.concepts = [
            k for k, each in enumerate(graph.concepts) if targets[k] or not each.targets
        ]
        self.targets = [targets[k] for k in self.concepts]
        self._protected: set[int] = set()
        self.local = {k: place for place, k in enumerate(self.concepts)}
        # The node that fills each role in the input.
        self.own: dict[int, int] = {}
        for k, role in enumerate(graph.roles):
            if role.concept in self.local:
                if isinstance(role.filler, int):
                    self.own[k] = self.size + self.local[role.filler]
                elif self.tokens(role.filler):
                    self.own[k] = self.head_words(role.filler)[-1]

    @property
    def role(self) -> Ints:
        return self._edges[0]

    @property
    def filler(self) -> Ints:
        return self._edges[1]

    @cached_property
    def _edges(self) -> tuple[Ints, Ints]:
        """Only a decoder of graphs needs them."""
        rows = [
            (k, node)
            for k, own in self.own.items()
            for node in ([own] if own >= self.size else range(1, self.size - 1))
        ]
        role, filler = np.array(rows, np.int64).reshape(-1, 2).T
        return role, filler

    def tokens(self, span: Span) -> range:
        return range(bisect_right(self._ends, span[0]) + 1, bisect_left(self._starts, span[1]) + 1)

    def head_words(self, span: Span) -> list[int]:
        """The last word that depends on none in the span; after a preposition, its object too."""
        tokens, parse = self.tokens(span), self.parse
        words = [t for t in tokens if not self._is_mark[t]] or tokens
        head = next((t for t in reversed(words) if parse.heads[t] not in tokens), words[-1])
        objects = [t for t in parse.children[head] if parse.labels[t] == "pobj" and t in tokens]
        return [head, *objects[:1]]

    def dag(self, gains: Floats) -> Dag:
        """`gains` has one for each concept, and then one for each edge."""
        count, roles = len(self.concepts), self.graph.roles
        source = np.array([self.size + self.local[roles[k].concept] for k in self.role], np.int64)
        return Dag(
            gains[:count],
            source,
            self.filler,
            gains[count:],
            self._grounds,
            self.role,
            self._ties(),
            sorted(self._protected),
        )

    def projection(self) -> Dag:
        """With the gains under which the best graph is all that is left of the input's."""
        is_own = self.filler == [self.own[k] for k in self.role.tolist()]
        return self.dag(np.append(np.ones(len(self.concepts)), 2 * is_own - 1).astype(np.float32))

    def protect(self, concept: int) -> set[int]:
        """Require a concept. Returns the words that it needs: its target and its core heads."""
        self._protected.add(concept)
        words, queue = set(), [concept]
        for each in queue:
            words.update(self.targets[each])
            for role in self._roles_of[each]:
                if not isinstance(role.filler, int):
                    words.update(self.head_words(role.filler) if role.core else ())
                elif role.core and (each == concept or not self.targets[each]):
                    queue += {self.local[role.filler]} - set(queue)
        return words

    @cached_property
    def _roles_of(self) -> list[list[Role]]:
        roles: list[list[Role]] = [[] for _ in self.concepts]
        for role in map(self.graph.roles.__getitem__, self.own):
            roles[self.local[role.concept]].append(role)
        return roles

    @cached_property
    def _grounds(self) -> list[list[list[int]]]:
        """A concept needs each word of its target. One with none needs any word from below it."""
        return [
            [[token] for token in target] or [words for words in [self._words_below(k)] if words]
            for k, target in enumerate(self.targets)
        ]

    def _words_below(self, concept: int) -> list[int]:
        queue = [concept]
        for each in queue:
            below = {
                self.local[r.filler] for r in self._roles_of[each] if isinstance(r.filler, int)
            }
            queue += sorted(below - set(queue))
        return sorted({token for each in queue for token in self.targets[each]})

    def _ties(self) -> list[int]:
        """A protected frame's core elements; constants that no word evokes, such as a polarity."""
        ties = []
        for k, own in self.own.items():
            role = self.graph.roles[k]
            if isinstance(role.filler, int):
                filler = self.graph.concepts[role.filler]
                is_tied = not (filler.variable or filler.targets)
            else:
                is_tied = role.core and self.local[role.concept] in self._protected
            if is_tied:
                ties.append(int(np.argmax((self.role == k) & (self.filler == own))))
        return ties

    def parts(self, concepts: Iterable[int], edges: Iterable[int]) -> list[int]:
        """As indices into the gains."""
        return [*concepts, *(len(self.concepts) + edge for edge in edges)]

    def left_by(self, kept: Collection[int], rival: "Grounded | None" = None) -> list[int]:
        """The parts of a reference that keeps these tokens. `rival` is its own graph, if known."""
        concepts = [
            k
            for k, grounds in enumerate(self._grounds)
            if all(not set(g).isdisjoint(kept) for g in grounds)
        ]
        present = {*kept, *(self.size + k for k in concepts)}
        source = [0, *kept]
        fillers: dict[tuple[int, str], list[int]] = {}
        for k, node in rival.own.items() if rival else ():
            assert rival
            role = rival.graph.roles[k]
            fillers.setdefault((source[rival.targets[role.concept][0]], role.name), []).append(
                source[node]
            )
        wanted = set()
        for k, own in self.own.items():
            role = self.graph.roles[k]
            concept = self.local[role.concept]
            options = fillers.get((self.targets[concept][0], role.name), []) if rival else [own]
            if (
                concept in concepts
                and options
                and (node := own if own in options else options[0]) in present
            ):
                wanted.add((k, node))
        pairs = enumerate(zip(self.role.tolist(), self.filler.tolist(), strict=True))
        return self.parts(concepts, (edge for edge, pair in pairs if pair in wanted))
