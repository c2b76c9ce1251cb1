"""Names and set phrases stay whole or go whole."""

from collections.abc import Iterator
from itertools import takewhile

from ownwords.constraints.guards.reading import needs, together
from ownwords.decode.problem import Clause
from ownwords.english import lexicon
from ownwords.english.guards.registry import register_rule
from ownwords.english.reading import Reading
from ownwords.text.tokens import Kind

_NOT_NAMES = ("MONEY", "PERCENT", "QUANTITY", "TIME", "CARDINAL", "DATE", "ORDINAL", "")


@register_rule("truth", "She works for the Bank [of England].", fallback=True)
def whole_name(r: Reading) -> Iterator[Clause]:
    for token, tag in enumerate(r.parse.names):
        continues = tag[:2] == "I-" and tag[2:] not in _NOT_NAMES
        if continues and _may_continue(r, token) and r.words[token - 1] != "the":
            yield from together([token - 1, token])


@register_rule("truth", "The ship sailed from [Abu] Dhabi.")
def short_name(r: Reading) -> Iterator[Clause]:
    """Part of a place's name is another place. A person can go by their last name alone."""
    bio = r.parse.names
    for token, tag in enumerate(bio):
        if tag[:2] != "I-" or not _may_continue(r, token) or r.words[token - 1] == "the":
            continue
        is_a_pair = bio[token - 1][:2] == "B-" and bio[token + 1][:2] != "I-"
        if (tag[2:] in ("GPE", "LOC") and r.words[token] != "of") or (
            tag[2:] == "ORG" and is_a_pair
        ):
            yield from together([token - 1, token])


@register_rule("truth", "The New York [Times] published the letter.")
def organisation(r: Reading) -> Iterator[Clause]:
    """It goes by its whole name, or by the last word of it: the Times."""
    bio = r.parse.names
    for first in (t for t, tag in enumerate(bio) if tag == "B-ORG"):
        rest = takewhile(
            lambda t: bio[t] == "I-ORG" and _may_continue(r, t), range(first + 1, r.end)
        )
        *others, last = [t for t in (first, *rest) if r.words[t] != "the"] or [first]
        if all(r.tags[token].startswith("NNP") for token in others):
            yield from together(others)
            yield from (needs(token, last) for token in others[-1:])


@register_rule("truth", "They heard [Martin Luther] King.", fallback=True)
def run_of_capitals(r: Reading) -> Iterator[Clause]:
    """Two capitals in a row are one name, unless the analyser sees a name start at the second."""
    bio = r.parse.names
    for before, token in _capitals(r):
        if bio[token][0] != "B" and (bio[before] == "O") == (bio[token] == "O") and before > 1:
            yield from together([before, token])


@register_rule("truth", "She lives in [New] York.")
def name_prefix(r: Reading) -> Iterator[Clause]:
    for (prefix,) in r.find(lexicon.NAME_PREFIX):
        is_prefixed = r.tags[prefix + 1].startswith("NNP") and _may_continue(r, prefix + 1)
        if is_prefixed and ((prefix, prefix + 1) in _capitals(r) or not _has_case(r)):
            yield from together([prefix, prefix + 1])


@register_rule("grammar", "He sued [Acme] Corp last year.")
def company_suffix(r: Reading) -> Iterator[Clause]:
    for (token,) in r.find(lexicon.COMPANY_SUFFIX):
        if r.kinds[token - 1] == r.kinds[token] == Kind.WORD:
            yield needs(token, token - 1)


@register_rule("truth", "The [prime] minister resigned.")
def set_phrase(r: Reading) -> Iterator[Clause]:
    for place in r.find(lexicon.SET_PHRASE):
        yield from together(place)


@register_rule("grammar", "Sales grew 5% year [over year].", fallback=True)
def repeated_noun(r: Reading) -> Iterator[Clause]:
    for token in r.tokens[:-2]:
        if r.words[token] == r.words[token + 2] and r.tags[token + 1] in ("IN", "TO"):
            yield from together(range(token, token + 3))


def _may_continue(r: Reading, token: int) -> bool:
    """Could it be part of one name with the word before? A name can do without its `Inc`."""
    are_words = r.kinds[token - 1] == r.kinds[token] == Kind.WORD
    return are_words and r.words[token] not in lexicon.COMPANY_SUFFIX


def _has_case(r: Reading) -> bool:
    return any(word.islower() for word in r.sentence.words)


def _capitals(r: Reading) -> list[tuple[int, int]]:
    """Neighbours that both have a capital, in a text where that means something."""
    capitals = [token for token in r.tokens if r.sentence.words[token][0].isupper()]
    pairs = [(t - 1, t) for t in capitals if t - 1 in capitals and _may_continue(r, t)]
    return pairs if pairs and _has_case(r) else []
