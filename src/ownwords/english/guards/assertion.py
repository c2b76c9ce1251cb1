"""What a sentence only mentions or reports never comes out as its own claim."""

from collections.abc import Iterator

from ownwords.constraints.guards.reading import needs, together
from ownwords.decode.problem import Clause
from ownwords.english import lexicon
from ownwords.english.guards.demands import governs_its_statement
from ownwords.english.guards.registry import ATTRIBUTION, register_rule
from ownwords.english.reading import AUXILIARIES, SUBJECTS, Reading
from ownwords.text.tokens import Kind


@register_rule("truth", "[She denied that] he took the money.")
def non_assertion(r: Reading) -> Iterator[Clause]:
    for (word,) in r.find(lexicon.NON_ASSERTING):
        takes_a_clause = r.words[word + 1] in ("that", "to", "of")
        is_a_verb = r.is_verb(word) and r.labels[word] != "amod"
        if (is_a_verb or takes_a_clause) and r.kinds[word + 1] != Kind.PAUSE:
            yield from (needs(token, word) for token in r.scope_in_clause(word))


@register_rule("truth", "He took the money[, prosecutors allege].")
def non_asserting_tag(r: Reading) -> Iterator[Clause]:
    for (word,) in r.find(lexicon.NON_ASSERTING):
        ends_its_clause = r.kinds[word + 1] == Kind.PAUSE or not r.scope(word)
        is_simple = r.children(word, *SUBJECTS) and not r.children(word, *AUXILIARIES)
        if r.is_verb(word) and is_simple and ends_its_clause:
            yield from governs_its_statement(r, word)


@register_rule("truth", "They met [fake] doctors.")
def privative_adjective(r: Reading) -> Iterator[Clause]:
    for (word,) in r.find(lexicon.PRIVATIVE):
        if r.labels[word] not in ("amod", "compound", "nmod", "advmod", "dep") and (
            r.is_verb(word) or not r.is_noun(word + 1) or r.tags[word] == "IN"
        ):
            continue
        phrase = r.phrase_after(word)
        # Former president Ann Lee is still Ann Lee, but no longer president.
        described = [t for t in phrase if r.name_type(t) != "PERSON"] or phrase
        if r.heads[word] > word and r.name_type(r.heads[word]) != "PERSON":
            described = [*described, r.heads[word]]
        yield from (needs(token, word) for token in described)
        if described:
            yield needs(word, described[-1])


@ATTRIBUTION.register("truth", "[Police said that] the bridge fell.")
def reported_speech(r: Reading) -> Iterator[Clause]:
    for (verb,) in r.find(lexicon.ATTRIBUTION):
        if not r.is_verb(verb) or r.labels[verb] in ("amod", "acl"):
            continue
        yield from (needs(verb, source) for source in r.children(verb, *SUBJECTS))
        said = [t for clause in r.children(verb, "ccomp") for t in r.subtree(clause)]
        yield from (needs(token, verb) for token in {*said, *r.scope_in_clause(verb)})
        if r.labels[verb] == "parataxis" or (r.labels[verb] == "ROOT" and not r.scope(verb)):
            yield from governs_its_statement(r, verb)


@ATTRIBUTION.register("truth", "[According to police,] the bridge fell.")
def according_to(r: Reading) -> Iterator[Clause]:
    for place in r.find(frozenset(["according to"])):
        yield from together(place)
        yield from (needs(place[0], source) for source in r.children(place[1], "pobj"))
        yield from governs_its_statement(r, place[0])
