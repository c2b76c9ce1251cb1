"""A number never comes out as another quantity."""

from collections.abc import Iterator
from typing import NamedTuple

from ownwords.constraints.guards.reading import needs, once_a_sentence, together
from ownwords.decode.problem import Clause
from ownwords.english import lexicon
from ownwords.english.guards.registry import register_rule
from ownwords.english.reading import Reading


class _Quantity(NamedTuple):
    """In `$3 million to 4 million a year`, from the 3: each part ends where the next starts."""

    start: int  # the currency, or else the number
    number: int
    scale_end: int
    range_end: int
    end: int  # of the unit
    counted: int  # the noun after it that it counts, or 0
    comparator: range | None


@register_rule("truth", "The ticket costs [USD] 40.")
def currency(r: Reading) -> Iterator[Clause]:
    for q in _quantities(r):
        yield from together(range(q.start, q.number + 1))


@register_rule("truth", "The deal is worth $3 [billion].")
def scale(r: Reading) -> Iterator[Clause]:
    for q in _quantities(r):
        yield from together(range(q.number, q.scale_end + 1))


@register_rule("truth", "Bake it for [20 to] 25 minutes.")
def number_range(r: Reading) -> Iterator[Clause]:
    for q in _quantities(r):
        yield from together(range(q.scale_end, q.range_end + 1))


@register_rule("truth", "Prices rose 12 [percent].")
def unit(r: Reading) -> Iterator[Clause]:
    for q in _quantities(r):
        yield from together(range(q.range_end, q.end + 1))


@register_rule("grammar", "The storm killed 30 [sheep].")
def counted_noun(r: Reading) -> Iterator[Clause]:
    for q in _quantities(r):
        if r.is_noun(q.end + 1) and q.end == q.number and r.name_type(q.number) != "DATE":
            yield needs(q.number, q.counted or q.end + 1)


@register_rule("truth", "Take [at most] 4 tablets.")
def comparator(r: Reading) -> Iterator[Clause]:
    for q in _quantities(r):
        if q.comparator and r.labels[q.comparator[0]] != "prt":
            yield from together([*q.comparator, q.number])


@register_rule("truth", "Sales fell [to] 40 million.")
def change_of_amount(r: Reading) -> Iterator[Clause]:
    for q in _quantities(r):
        if not q.comparator and r.words[q.start - 1] in ("from", "to", "by"):
            yield needs(q.number, q.start - 1)
            if r.words[q.start - 2] in ("up", "down"):  # nor does it replace the new amount
                earlier = [other.number for other in _quantities(r) if other.number < q.number]
                yield from (needs(q.number, number) for number in earlier[-1:])
                yield needs(q.start - 1, q.start - 2)


@register_rule("truth", "Workers earn $2 [a day].")
def trailing_comparator(r: Reading) -> Iterator[Clause]:
    for q in _quantities(r):
        for place in r.find(lexicon.TRAILING_COMPARATOR):
            if place[0] == max(q.end, q.counted) + 1:
                yield from together([q.number, *place])
                if r.words[place[0]] == "per":
                    yield needs(q.number, place[0] + 1)


@register_rule("truth", "Do not exceed [8] pills.")
def limiting_count(r: Reading) -> Iterator[Clause]:
    for q in _quantities(r):
        if q.counted and (
            q.comparator
            or (r.tags[q.counted] == "NN" and not r.children(q.counted, "det", "poss"))
            or not r.qualified.isdisjoint(r.up_to_clause(q.number))
        ):
            yield needs(q.counted, q.number)


@register_rule("truth", "[One in] five children went hungry.")
def ratio(r: Reading) -> Iterator[Clause]:
    for place in r.find(frozenset(["one in", "one out of"])):
        if r.is_number(place[-1] + 1):
            yield from together([*place, place[-1] + 1])


@register_rule("truth", "The firm cut [about] a tenth of its 300 staff.")
def approximation(r: Reading) -> Iterator[Clause]:
    for token, head in r.arcs("quantmod") if _quantities(r) else ():
        yield from (needs(head, t) for t in [token, *r.children(token, "advmod")])
    for token, head in r.arcs("advmod"):
        if r.words[token] in lexicon.COMPARATOR and r.words[head] in lexicon.NEEDS_OF:
            yield needs(head, token)


@once_a_sentence
def _quantities(r: Reading) -> list[_Quantity]:
    return [_quantity(r, token) for token in r.tokens if r.is_number(token)]


def _quantity(r: Reading, number: int) -> _Quantity:
    start = number - (r.words[number - 1] in lexicon.CURRENCY)
    scale_end = number + (r.words[number + 1] in lexicon.SCALE or r.is_number(number + 1))
    link = 2 if r.words[scale_end + 1 : scale_end + 3] == ["out", "of"] else 1
    is_link = link == 2 or r.words[scale_end + 1] in lexicon.RANGE_LINK
    other = scale_end + link + 1
    range_end = other if is_link and other < r.end and r.is_number(other) else scale_end
    end = next((unit[-1] for unit in r.find(lexicon.UNIT) if unit[0] == range_end + 1), range_end)
    counted = r.heads[number] if r.labels[number] == "nummod" and r.heads[number] > end else 0
    ending_at = {place[-1]: place for place in reversed(r.find(lexicon.COMPARATOR))}
    before = ending_at.get(start - 1 - (r.words[start - 1] == "a"))  # at least a dozen
    return _Quantity(start, number, scale_end, range_end, end, counted, before)
