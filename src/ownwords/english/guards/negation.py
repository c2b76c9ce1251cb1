"""What is denied never comes out as a fact, and a denial never grows."""

from collections.abc import Iterator

from ownwords.constraints.guards.reading import needs, together
from ownwords.decode.problem import Clause
from ownwords.english import lexicon
from ownwords.english.guards.demands import governs_its_clause
from ownwords.english.guards.registry import register_rule
from ownwords.english.reading import SUBJECTS, Reading
from ownwords.text.tokens import Kind


@register_rule("truth", "The court did [not] find him guilty.")
def negation(r: Reading) -> Iterator[Clause]:
    for place in r.negations:
        yield from governs_its_clause(r, place)


@register_rule("truth", "She is [not].")
def negated_auxiliary(r: Reading) -> Iterator[Clause]:
    for word, *_ in r.negations:
        if r.words[word - 1] in lexicon.COPULA or r.tags[word - 1] == "MD":
            yield needs(word - 1, word)


@register_rule("truth", "The drug is not [always] safe.")
def negated_degree(r: Reading) -> Iterator[Clause]:
    for place in r.negations:
        word, after = place[0], place[-1] + 1
        if r.words[after] in lexicon.NEGATED_DEGREE:
            yield needs(word, after)
        yield from (needs(word, t) for t in r.scope(place[-1]) if _is_degree(r, word, t))


@register_rule("truth", "The road will not reopen [until the spring].")
def negated_limit(r: Reading) -> Iterator[Clause]:
    for place in r.negations:
        for limit in (t for t in r.scope(place[-1]) if _is_limit(r, place[0], t)):
            yield from (needs(place[0], t) for t in (limit, *r.children(limit, "pobj")))


@register_rule("truth", "That is not a [very] wise plan.")
def negated_very(r: Reading) -> Iterator[Clause]:
    for place in r.negations:
        for token in r.scope(place[-1]):
            head = r.heads[token]
            if r.words[token] == "very" and head > token and not _is_degree(r, place[0], token):
                yield (-place[0], -head, token)


@register_rule("truth", "Selling the house is not a [good] idea.")
def negated_adjective(r: Reading) -> Iterator[Clause]:
    for place in r.negations:
        for token in r.scope(place[-1]):
            head = r.heads[token]
            if (r.labels[token], r.labels[head]) == ("amod", "attr") and not (
                _is_degree(r, place[0], token)
                or _is_limit(r, place[0], token)
                or (r.words[token] == "very" and head > token)
            ):
                yield needs(head, token)


@register_rule("truth", "The drug must not be taken [with alcohol].")
def limits_of_a_ban(r: Reading) -> Iterator[Clause]:
    for word, *_ in r.negations:
        verb = r.heads[word]
        auxiliaries = {r.words[aux] for aux in r.children(verb, "aux")}
        is_an_order = r.tags[verb] == "VB" and word <= 3 and not r.children(verb, *SUBJECTS)
        if r.labels[word] != "neg" or not (is_an_order or auxiliaries & {"should", "must"}):
            continue
        for phrase in r.children(verb, "prep", "agent", "dative", "dobj", "ccomp", "xcomp"):
            if phrase > verb and Kind.PAUSE not in r.kinds[verb:phrase]:
                yield needs(verb, phrase)
                clauses = (t for t in r.subtree(phrase) if r.labels[t] in ("relcl", "acl"))
                yield from (needs(r.heads[clause], clause) for clause in clauses)


@register_rule("truth", "We had no choice [but] to leave.")
def nothing_but(r: Reading) -> Iterator[Clause]:
    for word, *_ in r.negations:
        if r.words[word] in ("no", "nothing", "none") and "but" in r.words[word + 1 : word + 4]:
            yield needs(word, r.words.index("but", word))


@register_rule("truth", "She left [without] paying.")
def negative_preposition(r: Reading) -> Iterator[Clause]:
    for place in r.find(lexicon.NEGATIVE_PREPOSITION):
        yield from together(place)
        yield from (needs(token, place[0]) for token in r.phrase_after(place[-1]))


def _is_degree(r: Reading, negator: int, token: int) -> bool:
    return r.words[token] in lexicon.NEGATED_DEGREE and r.heads[token] in r.up_to_clause(negator)


def _is_limit(r: Reading, negator: int, token: int) -> bool:
    if r.words[token] == "because":
        return r.heads[r.heads[token]] in r.up_to_clause(negator)
    return r.words[token] in lexicon.NEGATED_LIMIT
