"""What holds only on a condition never comes out without it."""

from collections.abc import Iterator

from ownwords.constraints.guards.reading import needs, together
from ownwords.decode.problem import Clause
from ownwords.english import lexicon
from ownwords.english.guards.registry import register_rule
from ownwords.english.reading import AUXILIARIES, Reading
from ownwords.text.tokens import Kind


@register_rule("truth", "[If] the dam breaks, the town will flood.")
def condition(r: Reading) -> Iterator[Clause]:
    for place in r.conditions:
        yield from together(place)
        yield from (needs(token, place[0]) for token in r.scope_in_clause(place[-1]))


@register_rule("truth", "The shop is open every day [except Sunday].")
def consequent(r: Reading) -> Iterator[Clause]:
    for place in _binding(r):
        word, top = place[0], _introduced(r, place)
        if r.labels[top] not in ("pcomp", "acl", "relcl") and not r.is_noun(r.heads[top]):
            yield from (needs(ancestor, word) for ancestor in r.up_to_clause(top))
        elif r.words[word] != "whether":
            yield needs(r.heads[top], word)


@register_rule("truth", "The refund is paid [only when the goods are returned].")
def sole_condition(r: Reading) -> Iterator[Clause]:
    for place in r.conditions:
        if r.words[place[0]] == "only":
            yield from (needs(token, place[0]) for token in r.parse.ancestors(place[-1]))


@register_rule("truth", "Call a doctor if the rash spreads [to your face].")
def whole_condition(r: Reading) -> Iterator[Clause]:
    for place in r.conditions:
        parts = r.children(_introduced(r, place), "conj", "prep", "pobj", "advcl")
        yield from (needs(place[0], part) for part in parts)


@register_rule("truth", "[If prices rise, the firm will close and] the town will suffer.")
def conditional_statement(r: Reading) -> Iterator[Clause]:
    for place in _binding(r):
        word, top = place[0], _introduced(r, place)
        opens = r.kinds[word - 1] in (Kind.EDGE, Kind.OPEN)
        binds_all = r.labels[top] != "ccomp" and r.in_main_clause(r.heads[top])
        if not (opens or (r.words[word] in ("if", "unless") and binds_all)):
            continue
        statement = r.statement(word)
        for token in r.tokens:
            is_joined = r.labels[token] in ("conj", "ccomp") and r.is_verb(token)
            is_main = is_joined or not r.heads[token] or r.labels[token] == "ROOT"
            if is_main and token in statement and r.words[token] not in lexicon.ATTRIBUTION:
                yield needs(token, word)


@register_rule("truth", "You qualify if you live in a county [that does not take part].")
def restricted_condition(r: Reading) -> Iterator[Clause]:
    """A condition with a word less is met more easily."""
    for place in r.conditions:
        if r.words[place[0]] != "whether":
            for noun in filter(r.is_noun, r.subtree(_introduced(r, place))):
                narrowing = (
                    t
                    for phrase in r.restrictors(noun)
                    if r.labels[phrase] in ("relcl", "acl")
                    for t in r.content(phrase)
                )
                yield from ((-place[0], -noun, token) for token in narrowing)


@register_rule("truth", "You qualify [even] if you move away.")
def concession(r: Reading) -> Iterator[Clause]:
    for place in r.find(frozenset(["even if", "only if", "whether or not", "as if", "as though"])):
        yield from together(place)
        if r.words[place[0]] == "as":
            yield from (needs(token, place[0]) for token in r.scope(place[-1]))


def _binding(r: Reading) -> list[range]:
    """The conditions without which a claim would grow. `Even if it rains` may go, whole, from a
    plain claim; in `we would go even if it rained`, it is what the `would` rests on."""
    is_supposed = bool(r.spelled("would", "'d", "could", "might"))
    conceded = set() if is_supposed else {place[-1] for place in r.find(lexicon.CONCESSIVE)}
    return [place for place in r.conditions if place[-1] not in conceded]


def _introduced(r: Reading, place: range) -> int:
    """The head of the clause or phrase that a word of condition introduces."""
    top = next((t for t in place if r.heads[t] not in place), place[0])
    is_inside = r.labels[top] in ("mark", "advmod", *AUXILIARIES) and r.heads[top] > top
    return r.heads[top] if is_inside else top
