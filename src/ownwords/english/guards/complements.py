"""Modifiers without which their head is incomplete, or has another sense."""

from collections.abc import Iterator

from ownwords.constraints.guards.reading import needs, once_a_sentence
from ownwords.decode.problem import Clause
from ownwords.english import lexicon
from ownwords.english.guards.demands import needed_by_head
from ownwords.english.guards.registry import register_rule
from ownwords.english.reading import SUBJECTS, Reading


@register_rule("truth", "The coffee was [too] hot.")
def degree_word(r: Reading) -> Iterator[Clause]:
    for token, head in r.arcs("advmod"):
        if r.words[token] in lexicon.DEGREE and r.tags[head].startswith(("JJ", "RB")):
            yield from needed_by_head(r, token)


@register_rule("grammar", "She sold the [old] one.")
def adjective_of_one(r: Reading) -> Iterator[Clause]:
    for token, head in r.arcs("amod"):
        if token == head - 1 and r.words[head] in ("one", "ones"):
            yield from needed_by_head(r, token)


@register_rule("grammar", "The plan was carried out in [full].")
def adjective_as_object(r: Reading) -> Iterator[Clause]:
    for token, head in r.arcs("amod", "advmod", "pobj", "pcomp"):
        is_alone = r.children(head, "pobj", "pcomp") in ([], [token])
        if _follows_its_preposition(r, token) and is_alone and r.tags[token] in ("JJ", "RB"):
            yield from needed_by_head(r, token)


@register_rule("grammar", "The mice lived [longer than the rats].")
def comparison(r: Reading) -> Iterator[Clause]:
    for token, head in r.arcs("advmod"):
        compares = r.tags[token] == "RBR" and any(
            r.words[t] == "than" for t in r.parse.children[token]
        )
        if compares and token > head and not _follows_its_preposition(r, token):
            yield from needed_by_head(r, token)


@register_rule("grammar", "I will call you as soon [as I land].")
def as_as(r: Reading) -> Iterator[Clause]:
    for first in r.spelled("as"):
        if r.words[first + 2 : first + 3] == ["as"] and r.tags[first + 1] in ("RB", "JJ"):
            yield needs(first, first + 2)


@register_rule("grammar", "They thanked those [who stayed].")
def those_who(r: Reading) -> Iterator[Clause]:
    for head in r.spelled("those"):
        for token in r.children(head, "relcl", "acl", "prep"):
            if token > head and not r.sentence.is_mark[token]:
                yield from needed_by_head(r, token)


@register_rule("grammar", "The meeting lasted [three hours].")
def measure_phrase(r: Reading) -> Iterator[Clause]:
    for token, head in r.arcs("npadvmod"):
        if r.words[head] in lexicon.NEEDS_AMOUNT:
            yield from needed_by_head(r, token)


@register_rule("grammar", "The firm closed [last] year.")
def time_pointer(r: Reading) -> Iterator[Clause]:
    for token, head in r.arcs("det", "amod", "predet"):
        if r.labels[head] == "npadvmod" and r.words[token] in lexicon.TIME_POINTER:
            yield from needed_by_head(r, token)


@register_rule("truth", "[Some] patients recover.")
def quantified_subject(r: Reading) -> Iterator[Clause]:
    for token, head in r.arcs("det", "amod", "predet"):
        if r.labels[head] in SUBJECTS and r.words[token] in lexicon.QUANTIFIER:
            yield from needed_by_head(r, token)
            yield needs(r.heads[head], token)


@register_rule("grammar", "The children behaved [badly].", fallback=True)
def needed_adverb(r: Reading) -> Iterator[Clause]:
    for token, head in r.arcs("advmod"):
        is_needed = r.words[token] in lexicon.DIRECTION or r.words[head] in lexicon.NEEDS_MANNER
        if is_needed and token == head + 1:
            yield from needed_by_head(r, token)


@register_rule("grammar", "He was accused [of theft].", fallback=True)
def of_phrase(r: Reading) -> Iterator[Clause]:
    """one *of them*; the end *of May*; older *than me*."""
    for phrase, head in r.arcs("prep", "agent", "advmod", "dative"):
        if phrase > head and r.words[phrase] in ("of", "than"):
            governs = not r.is_noun(head) and (r.is_verb(head) or r.labels[head] not in SUBJECTS)
            if governs or r.words[head] in lexicon.NEEDS_OF or r.words[head] in lexicon.AMOUNT:
                yield from needed_by_head(r, phrase)


@register_rule("grammar", "She read a letter written [by her father].", fallback=True)
def agent_of_participle(r: Reading) -> Iterator[Clause]:
    for phrase, head in _later_phrases(r, "agent"):
        if r.labels[head] in ("acl", "advcl"):
            yield from needed_by_head(r, phrase)


@register_rule("grammar", "The club has closed, according [to police].", fallback=True)
def double_preposition(r: Reading) -> Iterator[Clause]:
    for phrase, head in _later_phrases(r, "prep"):
        if _is_prepositional(r, head):
            yield from needed_by_head(r, phrase)


@register_rule("grammar", "He put the box [on the table].")
def second_complement(r: Reading) -> Iterator[Clause]:
    for phrase, head in _first_phrases(r):
        if r.words[head] in lexicon.NEEDS_SECOND_COMPLEMENT and not r.children(head, "prt"):
            yield from needed_by_head(r, phrase)


@register_rule("grammar", "The harvest depends [on the weather].", fallback=True)
def prepositional_complement(r: Reading) -> Iterator[Clause]:
    """is *in Paris*; a house built *in 1900*."""
    for phrase, head in _first_phrases(r):
        word = r.words[head]
        is_open = (
            word in lexicon.COPULA or word in lexicon.NEEDS_PREPOSITION or r.labels[head] == "acl"
        )
        if is_open and not r.children(
            head, "dobj", "attr", "acomp", "oprd", "xcomp", "ccomp", "prt"
        ):
            yield from needed_by_head(r, phrase)


def _follows_its_preposition(r: Reading, token: int) -> bool:
    return r.heads[token] == token - 1 and r.labels[token - 1] == "prep"


def _is_prepositional(r: Reading, token: int) -> bool:
    return r.labels[token] == "prep" or r.words[token] in ("up", "down", "out", "away")


def _later_phrases(r: Reading, *labels: str) -> list[tuple[int, int]]:
    """Phrases after their heads, but for those that `of_phrase` judges."""
    return [
        (t, head) for t, head in r.arcs(*labels) if t > head and r.words[t] not in ("of", "than")
    ]


@once_a_sentence
def _first_phrases(r: Reading) -> list[tuple[int, int]]:
    """The first phrase after each verb or adjective; an adverb only if it has no other."""
    found = []
    for phrase, head in _later_phrases(r, "prep", "advmod", "dative"):
        if not r.is_noun(head) and not _is_prepositional(r, head):
            phrases = [t for t in r.children(head, "prep", "advmod", "dative") if t > head]
            if phrase == next((t for t in phrases if r.labels[t] != "advmod"), phrases[0]):
                found.append((phrase, head))
    return found
