"""Where two sentences contradict each other.

Within a shared event, its participants and circumstances are compared. A paraphrase can hide the
event, and a parse can be wrong, so the words that only one sentence has are compared as well.
"""

from collections.abc import Callable, Iterator
from itertools import chain, product

from ownwords.english import lexicon
from ownwords.english.joins import clauses
from ownwords.english.joins.events import Events
from ownwords.english.joins.figures import Figure
from ownwords.english.joins.senses import has_sort
from ownwords.english.joins.things import DESCRIBING, Level
from ownwords.english.joins.wording import AGREEING, Kin, Words
from ownwords.english.reading import Reading

Dispute = tuple[int, int]  # a word of the host, and one of the donor
_ALL, _PART = ("all", "both"), ("only", "just", "some", "half")
_LONG = 28  # content words in the two
_ON_ONE_MATTER = 1 / 3  # of one sentence's content words


def dispute(events: Events) -> Dispute | None:
    within = (each.words for each in events.verdicts.values() if each.level is Level.CLASHING)
    return next(chain(within, _Leftovers(events).disputes()), None)


def rival_figures(events: Events) -> Iterator[tuple[Figure, Figure]]:
    """Two figures of one unit, neither of which the other sentence allows."""
    w = events.wording

    def have_one_unit(x: Figure, y: Figure) -> bool:
        return w.kin(x.noun, y.noun) in AGREEING if x.noun and y.noun else x.unit == y.unit != ""

    pairs = [pair for pair in product(w.ours.figures, w.theirs.figures) if have_one_unit(*pair)]
    met = [pair for pair in pairs if pair[0].allows(pair[1])]
    for x, y in pairs:
        is_lone = x.tokens.start in w.lone_ours and y.tokens.start in w.lone_theirs
        if (is_lone or x.unit == "times") and not any(x is p or y is q for p, q in met):
            yield x, y


class _Leftovers:
    def __init__(self, events: Events) -> None:
        self.events, self.wording = events, events.wording
        self.host, self.donor = events.host, events.donor

    def disputes(self) -> Iterator[Dispute]:
        w = self.wording
        if w.shared < 2 or (w.overlap < _ON_ONE_MATTER and not w.are_very_close):
            return
        found = chain(
            self._figures(),
            self._words(),
            self._prepositions(),
            self._shares(),
            _denied(w.ours, w.theirs, self._in_donor),
            ((a, b) for b, a in _denied(w.theirs, w.ours, self._in_host)),
        )
        are_long = len(w.ours.content) + len(w.theirs.content) > _LONG
        yield from (pair for pair in found if not are_long or self._share_a_clause(*pair))

    def _share_a_clause(self, a: int, b: int) -> bool:
        """Long sentences tell of several things, so a difference counts only within one of them."""
        verbs = clauses.clause_of(self.host, a), clauses.clause_of(self.donor, b)
        are_linked = verbs in self.events.verdicts and self.wording.kin(*verbs) is not Kin.UNKNOWN
        roles = [
            clauses.participants(r, t) for r, t in zip((self.host, self.donor), verbs, strict=True)
        ]
        pairs = product(roles[0].values(), roles[1].values())
        return are_linked and any(self.events.things.heads(*x) is Level.SAME for x in pairs)

    def _figures(self) -> Iterator[Dispute]:
        """Five who died and nine who were hurt are no rivals, but a thing has only one age."""
        w = self.wording
        for x, y in rival_figures(self.events):
            a, b = x.tokens.start, y.tokens.start
            verbs = clauses.clause_of(self.host, a), clauses.clause_of(self.donor, b)
            are_unlike = verbs[0] in w.lone_ours and verbs[1] in w.lone_theirs
            is_single = all(
                sum(other.unit == each.unit for other in words.figures) == 1
                for words, each in ((w.ours, x), (w.theirs, y))
            )
            if x.unit == "age" and self._describe_two_people(a, b):
                continue
            if w.kin(*verbs) in AGREEING or (
                is_single and not (are_unlike and (x.noun or w.are_very_close))
            ):
                yield a, b

    def _describe_two_people(self, a: int, b: int) -> bool:
        x, y = self.host.heads[a], self.donor.heads[b]
        are_nouns = all(
            r.is_noun(t) and r.words[t] != "age" for r, t in ((self.host, x), (self.donor, y))
        )
        return are_nouns and not self.events.holds(self.events.things.compare(x, y))

    def _words(self) -> Iterator[Dispute]:
        host, donor, w = self.host, self.donor, self.wording
        for a, b in product(sorted(w.lone_ours), sorted(w.lone_theirs)):
            if a in w.ours.figure_at or b in w.theirs.figure_at:
                continue
            verbs = clauses.clause_of(host, a), clauses.clause_of(donor, b)
            if w.kin(a, b) is Kin.OPPOSITE:
                is_rival = self._are_opposed(a, b)
            elif w.kin(a, b) is Kin.RIVAL and w.ours.is_name(a) and host.name_type(a) == "DATE":
                are_told = clauses.is_speech(host, verbs[0]) or clauses.is_speech(donor, verbs[1])
                is_rival = not are_told and (not w.are_very_close or w.twins.get(b) == a)
            else:
                is_rival = self.events.are_rivals(a, b) and self._share_a_slot(a, b)
            if is_rival:
                yield a, b

    def _are_opposed(self, a: int, b: int) -> bool:
        """But `not safe` is `unsafe`, and one side's win is the other's loss."""
        host, donor, w = self.host, self.donor, self.wording
        if bool(host.negations) != bool(donor.negations) or has_sort(w.ours.lemmas[a], "converse"):
            return False
        if not (host.is_verb(a) and donor.is_verb(b)):
            return (w.twins.get(b) == a and not host.is_noun(a)) or self._share_a_slot(a, b)
        roles = clauses.participants(host, a), clauses.participants(donor, b)
        ours, theirs = (x.get("undergoer") or x.get("doer", 0) for x in roles)
        words = product(host.subtree(ours), donor.subtree(theirs)) if ours and theirs else ()
        return any(y in w.theirs.content and w.kin(x, y) in AGREEING for x, y in words)

    def _shares(self) -> Iterator[Dispute]:
        """All of them did, and only some did."""
        host, donor, w = self.host, self.donor, self.wording
        for a, b in (pair for pair in self.events.verdicts if w.kin(*pair) in AGREEING):
            for ours, theirs in ((_ALL, _PART), (_PART, _ALL)):
                xs = [t for t in host.spelled(*ours) if clauses.clause_of(host, t) == a]
                ys = [t for t in donor.spelled(*theirs) if clauses.clause_of(donor, t) == b]
                yield from (
                    (x, y) for x, y in product(xs, ys) if _counted(host, x) & _counted(donor, y)
                )

    def _share_a_slot(self, a: int, b: int) -> bool:
        """They hang alike from words that agree, and are no two items of a list."""
        host, donor, w = self.host, self.donor, self.wording
        if "conj" in (host.labels[a], donor.labels[b]):
            return False
        x, y = host.heads[a], donor.heads[b]
        if host.labels[a] == donor.labels[b] == "pobj" and host.words[x] == donor.words[y]:
            x, y = host.heads[x], donor.heads[y]
        is_linked = w.twins.get(b) == a or not w.ours.is_name(a)
        are_names = w.ours.is_name(x) and w.theirs.is_name(y)  # Dr Lee and Ann Lee
        is_alike = host.labels[a] == donor.labels[b] and host.labels[a] not in ("nsubj", "dobj")
        return (
            is_linked and is_alike and not are_names and bool(x and y) and w.kin(x, y) in AGREEING
        )

    def _prepositions(self) -> Iterator[Dispute]:
        """For the plan and against it."""
        host, donor, w = self.host, self.donor, self.wording
        for (a, x), (b, y) in product(host.arcs("prep", "prt"), donor.arcs("prep", "prt")):
            if w.kin(a, b) is Kin.OPPOSITE and w.kin(x, y) in AGREEING:
                objects = product(host.parse.children[a], donor.parse.children[b])
                if all(w.kin(*pair) in AGREEING for pair in objects):
                    yield a, b

    def _in_donor(self, a: int, b: int) -> bool:
        return self.wording.kin(a, b) in AGREEING

    def _in_host(self, b: int, a: int) -> bool:
        return self.wording.kin(a, b) in AGREEING


def _counted(r: Reading, quantifier: int) -> set[str]:
    """The plural nouns soon after it."""
    following = range(quantifier + 1, min(quantifier + 8, r.end))
    return {r.words[t] for t in following if r.tags[t] == "NNS"}


def _denied(words: Words, others: Words, agree: Callable[[int, int], bool]) -> Iterator[Dispute]:
    """A denial, and the word that it denies, in a sentence that denies nothing."""
    r, other = words.r, others.r
    is_negative = (
        other.negations
        or other.spelled("without")
        or any(has_sort(lemma, "denying") for lemma in others.lemmas)
    )
    if is_negative or r.conditions or other.conditions:
        return
    for place in r.find(lexicon.NEGATION):
        scope = [t for t in r.scope(place[-1]) if t in words.content and r.words[t] != "one"]
        denied = [t for t in scope if r.labels[t] not in (*DESCRIBING, "pobj", "poss")][:1]
        is_of_a_noun = r.labels[r.heads[place[0]]] == "pobj"  # people with no symptoms
        if (
            place in r.negations
            and not is_of_a_noun
            and r.words[place.stop] not in ("only", "just")
        ):
            yield from ((place[0], y) for x, y in product(denied, others.content) if agree(x, y))
