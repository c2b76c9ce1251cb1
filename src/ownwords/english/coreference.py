"""Coreferents: words of two sentences that stand for the same thing in the same event.

Two clauses tell of one event if they assert the same verb of the same participants, and nothing
in them disagrees. Their verbs then corefer, and so, downwards, do the words in like roles.
"""

from collections.abc import Container, Iterator
from itertools import combinations, product

from ownwords.constraints.splices import Events, Pairs
from ownwords.english import lexicon, promotion
from ownwords.english.reading import AUXILIARIES, SUBJECTS, Reading
from ownwords.score.group import Group
from ownwords.text.terms import stem

_CORE = (*SUBJECTS, "dobj", "attr", "acomp", "oprd", "xcomp", "ccomp", "pobj", "pcomp", "dative")
_DESCRIBING = ("amod", "compound", "nmod", "poss")
# What can stand for a name of each type.
_STAND_INS = {
    "PERSON": ("he", "she", "him", "her"),
    "ORG": ("it", "they", "them", *lexicon.ORGANISATION),
    "GPE": ("it", *lexicon.POLITY),
}
_PLAIN_DETERMINERS = lexicon.ARTICLE | lexicon.DEMONSTRATIVE
_LIMITING = frozenset(["only", "another", "many", "several"]).union(
    lexicon.PRIVATIVE, lexicon.QUANTIFIER, lexicon.NEGATION, lexicon.HEDGE
)


def find_events(group: Group) -> Events:
    readings = [Reading(each.sentence, each.parse) for each in group.analyses]
    asserted = [list(_asserted_verbs(reading)) for reading in readings]
    verbs, words = [], []
    for k, m in combinations(range(len(readings)), 2):
        ours, theirs = group.blocks[k], group.blocks[m]
        comparison = _Comparison(readings[k], readings[m])
        for verb, other in product(asserted[k], asserted[m]):
            if found := comparison.one_event(verb, other):
                verbs.append((ours[verb - 1], theirs[other - 1]))
                words += [(ours[a - 1], theirs[b - 1]) for a, b in found]
    verbs, words = ([*pairs, *((b, a) for a, b in pairs)] for pairs in (verbs, words))
    whole, shared = Reading(group.sentence, group.parse), dict(words)
    joins = [join for pair in verbs for join in _adjunct_joins(whole, *pair, shared)]
    return Events(verbs, words, joins)


def _adjunct_joins(r: Reading, verb: int, other: int, shared: Container[int]) -> Pairs:
    core = max([verb, *r.children(verb, "dobj", "attr", "acomp")])
    ends = [
        max(r.subtree(phrase))
        for phrase in r.children(verb, "prep", "npadvmod", "advmod", "agent")
        # A phrase with a clause inside would take the adjunct for its own.
        if phrase > core and not any(map(r.is_verb, r.subtree(phrase)))
    ]
    adjuncts = r.children(other, "prep", "npadvmod", "advcl", "agent")
    starts = [min(r.subtree(t)) for t in adjuncts if t > other and t not in shared]
    return list(product(ends, starts))


def _asserted_verbs(r: Reading) -> Iterator[int]:
    """Verbs with a subject of their own, in clauses that are neither denied nor doubted."""
    if r.is_question or r.conditions:
        return
    for token in r.tokens:
        line = r.parse.ancestors(token)
        is_asserted = all(promotion.stands_alone(r, clause) for clause in line[:-1])
        has_subject = any(subject < token for subject in r.children(token, *SUBJECTS))
        if r.is_verb(token) and has_subject and is_asserted and r.qualified.isdisjoint(line):
            yield token


class _Comparison:
    """Each method returns the coreferents under a pair of words, or None if the two disagree."""

    def __init__(self, ours: Reading, theirs: Reading) -> None:
        self.ours, self.theirs = ours, theirs

    def one_event(self, verb: int, other: int) -> Pairs | None:
        coreferents = self._phrases(verb, other) if self._same(verb, other) else None
        # A verb and a pronoun are too little to go on.
        named = [a for a, b in coreferents or () if self._same(a, b) and self._is_referent(a)]
        return coreferents if named else None

    def _same(self, a: int, b: int) -> bool:
        return _stem(self.ours, a) == _stem(self.theirs, b)

    def _is_referent(self, token: int) -> bool:
        return self.ours.is_noun(token) or self.ours.is_number(token)

    def _phrases(self, a: int, b: int) -> Pairs | None:
        ours, theirs = self.ours, self.theirs
        if not self._same(a, b):
            return (
                [(a, b)]
                if _stands_for(ours, a, theirs, b) or _stands_for(theirs, b, ours, a)
                else None
            )
        if _limits(ours, a) != _limits(theirs, b):
            return None
        first, second = (
            {_stem(r, t) for t in r.children(x, *_DESCRIBING)} for r, x in ((ours, a), (theirs, b))
        )
        if not (first <= second or second <= first):
            return None
        coreferents = [(a, b)]
        our_roles, their_roles = _roles(ours, a), _roles(theirs, b)
        if {role for role in our_roles if role in _CORE} != {r for r in their_roles if r in _CORE}:
            return None
        for role in sorted(our_roles.keys() & their_roles.keys()):
            pairs = product(our_roles[role], their_roles[role])
            agreeing = list(filter(None, (self._phrases(*pair) for pair in pairs)))
            if not agreeing and role not in _DESCRIBING:
                return None
            coreferents += [pair for found in agreeing for pair in found]
        return coreferents


def _stem(r: Reading, token: int) -> str:
    return stem(r.words[token], r.sentence.language)


def _roles(r: Reading, head: int) -> dict[str, list[int]]:
    """Dependents by the question that they answer. Two answers to one question must agree."""
    roles: dict[str, list[int]] = {}
    for token in r.parse.children[head]:
        label = r.labels[token]
        names = {r.name_type(t) for t in [token, *r.children(token, "pobj")]}
        if label in ("prep", "npadvmod", "advmod") and names & {"DATE", "TIME"}:
            role = "when"
        elif (
            label == "prep"
            and r.words[token] in ("in", "at", "near")
            and names & {"GPE", "LOC", "FAC"}
        ):
            role = "where"
        elif label in (*_CORE, *_DESCRIBING, "nummod") or (label == "conj" and not r.is_verb(head)):
            role = label
        elif r.sentence.is_mark[token] or label in ("conj", "cc", "mark", "advcl", "relcl", "acl"):
            continue
        else:
            role = f"{label} {r.words[token]}"
        roles.setdefault(role, []).append(token)
    return roles


def _limits(r: Reading, head: int) -> set[str]:
    """The words that change what a phrase refers to or claims, so both must have them."""
    limits = {"plural"} if r.tags[head] in ("NNS", "NNPS") else set()
    if r.is_verb(head):
        limits.add("past" if r.tags[head] in ("VBD", "VBN") else "not past")
    for token in r.parse.children[head]:
        label, word = r.labels[token], r.words[token]
        if label in ("nummod", "quantmod", "predet", "prt", "neg", "preconj"):
            limits.update(r.words[t] for t in r.subtree(token))
        elif label in ("conj", "cc") and not r.is_verb(head):
            limits.update(r.words[t] for t in (r.conjuncts(token)))
        elif (
            (label == "det" and word not in _PLAIN_DETERMINERS)
            or (label in AUXILIARIES and r.tags[token] == "MD")
            or (label == "cc" and word in ("or", "nor"))
            or word in _LIMITING
        ):
            limits.add(word)
    return limits


def _stands_for(r: Reading, token: int, named: Reading, name: int) -> bool:
    """`the firm` or `it` for `Acme`, unless either sentence has both."""
    is_bare = all(r.words[t] == "the" for t in r.parse.children[token])
    kind = named.name_type(name) or ("ORG" if named.tags[name] == "NNP" else "")
    return (
        is_bare
        and r.words[token] in _STAND_INS.get(kind, ())
        and not named.children(name, "conj")
        and named.words[name] not in r.words
        and r.words[token] not in named.words
    )
