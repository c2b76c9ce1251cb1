"""What is only possible or likely never comes out as a fact."""

from collections.abc import Iterator

from ownwords.constraints.guards.reading import needs, together
from ownwords.decode.problem import Clause
from ownwords.english import lexicon, promotion
from ownwords.english.guards.demands import governs_its_clause
from ownwords.english.guards.registry import register_rule
from ownwords.english.reading import Reading
from ownwords.text.tokens import Kind


@register_rule("truth", "He [allegedly] stole the painting.")
def hedge(r: Reading) -> Iterator[Clause]:
    for place in _hedges(r):
        if not _hedges_a_modifier(r, place) and not _hedges_an_aside(r, place):
            yield from governs_its_clause(r, place)


@register_rule("truth", "She took a [potentially] fatal dose.")
def hedged_modifier(r: Reading) -> Iterator[Clause]:
    for place in _hedges(r):
        if _hedges_a_modifier(r, place):
            yield from (needs(token, place[0]) for token in (r.heads[place[0]], place[0] + 1))


@register_rule("truth", "The ship sank, [perhaps] in a storm.")
def hedged_aside(r: Reading) -> Iterator[Clause]:
    for place in _hedges(r):
        if _hedges_an_aside(r, place) and not _hedges_a_modifier(r, place):
            yield from together(place)
            yield from (needs(token, place[0]) for token in r.scope(place[-1]))


@register_rule("truth", "The drugs [may] cause damage.")
def modal(r: Reading) -> Iterator[Clause]:
    for word in _modals(r):
        if not promotion.opens_a_frame(r, word):
            yield from (needs(token, word) for token in r.scope_in_clause(word))


@register_rule("grammar", "The drug may [cause] damage.")
def verb_of_a_modal(r: Reading) -> Iterator[Clause]:
    for word in _modals(r):
        after = word + (r.words[word + 1] in lexicon.NEGATION)
        if verbs := [token for token in r.scope(after) if r.tags[token] == "VB"]:
            yield needs(word, *verbs)


def _hedges(r: Reading) -> list[range]:
    """Not `almost 40`, which is a comparator."""
    return [place for place in r.find(lexicon.HEDGE) if not r.is_number(place[-1] + 1)]


def _hedges_a_modifier(r: Reading, place: range) -> bool:
    return len(place) == 1 and r.labels[r.heads[place[0]]] in ("amod", "advmod", "det", "quantmod")


def _hedges_an_aside(r: Reading, place: range) -> bool:
    return r.kinds[place[0] - 1] == Kind.PAUSE and r.tags[place[-1] + 1] == "IN"


def _modals(r: Reading) -> Iterator[int]:
    """Not `in May` or `his will`."""
    for (word,) in r.find(lexicon.MODAL):
        as_a_noun = r.sentence.words[word].istitle() or r.tags[word - 1] in (
            "DT",
            "JJ",
            "IN",
            "PRP$",
        )
        if not (r.is_noun(word) and as_a_noun):
            yield word
