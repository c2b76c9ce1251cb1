"""Rules over the parse that keep each word in the role that it had."""

from collections.abc import Iterator
from itertools import combinations

from ownwords.constraints.guards import lexicon, promotion
from ownwords.constraints.guards.reading import (
    ARGUMENTS,
    AUXILIARIES,
    SUBJECTS,
    Reading,
    needs,
    together,
)
from ownwords.decode.problem import Clause
from ownwords.text.tokens import Kind

_PLURAL_VERBS = ("are", "were", "have", "do", "'re")


def heads(r: Reading) -> Iterator[Clause]:
    """A word needs its head or a plausible rival, unless it can take the head's place."""
    for token in r.tokens:
        head, label = r.heads[token], r.labels[token]
        if not head or r.sentence.is_mark[head]:
            continue
        if label == "cc":
            yield needs(token, *r.conjuncts(head))
        elif promotion.stands_alone(r, token):
            # Freed from its head, a clause must not run on into another that was freed too.
            others = r.children(head, "conj", "ccomp", "advcl") if label != "conj" else []
            yield from ((-token, -other, head) for other in others if other != token)
            for mark in r.children(token, "mark"):
                yield needs(mark, head)
                yield from [(-token, -head, mark)] if label == "advcl" else []
        elif shared := promotion.shared_words(r, token):
            yield from (needs(token, word) for word in shared)
        elif label == "conj" and not promotion.replaced_noun(r, token):
            yield needs(token, _leans_on(r, token))
        elif pronoun := promotion.replaced_pronoun(r, token):
            clause = r.heads[pronoun]
            yield needs(token, head, clause)
            yield (-head, -clause, pronoun)
            yield from (
                (-token, -word, head) for word in r.parse.children[clause] if word <= pronoun
            )
        elif noun := promotion.replaced_noun(r, token):
            yield needs(token, r.heads[noun])
            yield (-token, -noun, head)
        else:
            sharing = [v for v in r.children(head, "conj") if token in promotion.shared_words(r, v)]
            rivals = r.parse.rival_heads.get(token, [])
            if label in ARGUMENTS:  # it must not climb into a role of a word higher up
                rivals = [rival for rival in rivals if rival not in r.parse.ancestors(head)]
            yield needs(token, head, *sharing, *rivals)


def arguments(r: Reading) -> Iterator[Clause]:
    """A verb needs its subject, auxiliaries and objects, and a preposition its object."""
    for token in r.tokens:
        head = r.heads[token]
        if not head:
            continue
        is_argument = r.labels[token] in ARGUMENTS
        if r.labels[token] == "dobj" and r.words[head] in lexicon.NEED_NO_OBJECT:
            continue
        if is_argument or _is_needed(r, token):
            # Where the parser is in doubt, it is needed only if every plausible head stays.
            rivals = r.parse.rival_heads.get(token, [])
            rivals = [rival for rival in rivals if rival or not is_argument]
            if r.labels[token] in SUBJECTS:  # a verb has a subject, whichever noun it is part of
                rivals = [rival for rival in rivals if not r.is_noun(rival) or rival > token]
            elif r.labels[token] in ("acomp", "attr"):  # "The room was." is never a sentence
                rivals = []
            instead = promotion.stand_ins(r, token) if is_argument else []
            yield needs(head, token, *instead, *(-rival for rival in rivals))
            if rivals and all(head in r.parse.ancestors(rival) for rival in rivals):
                yield needs(head, token, *instead, *rivals)
        if r.labels[token] == "mark":
            yield needs(token, r.heads[head])
        if r.tags[token].startswith("W"):  # who, where, of which, in whose house
            chain = r.up_to_clause(token)
            yield from (
                needs(ancestor, token) for ancestor in chain[: 1 if r.is_verb(head) else None]
            )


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


def _is_needed(r: Reading, token: int) -> bool:
    """By its head, though it is no argument."""
    head, label, word = r.heads[token], r.labels[token], r.words[token]
    if label == "aux" and word in ("has", "have", "had"):  # has arrested, or just arrested
        alone = r.children(head, *AUXILIARIES, "neg") == [token] and r.children(head, "nsubj") != []
        return not (
            alone
            and r.words[head].endswith("ed")
            and not r.children(head, "conj")
            and not r.is_question
        )
    if label == "ccomp":
        speaks = r.words[head] in lexicon.ATTRIBUTIONS or r.words[head] in lexicon.NON_ASSERTING
        return (
            speaks or (token > head and Kind.PAUSE not in r.kinds[head:token])
        ) and not promotion.is_run_on(r, token)
    if label == "mark":
        return (word != "that" or r.labels[head] != "ccomp") and not promotion.stands_alone(r, head)
    if label == "advmod" and word in lexicon.DEGREES and r.tags[head].startswith(("JJ", "RB")):
        return True
    if _gives_its_sense(r, token):
        return True
    if label == "npadvmod":
        return r.words[head] in lexicon.NEED_AN_AMOUNT
    if label in ("det", "amod", "predet"):
        if r.labels[head] == "npadvmod":  # last year
            return word in lexicon.TIME_POINTERS
        return word in lexicon.QUANTIFIERS and r.labels[head] in SUBJECTS
    if (
        label == "advmod"
        and token == head + 1
        and (word in lexicon.NEEDED_ADVERBS or r.words[head] in lexicon.NEED_A_MANNER)
    ):
        return True
    if label in ("prep", "agent", "advmod", "dative"):
        return _completes(r, token)
    return label in (*AUXILIARIES, "neg", "prt", "case")


def _gives_its_sense(r: Reading, token: int) -> bool:
    """in *full*; lived *longer* than; those *who stayed*; the *old* one."""
    head, label = r.heads[token], r.labels[token]
    if token < head:
        return token == head - 1 and label == "amod" and r.words[head] in ("one", "ones")
    if r.labels[head] == "prep" and token == head + 1 and label in ("amod", "advmod"):
        return not r.children(head, "pobj", "pcomp")
    if label == "advmod" and r.tags[token] == "RBR":
        return any(r.words[child] == "than" for child in r.parse.children[token])
    return r.words[head] == "those" and label in ("relcl", "acl", "prep")


def _completes(r: Reading, phrase: int) -> bool:
    """is *in Paris*; accused *of theft*; depends *on rain*; one *of them*; the end *of May*."""
    head = r.heads[phrase]
    if phrase < head:
        return False
    word = r.words[head]
    if r.words[phrase] in ("of", "than"):
        governs = r.is_verb(head) or r.labels[head] not in SUBJECTS
        return (governs and not r.is_noun(head)) or word in lexicon.PARTS or word in lexicon.AMOUNTS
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
