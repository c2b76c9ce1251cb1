"""The phrases that hang from a word of the donor, at each place round its twin in the host."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ownwords.english import lexicon
from ownwords.english.joins import clauses
from ownwords.english.joins.events import Events
from ownwords.english.joins.fitting import extent, fitted, is_set_off
from ownwords.english.joins.senses import has_sort
from ownwords.english.joins.things import Level
from ownwords.english.joins.wording import AGREEING
from ownwords.english.reading import AUXILIARIES, SUBJECTS, Reading
from ownwords.text.tokens import Kind

_ADJUNCTS = ("prep", "npadvmod", "advmod", "advcl", "agent")
_AFTER_A_NOUN = ("prep", "relcl", "acl", "appos")
_BEFORE_A_NOUN = ("amod", "compound", "nummod", "nmod")
_CORE = ("dobj", "attr", "acomp", "oprd", "dative", "prt")
_MOST_REPEATED = 0.4  # of a phrase's content words


class Proposal(NamedTuple):
    kind: str
    anchor: int  # in the host
    twin: int  # the donor's word for the same
    head: int
    phrase: range  # of the donor, without the marks round it
    place: range
    tokens: tuple[int, ...]


def at(site: int) -> range:
    return range(site, site)


class Grafter:
    """In each method, `a` is a token of the host and `b` one of the donor."""

    def __init__(self, events: Events, news: dict[int, float]) -> None:
        self.events, self.wording, self.news = events, events.wording, news
        self.host, self.donor = events.host, events.donor

    def adjuncts(self, a: int, b: int) -> Iterator[Proposal]:
        """Times, places, causes and manners of one event."""
        host, donor = self.host, self.donor
        nouns = [t for asked in ("when", "where") for t in clauses.setting(donor, b, asked)]
        settings = [donor.heads[t] if donor.labels[t] == "pobj" else t for t in nouns]
        for head in dict.fromkeys([*donor.children(b, *_ADJUNCTS), *settings]):
            has_doer = donor.labels[head] == "agent" and "doer" in clauses.participants(host, a)
            if has_doer or has_sort(donor.words[head], "connective"):
                continue
            is_fronted = head < (clauses.subject(donor, b) or b) < b
            is_participle = donor.labels[head] == "advcl" and not donor.children(
                head, "mark", "aux"
            )
            is_gerund = any(map(donor.is_verb, donor.children(head, "pcomp")))
            if (is_participle or is_gerund) and not self._have_one_subject(a, b):
                continue
            if _is_perfect(host, a) and not _is_perfect(donor, b) and _is_a_date(donor, head):
                continue
            for phrase in self.wordings(head):
                commas = "," * (is_participle if is_fronted else is_set_off(donor, phrase))
                is_short = len(phrase) <= 4 and clauses.question(donor, head) == "when"
                if not is_fronted and head < b and not commas and not is_short:
                    yield from self.proposal("adverb", a, b, head, phrase, at(a))
                    continue
                for site in self._sites_after_verb(a, bool(commas)):
                    yield from self.proposal(
                        "adjunct", a, b, head, phrase, at(site), commas, commas
                    )
                opens = any(extent(host, t).start == 1 for t in host.children(a, *SUBJECTS))
                if (is_fronted or is_short) and opens:
                    comma = "," * (not is_short)
                    yield from self.proposal("opening", a, b, head, phrase, at(1), "", comma)

    def _have_one_subject(self, a: int, b: int) -> bool:
        x, y = clauses.subject(self.host, a), clauses.subject(self.donor, b)
        most = Level.LOOSE if self.wording.pair.is_one_story else Level.SAME
        return bool(x and y) and self.events.things.heads(x, y) <= most

    def _sites_after_verb(self, verb: int, has_commas: bool) -> list[int]:
        """A clause in between would take the phrase for its own, unless commas set it off."""
        host = self.host
        core = max([verb + 1, *(extent(host, t).stop for t in host.children(verb, *_CORE))])
        phrases = (extent(host, t) for t in host.children(verb, *_ADJUNCTS, "xcomp", "ccomp"))
        later = [phrase for phrase in phrases if phrase.start >= core]
        close = [phrase.stop for phrase in later if not is_set_off(host, phrase)]
        sites = sorted({core, *close[:1], *close[-1:], *(phrase.stop for phrase in later[-1:])})
        inner = [t for t in host.tokens if t > verb and host.is_verb(t) and host.is_tensed(t)]
        return [site for site in sites if has_commas or site <= min(inner, default=site)]

    def conjuncts(self, a: int, b: int) -> Iterator[Proposal]:
        """What the donor joins with `and` or `but` to a word that the host has too."""
        host, donor = self.host, self.donor
        heads = donor.conjuncts(b)[1:]
        joiners = [t for each in donor.conjuncts(b) for t in donor.children(each, "cc")]
        if not heads or len(joiners) != 1 or donor.words[joiners[0]] not in ("and", "but"):
            return
        is_clause = bool(donor.children(heads[-1], *SUBJECTS))
        if donor.is_verb(b) and not is_clause and not self._have_one_subject(a, b):
            return
        phrase = range(joiners[0], extent(donor, heads[-1]).stop)
        comma = "," * is_set_off(donor, phrase)
        site = at(extent(host, a).stop)
        yield from self.proposal("conjunct", a, b, heads[-1], phrase, site, comma)

    def descriptions(self, a: int, b: int) -> Iterator[Proposal]:
        """What the donor adds about a person or thing of the host."""
        host, donor, w = self.host, self.donor, self.wording
        is_name = w.ours.is_name(a) and host.name_type(a) not in clauses.TIMES
        verbs = clauses.clause_of(host, a), clauses.clause_of(donor, b)
        in_one_event = self.events.is_one(*verbs)
        is_plain = in_one_event or self._are_plain(a, b)
        if not (is_plain or is_name or self._is_named(a, b)):
            return
        yield from self._replacements(a, b, is_plain, in_one_event)
        if "PRP" in (host.tags[a], donor.tags[b]):
            return
        is_one_story, is_one_word = w.pair.is_one_story, w.kin(a, b) in AGREEING
        if is_one_word or is_one_story:
            yield from self._premodifiers(a, b)
        is_renamed = not is_one_word and w.ours.is_name(a) != w.theirs.is_name(b)
        if is_renamed and (in_one_event or is_one_story):
            yield from self._alias(a, b)
        if in_one_event and host.labels[a] not in SUBJECTS and not host.children(a, "conj"):
            yield from self.conjuncts(a, b)
        for head in (t for t in donor.children(b, *_AFTER_A_NOUN) if t > b):
            for phrase in self.wordings(head):
                commas = "," * is_set_off(donor, phrase)
                is_aside = commas or donor.kinds[phrase.start] == Kind.OPEN
                if is_aside or self._may_narrow(b, head, is_plain, in_one_event):
                    for site in map(at, self._sites_after_noun(a)):
                        yield from self.proposal(
                            "modifier", a, b, head, phrase, site, commas, commas
                        )

    def _alias(self, a: int, b: int) -> Iterator[Proposal]:
        """A name beside a description, or a description beside a name."""
        if self.donor.children(b, "det") or self.wording.theirs.is_name(b):
            site = at(extent(self.host, a).stop)
            yield from self.proposal("alias", a, b, b, extent(self.donor, b), site, ",", ",")
        if self.host.name_type(a) in ("PERSON", "ORG", "PRODUCT"):
            role, name = _bare(self.donor, b), _bare(self.host, a, "compound")
            yield from self.proposal("title", a, b, b, role, at(name.start))

    def _may_narrow(self, noun: int, head: int, is_plain: bool, in_one_event: bool) -> bool:
        """In `may buy Borden for cash`, a parser may hang the verb's `for cash` from the name."""
        donor = self.donor
        if donor.words[head] == "of":
            return is_plain or donor.name_type(max(donor.subtree(head))) != ""
        may_be_adjunct = noun > clauses.clause_of(donor, noun) > 0
        return in_one_event or (is_plain and (self.wording.are_close or not may_be_adjunct))

    def _is_named(self, a: int, b: int) -> bool:
        """A name for the host's `he` or `the firm`, as the subject of both."""
        host, donor = self.host, self.donor
        are_subjects = host.labels[a] in SUBJECTS and donor.labels[b] in SUBJECTS
        are_main = not host.heads[host.heads[a]] and not donor.heads[donor.heads[b]]
        return are_subjects and are_main and self.wording.theirs.is_name(b)

    def _are_plain(self, a: int, b: int) -> bool:
        """In two events, can the same noun be trusted to be the same thing, and plainly told of?"""
        host, donor, w = self.host, self.donor, self.wording
        verbs = clauses.clause_of(host, a), clauses.clause_of(donor, b)
        if w.pair.is_one_story and is_presupposed(host, a) and is_presupposed(donor, b):
            return True
        verdict = self.events.verdicts.get(verbs)
        if verdict and verdict.level >= Level.DIFFERENT and w.kin(*verbs) in AGREEING:
            return False
        if not w.are_very_close and (_is_generic(host, a) or _is_generic(donor, b)):
            return False
        if w.are_very_close and self.events.are_asserted_alike(*verbs):
            return True
        is_known = any(_is_definite(r, t) for r, t in ((host, a), (donor, b)))
        ours, theirs = clauses.stance(host, verbs[0]), clauses.stance(donor, verbs[1])
        return (
            (w.are_close or is_known)
            and not (ours.is_doubted or theirs.is_doubted)
            and not any(_reports(host, frame) for frame in ours.frames)
            and all(clauses.is_vouched(donor, t) or not _reports(donor, t) for t in theirs.frames)
        )

    def _sites_after_noun(self, noun: int) -> list[int]:
        host = self.host
        if host.children(noun, "case"):
            return []
        later = [extent(host, t) for t in host.children(noun, *_AFTER_A_NOUN, "nummod") if t > noun]
        return sorted({noun + 1, *(phrase.stop for phrase in later[:1] + later[-1:])})

    def _premodifiers(self, a: int, b: int) -> Iterator[Proposal]:
        host, donor, twins = self.host, self.donor, self.wording.twins
        own = [extent(host, t) for t in host.children(a, *_BEFORE_A_NOUN) if t < a]
        starts = [phrase.start for phrase in own] + [a]
        theirs = [t for t in donor.children(b, *_BEFORE_A_NOUN) if t < b]
        for is_new, run in groupby(theirs, key=lambda t: self.news.get(t, 0) == 1):
            heads = list(run)
            phrase = range(extent(donor, heads[0]).start, extent(donor, heads[-1]).stop)
            if is_new and not any(_ranks(donor, t) for t in phrase):
                following = twins.get(phrase.stop, a)
                nouns = [p.start for p in own if host.is_noun(p[-1]) and p.start <= following]
                sites = {max((s for s in starts if s <= following), default=a), *nouns[:1]}
                for site in sorted(sites | {starts[0]}):
                    yield from self.proposal("premodifier", a, b, heads[-1], phrase, at(site))

    def _replacements(
        self, a: int, b: int, is_plain: bool, in_one_event: bool
    ) -> Iterator[Proposal]:
        """A fuller phrase for one that says nothing else."""
        host, donor, w = self.host, self.donor, self.wording
        if donor.tags[b] == "PRP" or not (is_plain or w.theirs.is_name(b)):
            return
        ours, theirs = extent(host, a), extent(donor, b)
        options = [(range(ours.start, a + 1), range(theirs.start, b + 1))]
        later = [t for t in donor.children(b, *_AFTER_A_NOUN) if t > b]
        asides = [t for t in later if is_set_off(donor, extent(donor, t))]
        are_its_own = all(
            t in asides or self._may_narrow(b, t, is_plain, in_one_event) for t in later
        )
        if later and is_plain and are_its_own and not donor.children(b, "conj"):
            options.append((ours, theirs))
        is_general = self.events.things.stands_for(a, b) and (
            host.tags[a] == "PRP" or (w.theirs.is_name(b) and _is_general(host.words[a]))
        )
        if host.tags[a] == "PRP" and not self._is_antecedent(a, b):
            return
        limits = [*host.find(lexicon.COMPARATOR), *host.negations]
        meaningful = set(w.ours.content).union(*limits)
        for place, phrase in options:
            needed = [x for x in place if x in meaningful and not (x == a and is_general)]
            is_covered = all(any(w.kin(x, y) in AGREEING for y in phrase) for x in needed)
            is_ranked = not in_one_event and any(
                self.news.get(t) and _ranks(donor, t) for t in phrase
            )
            if is_covered and not is_ranked and not any(x in w.pair.taken.values() for x in place):
                comma = "," * any(t in phrase for t in asides)
                yield from self.proposal("replacement", a, b, b, phrase, place, "", comma)

    def _is_antecedent(self, a: int, b: int) -> bool:
        """Of the host's pronoun: it has the same number, and the same verb or a person's name."""
        host, donor = self.host, self.donor
        is_plural = donor.tags[b] in ("NNS", "NNPS") or bool(donor.children(b, "conj"))
        verbs = clauses.clause_of(host, a), clauses.clause_of(donor, b)
        is_known = self.wording.kin(*verbs) in AGREEING or donor.name_type(b) == "PERSON"
        return is_known and is_plural == (host.words[a] in ("they", "them"))

    def predicates(self, a: int, b: int) -> Iterator[Proposal]:
        """What else the donor says of the host's subject, or of another of its nouns."""
        host, donor, w = self.host, self.donor, self.wording
        root, main = donor.heads[b], host.heads[a]
        if donor.labels[b] not in SUBJECTS or donor.conditions or donor.is_question:
            return
        if not all(clauses.is_vouched(donor, t) for t in clauses.stance(donor, root).frames):
            return
        is_one_thing = any(_is_definite(r, t) for r, t in ((host, a), (donor, b))) or w.are_close
        if not (is_one_thing or w.pair.is_one_story) or donor.labels[root] not in ("ROOT", "ccomp"):
            return
        is_open = not (host.conditions or host.is_question or host.spelled("according"))
        is_main = host.labels[a] in SUBJECTS and not host.heads[main] and not _reports(host, main)
        is_joined_plainly = all(donor.words[t] == "and" for t in donor.children(root, "cc"))
        for verb in donor.conjuncts(root) if is_joined_plainly else [root]:
            is_told = any(y == verb and w.kin(x, y) in AGREEING for x, y in self.events.verdicts)
            if not donor.is_verb(verb) or clauses.subject(donor, verb) != b:
                continue
            phrase = _predicate(donor, verb, b)
            if is_open and is_main and not is_told:
                end = at(host.tokens[-1] + 1)
                yield from self.proposal("predicate", main, root, verb, phrase, end, "and")
            is_reducible = donor.words[phrase.start] in ("is", "was", "are", "were")
            if is_reducible and not is_told and not clauses.stance(donor, verb).is_doubted:
                heads = donor.children(verb, "attr") if verb == phrase.start else [verb]
                sites = self._sites_after_noun(a) if host.tags[a] != "PRP" else []
                for head, site in zip(heads, sites[-1:], strict=False):
                    yield from self.proposal("aside", a, b, head, phrase[1:], at(site), ",", ",")

    def wordings(self, head: int) -> Iterator[range]:
        """A phrase whole, and without a tail that the host has already."""
        donor, phrase = self.donor, extent(self.donor, head)
        before, after = phrase.start - 1, phrase.stop
        if (before, after) in donor.sentence.pairs:
            yield range(before, after + 1)
            return
        yield phrase
        for tail in range(head + 1, after):
            is_optional = donor.labels[tail] in (*_AFTER_A_NOUN, "npadvmod", "advcl")
            rest = extent(donor, tail)
            if is_optional and rest.stop == after and donor.words[tail] != "of":
                stop = max((t for t in donor.tokens if t < rest.start), default=0) + 1
                if self._repeated(rest) > _MOST_REPEATED and stop > head:
                    yield range(phrase.start, stop)
                    return

    def _repeated(self, phrase: range) -> float:
        news = [self.news[t] for t in phrase if t in self.news]
        return 1 - sum(news) / len(news) if news else 1.0

    def proposal(
        self, kind: str, a: int, b: int, head: int, phrase: range, place: range, *marks: str
    ) -> Iterator[Proposal]:
        is_new = any(self.news.get(t) == 1 for t in phrase)
        is_wanted = is_new and (kind == "replacement" or self._repeated(phrase) <= _MOST_REPEATED)
        if is_wanted and (tokens := fitted(self.wording, phrase, place, *marks)):
            yield Proposal(kind, a, b, head, phrase, place, tokens)


def _bare(r: Reading, noun: int, *labels: str) -> range:
    """A noun with the words before it, but for its determiner."""
    before = [extent(r, t).start for t in r.children(noun, *labels or _BEFORE_A_NOUN) if t < noun]
    return range(min(before, default=noun), noun + 1)


def _predicate(r: Reading, verb: int, subject: int) -> range:
    """A verb with its own words, from after its subject up to the next verb of a list."""
    own = [
        t
        for t in r.parse.children[verb]
        if r.labels[t] not in ("cc", "conj", "punct") and t > subject
        if t > verb or r.labels[t] in (*AUXILIARIES, "neg", "advmod")
    ]
    extents = [range(verb, verb + 1), *(extent(r, t) for t in own)]
    return range(min(each.start for each in extents), max(each.stop for each in extents))


def _reports(r: Reading, frame: int) -> bool:
    return bool(r.children(frame, "ccomp")) or r.words[frame] == "according"


def _ranks(r: Reading, token: int) -> bool:
    """`First` and `largest` are true only among the things that their own sentence means."""
    return r.words[token] in lexicon.RANKING or r.tags[token] in ("JJS", "RBS", "JJR")


def _is_definite(r: Reading, noun: int) -> bool:
    determiners = {r.words[t] for t in r.children(noun, "det")}
    is_marked = bool(determiners & {"the", *lexicon.DEMONSTRATIVE} or r.children(noun, "poss"))
    return is_marked or r.tags[noun] in ("NNP", "NNPS", "PRP")


def is_presupposed(r: Reading, noun: int) -> bool:
    """There is such a thing, though its clause may be denied or doubted."""
    return _is_definite(r, noun) or not clauses.stance(r, clauses.clause_of(r, noun)).is_doubted


def _is_generic(r: Reading, noun: int) -> bool:
    """`Fish` in two clauses need not be the same fish."""
    return r.tags[noun] in ("NN", "NNS") and not r.children(noun, "det", "poss", "nummod")


def _is_perfect(r: Reading, verb: int) -> bool:
    return any(r.words[aux] in ("has", "have") for aux in r.children(verb, "aux"))


def _is_a_date(r: Reading, phrase: int) -> bool:
    """Such as cannot follow `has won`."""
    is_a_time = clauses.question(r, phrase) == "when"
    return is_a_time and r.words[phrase] not in ("over", "during", "from", "within")


def _is_general(word: str) -> bool:
    return word in lexicon.ORGANISATION | lexicon.POLITY or has_sort(word, "anyone")
