"""Where two sentences contradict each other.

Within a shared event, its participants and circumstances are compared. A paraphrase can hide the
event, and a parse can be wrong, so the words that only one sentence has are compared as well.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, product

from ownwords.english import lexicon
from ownwords.english.joins import clauses
from ownwords.english.joins.events import Events
from ownwords.english.joins.figures import Figure
from ownwords.english.joins.senses import has_sort
from ownwords.english.joins.slots import Slot
from ownwords.english.joins.things import DESCRIBING, Level, is_a_person
from ownwords.english.joins.wording import AGREEING, Kin, Words
from ownwords.english.reading import Reading

Dispute = tuple[int, int]  # a word of the host, and one of the donor
_ALL, _PART = ("all", "both", "every", "whole"), ("only", "just", "some", "half")
_NONE = frozenset(["no", "nobody", "none", "nothing"])
_SIMPLE = 10  # content words in a sentence, past which one preposition has several uses
_TERSE = 4  # content words in a sentence, so that one shared word is enough
_ON_ONE_MATTER = 1 / 3  # of one sentence's content words


def disputes(events: Events, slots: Sequence[Slot]) -> Iterator[Dispute]:
    yield from (each.words for each in events.verdicts.values() if each.level is Level.CLASHING)
    yield from _Leftovers(events).disputes()
    if len(slots) == 1 and _has_one_answer(events, slots[0]):
        yield slots[0].words


def _has_one_answer(events: Events, slot: Slot) -> bool:
    """One event has one cause, one hour and one place; but two nouns may be one doer."""
    w, (a, b) = events.wording, slot.words
    if w.are_long or not events.are_asserted_alike(*slot.verbs):
        return False
    if slot.asked in ("why", "when"):
        return True
    if max(len(w.ours.content), len(w.theirs.content)) > _SIMPLE:
        return False
    if w.ours.is_name(a):
        return not events.things.is_one_a_region(a, b)
    if slot.is_role:
        return False
    is_all_else_said = w.lone_ours <= set(events.host.subtree(a))
    return is_all_else_said or events.things.heads(a, b) > Level.LOOSE


def tell_of_two_events(events: Events, slots: Sequence[Slot], found: Sequence[Dispute]) -> bool:
    """Besides the words in dispute, a participant differs, or only one says that it happened."""
    host, donor = events.host, events.donor
    unlike = [host.subtree(slot.words[0]) for slot in slots if slot.is_role]
    if any(a not in participant for participant in unlike for a, _ in found):
        return True
    verbs = clauses.clause_of(host, found[0][0]), clauses.clause_of(donor, found[0][1])
    stances = [clauses.stance(r, verb) for r, verb in zip((host, donor), verbs, strict=True)]
    is_past = [r.tags[verb] == "VBD" for r, verb in zip((host, donor), verbs, strict=True)]
    is_open = [bool(each.mood) and not each.denial for each in stances]
    is_one_verb = events.wording.kin(*verbs) in AGREEING
    return is_one_verb and ((is_past[0] and is_open[1]) or (is_past[1] and is_open[0]))


def rival_figures(events: Events) -> Iterator[tuple[Figure, Figure]]:
    """Two figures of one unit, neither of which the other sentence allows."""
    w = events.wording

    def have_one_unit(x: Figure, y: Figure) -> bool:
        if x.noun and y.noun:
            is_general = "people" in (w.host.words[x.noun], w.donor.words[y.noun])
            are_people = is_a_person(w.ours, x.noun) or is_a_person(w.theirs, y.noun)
            is_one_count = is_general and are_people and play_one_part(x, y)
            return w.kin(x.noun, y.noun) in AGREEING or is_one_count
        return x.unit == y.unit and (x.unit != "" or play_one_part(x, y))

    def play_one_part(x: Figure, y: Figure) -> bool:
        """Five died; nine people died."""
        a, b = x.noun or x.tokens[-1], y.noun or y.tokens[-1]
        heads = w.host.heads[a], w.donor.heads[b]
        is_alike = w.host.labels[a] == w.donor.labels[b] and w.host.labels[a] != "pobj"
        return is_alike and all(heads) and w.kin(*heads) in AGREEING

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
        is_terse = min(len(w.ours.content), len(w.theirs.content)) <= _TERSE
        is_on_one_matter = w.overlap >= _ON_ONE_MATTER or w.are_very_close
        if w.shared > 1 and is_on_one_matter:
            found = chain(
                self._figures(),
                self._opposites(),
                self._rivals(),
                self._prepositions(),
                self._shares(),
                self._denials(),
            )
            yield from (pair for pair in found if not w.are_long or self._share_a_clause(*pair))
        elif is_terse and (is_on_one_matter or self._open_with_one_pronoun()):
            # Too little is shared for a day, a name or `not` to be of one event.
            yield from self._opposites()
            for a, b in self._figures():
                verbs = clauses.clause_of(self.host, a), clauses.clause_of(self.donor, b)
                if w.kin(*verbs) in AGREEING:
                    yield a, b
            for a, b in self._denials():
                if not _NONE.isdisjoint((self.host.words[a], self.donor.words[b])):
                    yield a, b

    def _open_with_one_pronoun(self) -> bool:
        return self.host.words[1] == self.donor.words[1] and self.host.tags[1] == "PRP"

    def _denials(self) -> Iterator[Dispute]:
        w = self.wording
        yield from _denied(w.ours, w.theirs, self._in_donor)
        yield from ((a, b) for b, a in _denied(w.theirs, w.ours, self._in_host))

    def _opposites(self) -> Iterator[Dispute]:
        w = self.wording
        for a, b in product(sorted(w.lone_ours), sorted(w.lone_theirs)):
            if w.kin(a, b) is Kin.OPPOSITE and self._are_opposed(a, b):
                yield a, b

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

    def _rivals(self) -> Iterator[Dispute]:
        host, donor, w = self.host, self.donor, self.wording
        for a, b in product(sorted(w.lone_ours), sorted(w.lone_theirs)):
            if a in w.ours.figure_at or b in w.theirs.figure_at:
                continue
            verbs = clauses.clause_of(host, a), clauses.clause_of(donor, b)
            if w.kin(a, b) is Kin.RIVAL and w.ours.is_name(a) and host.name_type(a) == "DATE":
                are_told = clauses.is_speech(host, verbs[0]) or clauses.is_speech(donor, verbs[1])
                is_rival = not are_told and (not w.are_very_close or w.twins.get(b) == a)
            else:
                is_rival = self.events.are_rivals(a, b) and self._share_a_slot(a, b)
            if is_rival:
                yield a, b

    def _are_opposed(self, a: int, b: int) -> bool:
        """But `not safe` is `unsafe`, and one side's win is the other's loss."""
        host, donor, w = self.host, self.donor, self.wording
        if bool(host.negations) != bool(donor.negations):
            return False
        x, y = _said_of(host, a), _said_of(donor, b)
        have_objects = host.children(a, "dobj") and donor.children(b, "dobj")
        if x and y and not have_objects and w.kin(x, y) in AGREEING:
            is_of_all = host.spelled(*_ALL) or donor.spelled(*_ALL)
            if is_of_all or self.events.things.compare(x, y).level is Level.SAME:
                return True
        if has_sort(w.ours.lemmas[a], "converse"):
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


def _said_of(r: Reading, word: int) -> int:
    """What a verb, or a quality after a verb, is said of; or 0."""
    if r.is_verb(word):
        return clauses.subject(r, word)
    is_predicate = r.labels[word] in ("acomp", "attr", "oprd", "advmod")
    return clauses.subject(r, r.heads[word]) if is_predicate else 0


def _counted(r: Reading, quantifier: int) -> set[str]:
    """The plural nouns soon after it, and the first noun, as in `all the staff`."""
    following = range(quantifier + 1, min(quantifier + 8, r.end))
    first = [t for t in following if r.is_noun(t) and r.labels[t] != "compound"][:1]
    return {r.words[t] for t in following if r.tags[t] == "NNS" or t in first}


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
            for x, y in product(denied, others.content):
                # They could not get a signal; she got help.
                objects = list(product(r.children(x, "dobj"), other.children(y, "dobj")))
                are_other = objects and not any(
                    agree(*pair) or "PRP" in (r.tags[pair[0]], other.tags[pair[1]])
                    for pair in objects
                )
                if agree(x, y) and not (are_other and r.labels[x] != "ROOT"):
                    yield place[0], y
