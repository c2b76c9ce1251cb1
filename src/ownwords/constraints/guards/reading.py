"""The questions that rules ask of a parsed sentence."""

import re
from collections.abc import Iterator
from functools import cache, cached_property

from ownwords.constraints.guards import lexicon
from ownwords.decode.problem import Clause
from ownwords.text.parse import FINITE, Parse
from ownwords.text.tokens import Kind, Sentence

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
AUXILIARIES = ("aux", "auxpass")
ARGUMENTS = (*SUBJECTS, "dobj", "attr", "acomp", "oprd", "xcomp", "pobj", "pcomp")
_NUMBER = re.compile(r"(?:[a-z]{0,3}[$£€¥₹]|rs\.?)?[-−+.]?\d")
_CLAUSES = ("ROOT", "ccomp", "advcl", "relcl", "acl", "csubj", "csubjpass", "parataxis", "pcomp")


class Reading:
    def __init__(self, sentence: Sentence, parse: Parse, keep_attribution: bool) -> None:
        self.sentence, self.parse, self.keep_attribution = sentence, parse, keep_attribution
        self.words, self.kinds = sentence.lower, sentence.kinds
        self.tags, self.heads, self.labels = parse.tags, parse.heads, parse.labels
        self.is_question = "?" in self.words
        self.end = len(sentence) + 1
        self.tokens = [t for t in range(1, self.end) if self.kinds[t] <= Kind.CLITIC]

    def find(self, entries: frozenset[str]) -> list[range]:
        """Each place where a word or phrase of a list stands; the longest, where several start."""
        phrases, found = _by_first_word(entries), []
        for token in [t for t in self.tokens if self.words[t] in phrases]:
            for phrase in phrases[self.words[token]]:
                if self.words[token : token + len(phrase)] == phrase:
                    found.append(range(token, token + len(phrase)))
                    break
        return found

    def children(self, head: int, *labels: str) -> list[int]:
        children = self.parse.children[head]
        return [child for child in children if self.labels[child] in labels] if children else []

    def subtree(self, head: int) -> list[int]:
        found = [head]
        for token in found:
            found += self.parse.children[token]
        return [token for token in found if self.kinds[token] <= Kind.CLITIC]

    def is_verb(self, token: int) -> bool:
        return self.tags[token].startswith(("VB", "MD"))

    def is_tensed(self, verb: int) -> bool:
        auxiliaries = [self.tags[aux] for aux in self.children(verb, *AUXILIARIES)]
        return any(tag in FINITE for tag in (self.tags[verb], *auxiliaries))

    def has_modal(self, verb: int) -> bool:
        return any(self.tags[aux] in ("MD", "TO") for aux in self.children(verb, "aux"))

    def is_noun(self, token: int) -> bool:
        return self.tags[token].startswith("NN")

    def name_type(self, token: int) -> str:
        return self.parse.names[token][2:]

    def is_number(self, token: int) -> bool:
        word = self.words[token]
        if word == "one":
            return self.labels[token] == "nummod"
        return bool(_NUMBER.match(word)) or word in lexicon.NUMBER_WORDS

    def up_to_clause(self, token: int) -> list[int]:
        """The ancestors of a token, as far as the head of its clause or of an aside."""
        chain = []
        while self.heads[token]:
            token = self.heads[token]
            chain.append(token)
            is_aside = (
                self.labels[token] in ("appos", "conj")
                or self.words[token] == "with"
                or (
                    self.labels[token] == "prep"
                    and self.words[token] != "of"
                    and self.is_noun(self.heads[token])
                )
            )
            if self.labels[token] in _CLAUSES or is_aside or self.children(token, *SUBJECTS):
                break
        return chain

    def scope(self, trigger: int) -> list[int]:
        """The words from a trigger to the end of its clause, going by the words alone."""
        token = trigger + 1
        if self.kinds[token] == Kind.PAUSE:  # did not, however, approve
            closing = (t for t in range(token + 1, self.end) if self.kinds[t] == Kind.PAUSE)
            token = next(closing, token) + 1
        words = []
        while token < self.end and self.kinds[token] != Kind.PAUSE and self.words[token] != "but":
            if self.kinds[token] <= Kind.CLITIC:
                words.append(token)
            token += 1
        return words

    def statement(self, token: int) -> range:
        """The stretch round a token that no semicolon or `but` interrupts."""
        breaks = [t for t in range(1, self.end) if self.words[t] in (";", "but")]
        start = max((t for t in breaks if t < token), default=0)
        return range(start + 1, min((t for t in breaks if t > token), default=self.end))

    def conjuncts(self, first: int) -> list[int]:
        found = [first]
        for token in found:
            found += self.children(token, "conj")
        return sorted(found)

    def in_main_clause(self, token: int) -> bool:
        embedding = ("relcl", "acl", "advcl", "pcomp", "csubj", "appos")
        return not any(self.labels[t] in embedding for t in self.parse.ancestors(token))

    @cached_property
    def negations(self) -> list[range]:
        scarce = [
            place
            for place in self.find(lexicon.SCARCITY)
            if self.words[place[0] - 1] not in ("a", "the", "last", "past", "next", "first")
            and not self.tags[place[0] - 1].startswith(("PRP$", "POS", "JJ"))
        ]
        plain = self.find(lexicon.NEGATIONS)
        # No 10, No. 1
        return [
            p for p in plain if not (self.sentence.words[p[0]] == "No" and self.is_number(p[0] + 1))
        ] + scarce

    @cached_property
    def conditions(self) -> list[range]:
        def is_condition(first: int) -> bool:
            if self.words[first] in ("provided", "suppose", "assuming", "pending"):
                return not self.children(first, *SUBJECTS, *AUXILIARIES) and (
                    self.labels[first] not in ("acl", "amod", "conj")
                    or self.children(first, "ccomp") != []
                )
            return True

        def is_inverted(verb: int) -> bool:  # Should it rain, ...; Had he known, ...
            if self.kinds[verb - 1] == Kind.EDGE:
                return Kind.PAUSE in self.kinds and not self.is_question
            clause = self.heads[verb]
            subjects = self.children(clause, *SUBJECTS)
            return self.labels[clause] == "advcl" and any(
                verb < subject < clause for subject in subjects
            )

        def limits_a_rule(word: int) -> bool:
            clause = self.heads[word]
            main = self.heads[clause]
            modals = [aux for aux in self.children(main, "aux") if self.tags[aux] == "MD"]
            is_a_rule = any(self.words[aux] not in ("will", "'ll") for aux in modals) or (
                modals != [] and self.words[word] == "once"
            )
            is_an_order = self.tags[main] == "VB" and not self.children(main, "aux", *SUBJECTS)
            return self.labels[clause] == "advcl" and (is_a_rule or is_an_order)

        return [
            *(place for place in self.find(lexicon.CONDITIONS) if is_condition(place[0])),
            *([range(1, 2)] if self.words[1] == "without" and "MD" in self.tags else []),
            *(place for place in self.find(lexicon.TIME_CONDITIONS) if limits_a_rule(place[0])),
            *(
                range(t, t + 1)
                for t in self.tokens
                if self.words[t] in ("should", "had", "were") and is_inverted(t)
            ),
        ]

    @cached_property
    def qualified(self) -> set[int]:
        """Heads of clauses that are negated, hedged or conditional."""
        heads = set()
        for place in [*self.negations, *self.find(lexicon.HEDGES)]:
            heads.update(self.up_to_clause(place[0]))
        for place in self.conditions:
            heads.update(self.parse.ancestors(place[0])[:3])
        return heads


def needs(token: int, *any_of: int) -> Clause:
    """If `token` stays, so does one of `any_of`."""
    return (-token, *any_of)


def together(tokens: range | list[int]) -> Iterator[Clause]:
    """All stay or all go."""
    for k in range(1, len(tokens)):
        yield needs(tokens[k - 1], tokens[k])
        yield needs(tokens[k], tokens[k - 1])


@cache
def _by_first_word(entries: frozenset[str]) -> dict[str, list[list[str]]]:
    phrases: dict[str, list[list[str]]] = {}
    for entry in sorted(entries, key=len, reverse=True):
        phrases.setdefault(entry.split()[0], []).append(entry.split())
    return phrases
