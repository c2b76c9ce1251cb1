"""Rules for what stays whole or goes whole: quantities, names and set phrases."""

from collections.abc import Iterator

from ownwords.constraints.guards import lexicon
from ownwords.constraints.guards.reading import Reading, needs, together
from ownwords.decode.problem import Clause
from ownwords.text.tokens import Kind

_MEASURES = ("MONEY", "PERCENT", "QUANTITY", "TIME", "CARDINAL")
_NOT_NAMES = (*_MEASURES, "DATE", "ORDINAL", "")


def numbers(r: Reading) -> Iterator[Clause]:
    found = [token for token in r.tokens if r.is_number(token)]
    if not found:
        return
    ending_at = {place[-1]: place for place in reversed(r.find(lexicon.COMPARATORS))}
    units = {place[0]: place for place in r.find(lexicon.UNITS)}
    trailing = {place[0]: place for place in r.find(lexicon.TRAILING_COMPARATORS)}
    for number in found:
        first, last = number, number
        if r.words[first - 1] in lexicon.CURRENCIES:
            first -= 1
        if r.words[last + 1] in lexicon.SCALES or r.is_number(last + 1):
            last += 1
        # 5 to 10, one in five, 3 out of 4
        link = 2 if r.words[last + 1 : last + 3] == ["out", "of"] else 1
        is_link = link == 2 or r.words[last + 1] in ("to", "-", "–", "or", "x", "/")
        if is_link and last + link + 1 < r.end and r.is_number(last + link + 1):
            last += link + 1
        if last + 1 in units:
            last = units[last + 1][-1]
        yield from together(range(first, last + 1))

        counted = r.heads[number] if r.labels[number] == "nummod" and r.heads[number] > last else 0
        if r.is_noun(last + 1) and last == number and r.name_type(number) != "DATE":
            yield needs(number, counted or last + 1)
        compared = first - 1 in ending_at or (r.words[first - 1] == "a" and first - 2 in ending_at)
        if compared:
            comparator = ending_at.get(first - 1) or ending_at[first - 2]
            yield from together([*comparator, number]) if r.labels[comparator[0]] != "prt" else ()
        elif r.words[first - 1] in ("from", "to", "by"):  # rose by 5; up from 40
            yield needs(number, first - 1)
            if r.words[first - 2] in ("up", "down"):
                yield needs(first - 1, first - 2)
        if qualifier := trailing.get(max(last, counted) + 1):
            yield from together([number, *qualifier])
            if r.words[qualifier[0]] == "per" and qualifier[0] + 1 < r.end:
                yield needs(number, qualifier[0] + 1)
        negated = any(head in r.qualified for head in r.up_to_clause(number))
        if counted and (compared or negated or r.tags[counted] == "NN"):
            yield needs(counted, number)
    for place in r.find(frozenset(["one in", "one out of"])):
        if r.is_number(place[-1] + 1):
            yield from together([*place, place[-1] + 1])
    for token in r.tokens:
        if r.labels[token] == "quantmod" and r.heads[token]:  # about a tenth
            yield from (needs(r.heads[token], t) for t in [token, *r.children(token, "advmod")])


def set_phrases(r: Reading) -> Iterator[Clause]:
    for place in r.find(lexicon.SET_PHRASES):
        yield from together(place)
    for token in r.tokens[:-2]:
        if r.words[token] == r.words[token + 2] and r.tags[token + 1] in ("IN", "TO"):
            yield from together(range(token, token + 3))


def names(r: Reading) -> Iterator[Clause]:
    written, bio = r.sentence.words, r.parse.names
    has_case = any(word.islower() for word in written)
    for token in r.tokens:
        before = token - 1
        if r.kinds[before] != Kind.WORD or r.kinds[token] != Kind.WORD:
            continue
        if r.words[token] in lexicon.COMPANY_SUFFIXES:
            yield needs(token, before)
            continue
        continues = bio[token].startswith("I-") and r.name_type(token) not in _NOT_NAMES
        # Two capitals in a row are one name, unless the analyser sees a name start at the second.
        capitals = has_case and written[before][0].isupper() and written[token][0].isupper()
        unbroken = (
            bio[token][0] != "B" and before > 1 and (bio[before] == "O") == (bio[token] == "O")
        )
        prefixed = r.words[before] in lexicon.NAME_PREFIXES and r.tags[token].startswith("NNP")
        if (
            (continues and r.words[before] != "the")
            or (capitals and unbroken)
            or (prefixed and (capitals or not has_case))
        ):
            yield from together([before, token])
