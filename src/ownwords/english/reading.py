"""The questions that rules ask of a parsed English sentence: Penn tags and ClearNLP labels."""

import re
from functools import cached_property

from ownwords.constraints.guards import reading
from ownwords.english import lexicon, openings
from ownwords.english.tags import FINITE
from ownwords.text.tokens import Kind

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
AUXILIARIES = ("aux", "auxpass")
ARGUMENTS = (*SUBJECTS, "dobj", "attr", "acomp", "oprd", "xcomp", "pobj", "pcomp")
_PARTICLES = ("UH", "CC", "RB", ",")
_OPENERS = ("NN", "PRP", "DT", "EX", "CD", "JJ", "VBG", "IN")
_NUMBER = re.compile(r"(?:[a-z]{0,3}[$£€¥₹]|rs\.?)?[-−+.]?\d")
_CLAUSES = ("ROOT", "ccomp", "advcl", "relcl", "acl", "csubj", "csubjpass", "parataxis", "pcomp")


class Reading(reading.Reading):
    def is_verb(self, token: int) -> bool:
        return self.tags[token].startswith(("VB", "MD"))

    def is_tensed(self, verb: int) -> bool:
        auxiliaries = [self.tags[aux] for aux in self.children(verb, *AUXILIARIES)]
        return any(tag in FINITE for tag in (self.tags[verb], *auxiliaries))

    def has_modal(self, verb: int) -> bool:
        return any(self.tags[aux] in ("MD", "TO") for aux in self.children(verb, "aux"))

    def is_noun(self, token: int) -> bool:
        return self.tags[token].startswith("NN")

    def is_number(self, token: int) -> bool:
        word = self.words[token]
        if word == "one":
            return self.labels[token] == "nummod"
        return bool(_NUMBER.match(word)) or word in lexicon.NUMBER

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

    def scope_in_clause(self, trigger: int) -> list[int]:
        """A trigger's scope, ending early where the parse is sure that it has left its clause."""
        scope = self.scope(trigger)
        top = trigger
        if self.labels[trigger] not in ("relcl", "acl"):
            top = [trigger, *self.up_to_clause(trigger)][-1]
        if self.labels[top] not in ("relcl", "acl", "csubj"):
            return scope
        # The man who did not come was late: `was late` owes nothing to `not`.
        inside = set(self.subtree(top))
        return [token for k, token in enumerate(scope) if token in inside or k == 0]

    def phrase_after(self, word: int) -> list[int]:
        """The rest of the noun phrase that a word stands in, going by tags."""
        phrase: list[int] = []
        for token in range(word + 1, self.end):
            if self.sentence.is_mark[token] and self.kinds[token] != Kind.PAUSE:
                continue
            ended = phrase and self.is_noun(phrase[-1]) and not self.is_noun(token)
            is_part = self.tags[token].startswith(("NN", "JJ", "CD", "DT", "VBG", "VBN", "PRP"))
            if (phrase and (ended or not is_part)) or self.kinds[token] == Kind.PAUSE:
                break
            phrase.append(token)
        return phrase

    def statement(self, token: int) -> range:
        """The span round a token that no semicolon or `but` interrupts."""
        breaks = [t for t in range(1, self.end) if self.words[t] in (";", "but")]
        start = max((t for t in breaks if t < token), default=0)
        return range(start + 1, min((t for t in breaks if t > token), default=self.end))

    def conjuncts(self, first: int) -> list[int]:
        found = [first]
        for token in found:
            found += self.children(token, "conj")
        return sorted(found)

    def restrictors(self, noun: int) -> list[int]:
        """The modifiers that narrow what a noun stands for: those that no mark sets off."""
        return [
            token
            for token in self.children(noun, "amod", "prep", "relcl", "acl")
            if self.words[token] not in lexicon.ORNAMENT
            and (token < noun or self.kinds[min(self.subtree(token), default=1) - 1] <= Kind.CLITIC)
        ]

    def content(self, phrase: int) -> list[int]:
        """The words of a phrase that narrow it, down to its asides."""
        found = [phrase]
        for token in found:
            if self.is_noun(token):
                found += self.restrictors(token) + self.children(token, "nummod", "compound")
            else:
                found += self.children(token, "dobj", "pobj", "prep", "xcomp", "acomp", "attr")
                found += [t for t in self.children(token, "advmod", "npadvmod") if t > token]
        return found

    def in_main_clause(self, token: int) -> bool:
        embedding = ("relcl", "acl", "advcl", "pcomp", "csubj", "appos")
        return not any(self.labels[t] in embedding for t in self.parse.ancestors(token))

    @cached_property
    def way_in(self) -> range:
        """`I am writing to let you know that`, after at most a greeting or a word such as `so`."""
        tokens = [t for t in range(1, min(self.end, 18)) if self.words[t] not in openings.PADDING]
        words = [self.words[token] for token in tokens]
        for first, token in enumerate(tokens[:7]):
            follows_pause = first > 0 and self.kinds[tokens[first - 1]] == Kind.PAUSE
            starts = follows_pause or all(self.tags[t] in _PARTICLES for t in tokens[:first])
            if starts and (found := openings.FORMULA.match(" ".join(words[first:]))):
                stop = tokens[first + len(found[0].split()) - 1] + 1
                stop += self.words[stop] in openings.ENDINGS
                return range(token, stop) if self._leads_to_a_claim(token, stop) else range(0)
            if self.is_verb(token) or self.kinds[token] == Kind.OPEN:
                break
        return range(0)

    def _leads_to_a_claim(self, start: int, stop: int) -> bool:
        """Not `I want to say sorry`, `to confirm whether`, or `if so, remember that`."""
        is_qualified = any(place[0] < start for place in [*self.negations, *self.conditions])
        if is_qualified or self.keep_attribution or self.is_question:
            return False
        is_marked = self.words[stop - 1] in openings.ENDINGS
        opens = self.tags[stop].startswith(_OPENERS if is_marked else ("PRP", "EX"))
        return opens and not FINITE.isdisjoint(self.tags[stop + 1 :])

    @cached_property
    def negations(self) -> list[range]:
        def is_scarce(word: int) -> bool:  # not a few, the last few, or little birds
            is_counted = self.words[word - 1] in ("a", "the", "last", "past", "next", "first")
            is_small = self.words[word] == "little" and (
                self.tags[word + 1] in ("NNS", "NNP") or self.words[word - 1] == "this"
            )
            is_described = self.tags[word - 1].startswith(("PRP$", "POS", "JJ"))
            return not (is_counted or is_small or is_described)

        def denies(word: int) -> bool:  # not No. 10, or no matter how
            is_numbering = self.sentence.words[word] == "No" and self.is_number(word + 1)
            return not is_numbering and self.words[word : word + 2] != ["no", "matter"]

        return [
            *(place for place in self.find(lexicon.NEGATION) if denies(place[0])),
            *(place for place in self.find(lexicon.SCARCITY) if is_scarce(place[0])),
        ]

    @cached_property
    def conditions(self) -> list[range]:
        def is_condition(first: int) -> bool:
            if self.kinds[first + 1] == Kind.PAUSE and self.words[first] == "besides":
                return False
            if self.words[first] in lexicon.CONDITION_OR_VERB:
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
            *(place for place in self.find(lexicon.CONDITION) if is_condition(place[0])),
            *([range(1, 2)] if self.words[1] == "without" and "MD" in self.tags else []),
            *(place for place in self.find(lexicon.TIME_CONDITION) if limits_a_rule(place[0])),
            *(range(t, t + 1) for t in self.spelled("should", "had", "were") if is_inverted(t)),
        ]

    @cached_property
    def qualified(self) -> set[int]:
        """Heads of clauses that are negated, hedged or conditional."""
        heads = set()
        for place in [*self.negations, *self.find(lexicon.HEDGE)]:
            heads.update(self.up_to_clause(place[0]))
        for place in self.conditions:
            heads.update(self.parse.ancestors(place[0])[:3])
        return heads
