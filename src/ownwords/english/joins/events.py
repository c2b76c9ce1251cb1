"""The guards on a clause: whether two of them tell of one event, and assert it alike."""

from functools import cached_property
from itertools import product

from ownwords.english.joins import clauses
from ownwords.english.joins.senses import has_sort
from ownwords.english.joins.things import DESCRIBING, SAME, Level, Things, Verdict
from ownwords.english.joins.wording import AGREEING, Kin, Wording
from ownwords.english.reading import Reading

_FAINTLY_ALIKE, _NEARLY_ALIKE = 0.1, 0.45  # the cosine of two verbs


class Events:
    """In each method, `a` is a token of the host and `b` one of the donor."""

    def __init__(self, wording: Wording) -> None:
        self.wording, self.host, self.donor = wording, wording.host, wording.donor
        self.things = Things(wording)

    def holds(self, verdict: Verdict) -> bool:
        is_lenient = self.wording.are_close or self.wording.pair.is_one_story
        return verdict.level <= (Level.LOOSE if is_lenient else Level.SAME)

    @cached_property
    def verdicts(self) -> dict[tuple[int, int], Verdict]:
        """For the pairs of verbs that may tell of one event."""
        host, donor, w = self.host, self.donor, self.wording
        return {
            (a, b): self._event(a, b)
            for a, b in product(clauses.verbs(host), clauses.verbs(donor))
            if b not in w.pair.taken
            and (w.twins.get(b) == a or (w.kin(a, b) is Kin.OPPOSITE and self._are_lone(a, b)))
        }

    def is_one(self, a: int, b: int) -> bool:
        """And asserted alike by both, so that a detail of one is a detail of the other."""
        verdict = self.verdicts.get((a, b))
        return verdict is not None and self.holds(verdict) and self.are_asserted_alike(a, b)

    @cached_property
    def referents(self) -> list[tuple[int, int]]:
        """The heads of the noun phrases that stand for one thing."""
        host, donor, w = self.host, self.donor, self.wording
        pairs = [(a, b) for b, a in w.twins.items() if b not in w.pair.taken]
        for (a, b), verdict in self.verdicts.items():
            pairs += self._roles(a, b) if self.holds(verdict) else []
        subjects = [
            (clauses.subject(host, a), clauses.subject(donor, b))
            for a, b in product(host.parse.children[0], donor.parse.children[0])
        ]
        pairs += [(a, b) for a, b in subjects if a and b and self.things.heads(a, b) is Level.SAME]
        return [
            (a, b)
            for a, b in dict.fromkeys(pairs)
            if heads_a_phrase(host, a) and heads_a_phrase(donor, b)
            if self.holds(self.things.compare(a, b))
        ]

    def are_asserted_alike(self, a: int, b: int) -> bool:
        """The host's speaker is never given another's words. The donor's may go, if impartial."""
        ours, theirs = clauses.stance(self.host, a), clauses.stance(self.donor, b)
        moods = {ours.mood, theirs.mood} - {clauses.UNDER_WAY}
        is_one_mood = len(moods) < 2 and (ours.mood == theirs.mood or moods <= {"", "will"})
        if ours.is_doubted or theirs.is_doubted or not is_one_mood:
            return False
        shared = {pair for pair in product(ours.frames, theirs.frames) if self._is_one_frame(*pair)}
        return {x for x, _ in shared} == set(ours.frames) and all(
            any(y == frame for _, y in shared) or clauses.is_vouched(self.donor, frame)
            for frame in theirs.frames
        )

    def _is_one_frame(self, a: int, b: int) -> bool:
        """One speaker says both, or one doer plans both."""
        host, donor = self.host, self.donor
        both_say = clauses.is_speech(host, a) and clauses.is_speech(donor, b)
        x, y = clauses.speaker(host, a), clauses.speaker(donor, b)
        is_one_subject = self.things.compare(x, y).level is Level.SAME if x and y else x == y
        return (both_say or self.wording.kin(a, b) in AGREEING) and is_one_subject

    def _event(self, a: int, b: int) -> Verdict:
        host, donor, w, kin = self.host, self.donor, self.wording, self.wording.kin(a, b)
        if swapped := self._swapped(a, b):
            is_clash = kin in AGREEING and not has_sort(w.ours.lemmas[a], "mutual")
            return Verdict(Level.CLASHING if is_clash else Level.DIFFERENT, swapped)
        roles = self._roles(a, b)
        participants = [self.things.compare(x, y) for x, y in roles]
        each = [*participants, *self.things.circumstances(a, b)]
        is_grounded = any(
            self.things.heads(x, y) is Level.SAME and "PRP" not in (host.tags[x], donor.tags[y])
            for x, y in roles
        )
        if not is_grounded and not (w.are_close and roles):
            return Verdict(Level.DIFFERENT, (a, b))
        worst = max(each, default=SAME)
        denials = clauses.stance(host, a).denial, clauses.stance(donor, b).denial
        if kin is not Kin.UNKNOWN and (denials.count(0) == 1) != (kin is Kin.OPPOSITE):
            # One may deny further down what the other denies here: she thinks he did not.
            is_plain = not (
                host.conditions or donor.conditions or (host.negations and donor.negations)
            )
            is_converse = has_sort(w.ours.lemmas[a], "converse") and kin is Kin.OPPOSITE
            doers = [clauses.participants(r, t).get("doer") for r, t in ((host, a), (donor, b))]
            is_clash = (
                is_plain and all(map(self.holds, participants)) and (all(doers) or not is_converse)
            )
            level = Level.CLASHING if is_clash else Level.DIFFERENT
            return Verdict(level, (denials[0] or a, denials[1] or b))
        if kin not in AGREEING:
            may_be_one = kin is Kin.UNKNOWN and worst.level <= Level.LOOSE
            is_supported = self._paraphrases(a, b, each[len(participants) :])
            return Verdict(Level.LOOSE if may_be_one and is_supported else Level.DIFFERENT, (a, b))
        # Two participants that differ may be two events. One name or figure is a contradiction.
        differences = [verdict for verdict in each if verdict.level is Level.DIFFERENT]
        if len(differences) == 1 and self.are_rivals(*differences[0].words):
            return differences[0]._replace(level=Level.CLASHING)
        if any(verdict.level is Level.DIFFERENT for verdict in participants):
            return Verdict(Level.DIFFERENT, worst.words)
        return worst

    def _paraphrases(self, a: int, b: int, circumstances: list[Verdict]) -> bool:
        """The aligner links `approved` with `inspected` too, so something more must agree."""
        w, likeness = self.wording, self.wording.pair.likeness[a, b]
        figures = [each for each in w.theirs.figures if "date" not in each.unit]
        shares_a_figure = any(each.tokens.start not in w.lone_theirs for each in figures)
        shares_a_setting = any(each.level is Level.SAME for each in circumstances)
        is_supported = shares_a_figure or shares_a_setting or w.are_very_close
        return bool(likeness > (_FAINTLY_ALIKE if is_supported else _NEARLY_ALIKE))

    def are_rivals(self, a: int, b: int) -> bool:
        """Two names of one type, or two things of one kind, neither of which the other has."""
        w, kinds = self.wording, {self.host.name_type(a), self.donor.name_type(b)}
        may_nest = len(kinds) > 1 and not kinds.isdisjoint(clauses.PLACES)
        may_nest |= not kinds.isdisjoint(clauses.TIMES)
        are_names = w.ours.is_name(a) and w.theirs.is_name(b)
        are_names &= not (may_nest or self.things.is_one_a_region(a, b))
        return (are_names or w.kin(a, b) is Kin.RIVAL) and self._are_lone(a, b)

    def _are_lone(self, a: int, b: int) -> bool:
        return a in self.wording.lone_ours and b in self.wording.lone_theirs

    def _roles(self, a: int, b: int) -> list[tuple[int, int]]:
        """The participants of two verbs that play one part."""
        ours, theirs = clauses.participants(self.host, a), clauses.participants(self.donor, b)
        for mine, its, is_possible in (
            ("doer", "undergoer", list(ours) == ["doer"]),  # it closed; the storm closed it
            ("undergoer", "doer", list(theirs) == ["doer"]),
            (
                "undergoer",
                "recipient",
                clauses.is_passive(self.host, a),
            ),  # it was fined; they fined it $5
            ("recipient", "undergoer", clauses.is_passive(self.donor, b)),
        ):
            x, y = ours.get(mine), theirs.get(its)
            if is_possible and x and y and self.things.heads(x, y) is Level.SAME:
                has_doers = "doer" not in (mine, its) and "doer" in ours and "doer" in theirs
                return [(x, y), *([(ours["doer"], theirs["doer"])] if has_doers else [])]
        return [(ours[role], theirs[role]) for role in ours if role in theirs]

    def _swapped(self, a: int, b: int) -> tuple[int, int] | None:
        """The two doers, if each is what the other acts upon."""
        (x, ours), (y, theirs) = _doer_and_rest(self.host, a), _doer_and_rest(self.donor, b)
        have_objects = {
            "undergoer" in clauses.participants(r, t) for r, t in ((self.host, a), (self.donor, b))
        }
        if not (x and y) or len(have_objects) > 1 or self.things.compare(x, y).level is Level.SAME:
            return None
        is_crossed = any(self.things.share_a_name(x, t) for t in theirs) and any(
            self.things.share_a_name(t, y) for t in ours
        )
        return (x, y) if is_crossed else None


def _doer_and_rest(r: Reading, verb: int) -> tuple[int, list[int]]:
    roles = clauses.participants(r, verb)
    others = [t for prep in r.children(verb, "prep") for t in r.children(prep, "pobj")]
    return roles.get("doer", 0), [*others, *(t for role, t in roles.items() if role != "doer")]


def heads_a_phrase(r: Reading, token: int) -> bool:
    is_nominal = r.is_noun(token) or r.tags[token] == "PRP"
    return is_nominal and r.labels[token] not in (*DESCRIBING, "poss")
