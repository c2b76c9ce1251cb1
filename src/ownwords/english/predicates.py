"""Predicates and their roles, read off a parse. These are syntax made plain, and not FrameNet."""

from collections.abc import Iterator

from ownwords.english.lemmas import lemma
from ownwords.text.graph import Concept, Graph, Role, Span
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence

_ROLES = {
    **{"nsubj": "actor", "csubj": "actor", "agent": "actor", "dative": "recipient"},
    **dict.fromkeys(["nsubjpass", "csubjpass", "dobj"], "patient"),
    **dict.fromkeys(["attr", "acomp", "oprd"], "attribute"),
    **{"ccomp": "content", "xcomp": "content", "neg": "negation"},
}
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
_CIRCUMSTANCES = {"advmod": "manner", "npadvmod": "extent", "advcl": "circumstance"}
_BY_NAME = {"DATE": "time", "TIME": "time", "GPE": "place", "LOC": "place", "FAC": "place"}
_RELATIVES = ("who", "whom", "which", "that")
_SUBJECT_CONTROL = ("promise", "vow", "threaten", "offer")


def predicate_graph(sentence: Sentence, parse: Parse) -> Graph:
    reader = _Reader(sentence, parse)
    concepts: list[Concept] = []
    roles = []
    for verb, tag in enumerate(parse.tags):
        if tag.startswith("VB") and parse.labels[verb] not in ("aux", "auxpass", "amod", "prep"):
            particles = [sentence.lower[t] for t in reader.children(verb, "prt")]
            for name, filler, core in dict.fromkeys(reader.roles(verb)):
                roles.append(Role(len(concepts), name, reader.span(filler, verb), core))
            concepts.append(
                Concept("_".join([reader.lemma(verb), *particles]), (sentence.spans[verb],))
            )
    return Graph(tuple(concepts), tuple(roles))


class _Reader:
    def __init__(self, sentence: Sentence, parse: Parse) -> None:
        self.sentence, self.parse = sentence, parse
        self.labels, self.heads = parse.labels, parse.heads

    def lemma(self, verb: int) -> str:
        return lemma(self.sentence.lower[verb], self.parse.tags[verb])

    def children(self, head: int, *labels: str) -> list[int]:
        return [child for child in self.parse.children[head] if self.labels[child] in labels]

    def roles(self, verb: int) -> Iterator[tuple[str, int, bool]]:
        """Each role's name, its head word, and whether it is core."""
        for token in self.parse.children[verb]:
            label = self.labels[token]
            if label in _ROLES:
                fillers = self.children(token, "pobj") or [token]
                yield from (
                    (_ROLES[label], x, True) for f in fillers for x in self._referents(f, verb)
                )
            elif label == "prep" or label in _CIRCUMSTANCES:
                head = (self.children(token, "pobj") or [token])[0]
                name = _CIRCUMSTANCES.get(label, self.sentence.lower[token])
                named = _BY_NAME.get(self.parse.names[head][2:], name)
                yield name if named == "place" and name not in ("in", "at") else named, token, False
        if not self.children(verb, *_SUBJECTS, "expl"):
            name = "patient" if self._is_passive(verb) else "actor"
            yield from ((name, token, True) for token in self._subjects(verb))
        if not self.children(verb, "dobj"):
            for later in self.children(verb, "conj"):  # bought and sold the house
                if later == verb + 2:
                    yield from (("patient", token, True) for token in self.children(later, "dobj"))
            is_gapped = self.labels[verb] == "relcl" and not self._has_relative(verb)
            if is_gapped and self.children(verb, "nsubj"):  # the house she bought
                yield "patient", self.heads[verb], True

    def span(self, token: int, verb: int) -> Span:
        """A phrase without its conjuncts, its edge marks, or the clause of `verb` itself."""
        apart = {*self.parse.ancestors(verb), *self.children(token, "conj", "cc")}
        tokens = [token]
        for each in tokens:
            tokens += [child for child in self.parse.children[each] if child not in apart]
        same_side = [t for t in tokens if (t < verb) == (token < verb)]
        words = [t for t in same_side if not self.sentence.is_mark[t]] or [token]
        return self.sentence.spans[min(words)][0], self.sentence.spans[max(words)][1]

    def _referents(self, token: int, verb: int) -> list[int]:
        if self.labels[verb] == "relcl" and self.sentence.lower[token] in _RELATIVES:
            return [self.heads[verb]]
        found = [token]
        for each in found:
            found += self.children(each, "conj")
        return found

    def _subjects(self, verb: int) -> list[int]:
        """A verb's own, or those that it shares or is controlled by."""
        head, label = self.heads[verb], self.labels[verb]
        if own := self.children(verb, *_SUBJECTS):
            return [referent for token in own for referent in self._referents(token, verb)]
        if label in ("acl", "relcl"):
            return [head]
        if (
            label == "xcomp"
            and self.lemma(head) not in _SUBJECT_CONTROL
            and (objects := self.children(head, "dobj"))
        ):
            return objects
        return self._subjects(head) if head and label in ("conj", "xcomp", "advcl") else []

    def _is_passive(self, verb: int) -> bool:
        if self.children(verb, "auxpass", "agent"):
            return True
        if self.parse.tags[verb] != "VBN" or self.children(verb, "aux"):
            return False
        return (
            self._is_passive(self.heads[verb])
            if self.labels[verb] == "conj"
            else self.labels[verb] != "ROOT"
        )

    def _has_relative(self, verb: int) -> bool:
        before = range(self.heads[verb] + 1, verb)
        return any(
            self.parse.tags[t].startswith("W") or self.sentence.lower[t] == "that" for t in before
        )
