"""A claim never grows by losing the words that narrow it."""

from collections.abc import Iterator

from ownwords.constraints.guards.reading import needs, together
from ownwords.decode.problem import Clause
from ownwords.english import lexicon
from ownwords.english.guards.registry import register_rule
from ownwords.english.reading import AUXILIARIES, SUBJECTS, Reading
from ownwords.text.tokens import Kind

_COUNTS = {"both": 2, "pair": 2, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNTS |= {str(count): count for count in _COUNTS.values()}


@register_rule("truth", "[Severe] reactions to the drug are rare.")
def generic_subject(r: Reading) -> Iterator[Clause]:
    """A subject with no determiner speaks of its whole kind."""
    for noun, verb in r.arcs("nsubj", "nsubjpass"):
        is_bare = r.tags[noun] in ("NN", "NNS") and not r.children(noun, "det", "poss", "nummod")
        tenses = {r.tags[token] for token in (verb, *r.children(verb, *AUXILIARIES))}
        is_described = r.words[verb] in lexicon.COPULA and r.children(verb, "acomp")
        if is_bare and (tenses & {"VBP", "VBZ", "MD"} or is_described):
            sweeps = (
                is_described or verb in r.qualified or "MD" in tenses or r.find(lexicon.CONTRAST)
            )
            phrases = [
                t
                for t in r.restrictors(noun)
                if r.labels[t] == "relcl"
                or r.words[t] == "with"
                or (sweeps and r.labels[t] != "prep")
            ]
            yield from (needs(verb, t) for phrase in phrases for t in r.content(phrase))


@register_rule("truth", "The [rear] rooms are quiet, but the front ones shake.")
def contrasted_subject(r: Reading) -> Iterator[Clause]:
    for noun, verb in r.arcs("nsubj", "nsubjpass") if r.find(lexicon.CONTRAST) else ():
        if r.tags[noun] == "NNS" or r.spelled("one", "ones"):
            yield from ((-noun, -verb, t) for t in r.restrictors(noun) if t < noun)


@register_rule("truth", "All the guests [who ate the fish] were ill.")
def universal_subject(r: Reading) -> Iterator[Clause]:
    for noun, verb in r.arcs("nsubj", "nsubjpass"):
        words = (noun, *r.children(noun, "det", "predet", "amod", "advmod"))
        if any(r.words[token] in lexicon.UNIVERSAL for token in words):
            yield from ((-noun, -verb, token) for token in r.restrictors(noun))


@register_rule("truth", "The test was positive in [all but] three.")
def exception(r: Reading) -> Iterator[Clause]:
    for but in r.spelled("but", "bar", "save"):
        before = [t for t in range(max(but - 3, 1), but) if r.words[t] in lexicon.UNIVERSAL]
        joins_clauses = any(r.is_verb(t) for t in r.children(r.heads[but], "conj") if t > but)
        if before and Kind.PAUSE not in r.kinds[before[-1] : but + 2]:
            is_close = before[-1] == but - 1
            if is_close or not joins_clauses:
                yield from together([before[-1], but, *r.phrase_after(but)[-1:]])
                yield from (needs(token, but) for token in range(before[-1] + 1, but))


@register_rule("truth", "The town has two schools, Ashby [and Holt].")
def counted_list(r: Reading) -> Iterator[Clause]:
    """A list that is as long as a count beside it is that count, spelled out."""
    for count in r.spelled(*_COUNTS):
        noun = r.heads[count] if r.labels[count] in ("nummod", "det") else count
        if r.words[count : count + 2] == ["pair", "of"]:
            noun = next(iter(r.children(count + 1, "pobj")), noun)
        for first in r.tokens:
            members = [t for t in r.conjuncts(first) if t != noun]
            is_named = r.labels[first] != "conj" and (
                first == noun
                or r.heads[first] in (noun, r.heads[noun])
                or noun in r.parse.ancestors(first)[:4]
            )
            if is_named and len(members) == _COUNTS[r.words[count]] and not r.is_verb(first):
                yield from together(members)


@register_rule("truth", "Ida Roth was the first pilot [to cross the strait alone].")
def ranked_noun(r: Reading) -> Iterator[Clause]:
    """What is first or best is so among the things that the rest of its phrase describes."""
    for rank in r.tokens:
        noun = r.heads[r.heads[rank]] if r.tags[rank] == "RBS" else r.heads[rank]
        is_superlative = r.tags[rank] == "JJS" or r.tags[rank : rank + 2] == ["RBS", "JJ"]
        is_superlative |= r.tags[rank] == "JJ" and r.words[rank].endswith(
            ("iest", "ttest", "ggest")
        )
        if not (is_superlative or r.words[rank] in lexicon.RANKING) or r.labels[rank] == "quantmod":
            continue
        if not (r.is_noun(noun) and noun > rank):
            noun = rank  # the first to cross
        if not (r.children(noun, "det", "poss") and _is_claimed(r, noun)):
            continue
        later = [t for t in r.children(noun, "amod", "compound", "nmod") if rank < t < noun]
        phrases = [t for t in r.restrictors(noun) if t > noun]
        if r.labels[noun] == "attr":  # the parser may hang the last of its phrases on the verb
            last = (t for t in r.children(r.heads[noun], "prep") if t > noun)
            phrases += [t for t in last if Kind.PAUSE not in r.kinds[noun:t]]
        if r.words[noun + 1] == "to" and r.tags[noun + 2] == "VB":
            phrases.append(noun + 2)
        elif r.tags[noun + 1] in ("VBN", "VBG"):
            phrases.append(noun + 1)
        inner = [token for phrase in phrases for token in r.content(phrase)]
        yield from (needs(rank, token) for token in {*later, *inner})
        if r.labels[noun] == "attr":
            yield needs(noun, rank)
        if r.words[rank - 1] in lexicon.RANKING:  # the second largest
            yield needs(rank, rank - 1)


@register_rule("truth", "This is a [terrible] idea.")
def judging_adjective(r: Reading) -> Iterator[Clause]:
    """Where the noun is given or empty, its adjective is the whole claim."""
    for noun, verb in r.arcs("attr", "oprd", "dobj"):
        adjectives = r.children(noun, "amod")
        yield from (needs(noun, t) for t in adjectives if r.words[t] in lexicon.DAMNING)
        is_indefinite = all(r.words[t] in ("a", "an") for t in r.children(noun, "det", "poss"))
        if adjectives and is_indefinite and r.words[noun] in lexicon.SAYS_LITTLE:
            yield needs(noun, *adjectives)
        elif (
            adjectives
            and is_indefinite
            and (
                r.labels[noun] != "dobj"
                or (r.words[verb] in lexicon.LIGHT_VERB and r.children(noun, "det"))
            )
        ):
            yield needs(noun, *adjectives, *r.children(noun, "relcl", "acl"))


def _is_claimed(r: Reading, noun: int) -> bool:
    """It is the first, one of the first, or named as the first. `The next day` only points."""
    if r.words[r.heads[noun]] == "of":
        noun = r.heads[r.heads[noun]]
    is_said_to_be = r.labels[noun] in SUBJECTS and r.words[r.heads[noun]] in lexicon.COPULA
    is_a_role = (
        r.labels[noun] in ("attr", "oprd", "appos", "dobj") or r.words[r.heads[noun]] == "as"
    )
    return is_a_role or is_said_to_be
