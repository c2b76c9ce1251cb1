"""Rules over the parse that keep each word in the role that it had."""

from collections.abc import Iterator
from itertools import combinations

from ownwords.constraints.guards import lexicon
from ownwords.constraints.guards.reading import AUXILIARIES, SUBJECTS, Reading, needs, together
from ownwords.decode.problem import Clause

_ARGUMENTS = (*SUBJECTS, "dobj", "attr", "acomp", "oprd", "xcomp", "pobj", "pcomp")
_FUNCTION_WORDS = (*AUXILIARIES, "neg", "prt", "case")
_PLURAL_VERBS = ("are", "were", "have", "do", "'re")


def heads(r: Reading) -> Iterator[Clause]:
    """A word needs its head, except where it can take the head's place."""
    for token in r.tokens:
        head = r.heads[token]
        if (
            not head
            or r.sentence.is_mark[head]
            or (r.labels[token] == "cc" and r.children(head, "conj"))
        ):
            continue
        if _stands_alone(r, token):
            # Freed from `said`, it must not run on into what was joined to `said`.
            if r.labels[token] == "ccomp":
                yield from (
                    (-token, -other, head)
                    for other in r.children(head, "conj", "ccomp")
                    if other != token
                )
        elif r.labels[token] == "conj":
            yield needs(token, _leans_on(r, token))
        elif replaced := _replaces(r, token):
            if r.heads[replaced]:
                yield needs(token, r.heads[replaced])
            yield (-token, -replaced, head)
        else:
            yield needs(token, head)


def arguments(r: Reading) -> Iterator[Clause]:
    """A verb needs its subject, auxiliaries and objects, and a preposition its object."""
    for token in r.tokens:
        head, label, word = r.heads[token], r.labels[token], r.words[token]
        if not head:
            continue
        if label in _ARGUMENTS:
            yield needs(head, token, *(t for t in _nearby(r, token) if _replaces(r, t) == token))
        elif (
            label in _FUNCTION_WORDS
            or (label == "ccomp" and not _is_run_on(r, token))
            or (label == "mark" and (word != "that" or r.labels[head] != "ccomp"))
            or (label == "npadvmod" and r.words[head] in lexicon.NEED_AN_AMOUNT)
            or (label == "advmod" and word in lexicon.NEEDED_ADVERBS and token == head + 1)
            or (label in ("prep", "agent", "advmod", "dative") and _completes(r, token))
            or (
                word in lexicon.QUANTIFIERS
                and label in ("det", "amod", "predet")
                and r.labels[head] in SUBJECTS
            )
        ):
            yield needs(head, token)
        if label == "mark" and word == "that" and r.heads[head]:
            yield needs(token, r.heads[head])
        if r.tags[token].startswith("W"):  # who, where, of which, in whose house
            yield from (needs(ancestor, token) for ancestor in r.up_to_clause(token))


def coordination(r: Reading) -> Iterator[Clause]:
    """`and` stays exactly when it joins two things. Alternatives stay or go together."""
    for first in r.tokens:
        if r.labels[first] == "conj" or not r.children(first, "conj"):
            continue
        members = r.conjuncts(first)
        joiners = sorted(cc for member in members for cc in r.children(member, "cc") if cc > first)
        for joiner in joiners:
            yield needs(joiner, *(m for m in members if m < joiner))
            yield needs(joiner, *(m for m in members if m > joiner))
        if len(members) <= 6:
            for left, right in combinations(members, 2):
                if later := [joiner for joiner in joiners if joiner > left]:
                    yield (-left, -right, *([j for j in later if j < right] or later[:1]))
        elif joiners:
            yield needs(members[-1], joiners[-1])
        yield from (needs(pre, members[-1]) for pre in r.children(first, "preconj"))
        if any(r.words[joiner] in ("or", "nor", "and/or") for joiner in joiners):
            yield from together(members)
        elif _needs_two(r, first):
            yield needs(first, *members[1:])


def _leans_on(r: Reading, conjunct: int) -> int:
    """The first of a list, or the nearest verb whose subject or auxiliary this one shares."""
    token = r.heads[conjunct]
    while r.labels[token] == "conj" and r.heads[token]:
        if r.children(token, *SUBJECTS, *AUXILIARIES):
            break
        token = r.heads[token]
    return token


def _needs_two(r: Reading, first: int) -> bool:
    """between A and B; A and B are."""
    head = r.heads[first]
    if r.words[head] in ("between", "among"):
        return True
    if r.labels[first] not in SUBJECTS or r.tags[first] in ("NNS", "NNPS"):
        return False
    verbs = [head, *r.children(head, *AUXILIARIES)]
    return any(r.words[verb] in _PLURAL_VERBS or r.tags[verb] == "VBP" for verb in verbs)


def _stands_alone(r: Reading, token: int) -> bool:
    """Is this a clause that the sentence asserts, whatever becomes of its head?"""
    head, label = r.heads[token], r.labels[token]
    if not head:
        return True
    if label not in ("ccomp", "conj") or not r.children(token, *SUBJECTS) or "?" in r.words:
        return False
    if _is_run_on(r, token):
        return _stands_alone(r, head)
    if label == "conj":
        joiners = {r.words[cc] for cc in r.children(head, "cc")}
        # What follows a claim or a condition may be part of it.
        open_ended = r.children(head, "ccomp", "xcomp") and not _is_plain_attribution(r, head)
        conditional = any(head in r.parse.ancestors(place[0]) for place in r.conditions)
        is_free = joiners <= {"and", "but", "yet", "so"} and not (open_ended or conditional)
        is_free &= not (r.keep_attribution and r.children(head, "ccomp"))
        return is_free and _stands_alone(r, head)
    questioned = any(
        r.tags[c].startswith("W") or r.words[c] in ("if", "whether")
        for c in r.parse.children[token]
    )
    tensed = r.tags[token] in ("VBD", "VBZ", "VBP") or any(
        r.tags[aux] != "TO" for aux in r.children(token, *AUXILIARIES)
    )
    return (
        not r.keep_attribution
        and tensed
        and not questioned
        and _is_plain_attribution(r, head)
        and _stands_alone(r, head)
    )


def _is_plain_attribution(r: Reading, verb: int) -> bool:
    return (
        r.words[verb] in lexicon.ATTRIBUTIONS
        and verb not in r.qualified
        and not any(r.tags[aux] in ("MD", "TO") for aux in r.children(verb, "aux"))
        and not any(
            r.words[t] in lexicon.NON_ASSERTING or r.words[t] in ("fake", "bogus", "unconfirmed")
            for subject in r.children(verb, *SUBJECTS)
            for t in (subject, *r.children(subject, "amod"))
        )
    )


def _is_run_on(r: Reading, clause: int) -> bool:
    """The parser makes the first of two clauses parted by a semicolon a complement of the second."""
    return r.labels[clause] == "ccomp" and ";" in r.words[clause : r.heads[clause]]


def _nearby(r: Reading, noun: int) -> list[int]:
    objects = [t for prep in r.children(noun, "prep") for t in r.children(prep, "pobj")]
    return r.children(noun, "appos") + objects


def _replaces(r: Reading, token: int) -> int:
    """The noun that this one can stand for, or 0: the mayor, Ann Lee; dozens of schools."""
    head = r.heads[token]
    if r.labels[token] == "appos" and r.name_type(token) in ("PERSON", "ORG"):
        is_description = r.tags[head] == "NN" or (r.is_noun(head) and not r.name_type(head))
        noun = head if is_description and r.tags[head] != "NNS" else 0
    elif r.labels[token] == "pobj" and r.words[head] == "of":
        noun = r.heads[head] if r.words[r.heads[head]] in lexicon.AMOUNTS else 0
    else:
        return 0
    return noun if r.labels[noun] in _ARGUMENTS and noun not in r.qualified else 0


def _completes(r: Reading, phrase: int) -> bool:
    """is *in Paris*; accused *of theft*; depends *on rain*; one *of them*; the end *of May*."""
    head = r.heads[phrase]
    if phrase < head:
        return False
    word = r.words[head]
    if r.words[phrase] in ("of", "than"):
        return not r.is_noun(head) or word in lexicon.PARTS or word in lexicon.AMOUNTS
    if r.labels[phrase] == "agent":
        return r.labels[head] in ("acl", "advcl")
    if r.labels[head] == "prep" or word in ("up", "down", "out", "away"):
        return r.labels[phrase] == "prep"
    phrases = [t for t in r.children(head, "prep", "advmod", "dative") if t > head]
    first = next((t for t in phrases if r.labels[t] != "advmod"), phrases[0])
    if phrase != first or r.is_noun(head):
        return False
    objects = r.children(head, "dobj", "attr", "acomp", "oprd", "xcomp", "ccomp", "prt")
    if word in ("put", "puts", "placed", "regard", "regarded", "described"):
        return not r.children(head, "prt")
    bare_participle = r.labels[head] == "acl"
    return not objects and (
        word in lexicon.COPULAS or word in lexicon.NEED_A_PREPOSITION or bare_participle
    )
