"""Who does what in one clause, and how firmly its sentence asserts it."""

from typing import NamedTuple

from ownwords.constraints.guards.reading import once_a_sentence
from ownwords.english import lexicon, promotion
from ownwords.english.joins.senses import has_sort
from ownwords.english.lemmas import lemma
from ownwords.english.reading import AUXILIARIES, Reading

_RELATIVE = ("who", "which", "that", "whom")
_FUTURE = ("will", "'ll", "wo", "would", "shall")
TIMES, PLACES = ("DATE", "TIME"), ("GPE", "LOC", "FAC")
UNDER_WAY = "-ing"  # `is closing` may tell of the present or the future


class Stance(NamedTuple):
    denial: int  # the word that denies it, or 0
    is_doubted: bool  # denied, hedged, conditional or asked, here or in a clause above
    mood: str  # a modal, `will`, `to`, `UNDER_WAY` or nothing
    frames: tuple[int, ...]  # the verbs that report, plan or attempt it, and any `according`


def stance(r: Reading, verb: int) -> Stance:
    line = r.parse.ancestors(verb)
    frames = [r.heads[t] for t in line[:-1] if _is_framed(r, t)]
    deniers = [t for t in frames[:1] if has_sort(lemma(r.words[t], r.tags[t]), "denying")]
    denials = deniers + [word for t in [verb, *deniers] if (word := _negation(r, t))]
    # A relative clause or an aside is taken as true, whatever is said above it.
    own = next((k + 1 for k, t in enumerate(line) if r.labels[t] in ("relcl", "appos")), len(line))
    is_doubted = r.is_question or bool(r.conditions) or not _qualified(r).isdisjoint(line[:own])
    denial = denials[0] if len(denials) == 1 else 0
    sources = r.spelled("according")
    return Stance(denial, is_doubted or bool(denials), _mood(r, verb), (*frames, *sources))


@once_a_sentence
def _qualified(r: Reading) -> set[int]:
    """Heads of clauses that are denied or hedged. `Nearly 50` hedges only its figure."""
    hedges = [place for place in r.find(lexicon.HEDGE) if not r.is_number(place.stop)]
    return {head for place in [*r.negations, *hedges] for head in r.up_to_clause(place[0])}


def _is_framed(r: Reading, clause: int) -> bool:
    head = r.heads[clause]
    if r.labels[clause] in ("ccomp", "xcomp"):
        is_plain = r.words[head] in lexicon.IMPLICATIVE or _is_to_come(r, clause)
        return not (is_plain or promotion.is_run_on(r, clause))
    is_content = r.labels[clause] == "acl" and bool(r.children(clause, "mark", "aux"))
    governor = r.heads[head] if r.labels[clause] == "pcomp" else 0  # accused of stealing
    return is_content or r.words[governor] in lexicon.NON_ASSERTING


def _is_to_come(r: Reading, verb: int) -> bool:
    """It is to close; it is set to close."""
    leads = r.words[r.heads[verb]] in ("is", "are", "set", "due")
    return leads and r.labels[verb] == "xcomp" and r.words[verb - 1] in ("to", "be")


def _negation(r: Reading, verb: int) -> int:
    near = [*r.children(verb, "neg", "advmod"), *participants(r, verb).values()]
    near += [det for t in near for det in r.children(t, "det")]
    starts = {place[0] for place in r.negations if r.words[place[0]] in lexicon.NEGATION}
    return next((t for t in near if t in starts and r.words[t + 1] != "only"), 0)


def _mood(r: Reading, verb: int) -> str:
    while r.labels[verb] == "conj" and r.tags[verb] not in ("VBD", "VBZ", "VBP"):
        if r.children(verb, *AUXILIARIES):
            break
        verb = r.heads[verb]
    if _is_to_come(r, verb):
        return "will"
    for aux in r.children(verb, "aux"):
        if r.tags[aux] in ("MD", "TO"):
            return "will" if r.words[aux] in _FUTURE else r.words[aux]
    is_under_way = any(r.words[aux] in ("is", "are") for aux in r.children(verb, "aux"))
    return UNDER_WAY if is_under_way and r.tags[verb] == "VBG" else ""


def is_vouched(r: Reading, frame: int) -> bool:
    """May what it reports be said without it?"""
    if r.words[frame] == "according":
        source = speaker(r, frame)
        is_sound = promotion.is_impartial(r, source) and not promotion.is_doubtful(r, source)
        return is_sound and not r.keep_attribution
    return bool(r.children(frame, "ccomp")) and promotion.vouches(r, frame)


def is_speech(r: Reading, frame: int) -> bool:
    return r.words[frame] in lexicon.ATTRIBUTION or r.words[frame] == "according"


def speaker(r: Reading, frame: int) -> int:
    if r.words[frame] != "according":
        return subject(r, frame)
    return next(iter(r.children(frame + 1, "pobj")), 0)


def is_passive(r: Reading, verb: int) -> bool:
    if r.children(verb, "auxpass", "nsubjpass", "agent"):
        return True
    if r.tags[verb] != "VBN" or r.children(verb, "aux", "nsubj", "dobj"):
        return False
    return r.labels[verb] != "conj" or is_passive(r, r.heads[verb])


def subject(r: Reading, verb: int) -> int:
    """Its own, or the one that it shares or describes; or 0."""
    head, label = r.heads[verb], r.labels[verb]
    for own in r.children(verb, "nsubj", "nsubjpass"):
        return head if label == "relcl" and r.words[own] in _RELATIVE else own
    if label in ("acl", "relcl"):
        return head
    if label == "pcomp":
        head = r.heads[head]
    is_shared = label in ("conj", "xcomp", "advcl", "pcomp") and r.is_verb(head)
    return subject(r, head) if is_shared else 0


def participants(r: Reading, verb: int) -> dict[str, int]:
    """By role, whatever the voice."""
    own = subject(r, verb)
    if is_passive(r, verb):
        agents = [t for by in r.children(verb, "agent") for t in r.children(by, "pobj")]
        found = {"undergoer": own, "doer": next(iter(agents), 0)}
    else:
        objects = [t for t in r.children(verb, "dobj", "attr", "acomp") if r.tags[t][0] != "W"]
        found = {"doer": own, "undergoer": next(iter(objects), 0)}
        found["recipient"] = next((t for t in r.children(verb, "dative") if r.tags[t] != "IN"), 0)
    return {role: token for role, token in found.items() if token}


def question(r: Reading, phrase: int) -> str:
    """What a modifier answers: `when`, `where`, or else its preposition."""
    nouns = [phrase, *r.children(phrase, "pobj")]
    names = {r.name_type(t) for t in nouns}
    if not names.isdisjoint(TIMES) and r.words[phrase] not in ("for", "since", "until", "after"):
        return "when"
    if r.words[phrase] in ("in", "at", "near") and not names.isdisjoint(PLACES):
        return "where"
    return r.words[phrase] if r.labels[phrase] in ("prep", "agent") else ""


def circumstances(r: Reading, head: int) -> dict[str, list[int]]:
    """The nouns of a word's modifiers, by the question that they answer."""
    found: dict[str, list[int]] = {}
    # A parser may hang a verb's phrase from its object.
    below = [t for each in r.children(head, "dobj") for t in r.children(each, "prep")]
    below = [t for t in below if r.words[t] != "of"]
    for phrase in [*r.children(head, "prep", "npadvmod", "poss"), *below]:
        nouns = r.children(phrase, "pobj") if r.labels[phrase] == "prep" else [phrase]
        if asked := "of" if r.labels[phrase] == "poss" else question(r, phrase):
            found.setdefault(asked, []).extend(nouns)
    return {asked: nouns for asked, nouns in found.items() if nouns}


def setting(r: Reading, verb: int, asked: str) -> list[int]:
    """The nouns that say `when` or `where`. A parser may hang them from a noun after the verb."""
    phrases = [
        t
        for t in r.subtree(verb)
        if r.labels[t] in ("prep", "npadvmod", "advmod")
        and question(r, t) == asked
        and clause_of(r, r.heads[t]) == verb
        and (r.heads[t] == verb or (t > verb and r.words[t] in ("on", "in", "at", "near")))
    ]
    return [noun for t in phrases for noun in r.children(t, "pobj") or [t]]


def clause_of(r: Reading, token: int) -> int:
    """The nearest verb at or above a word; in a headline there may be none, which is 0."""
    line = r.parse.ancestors(token)
    return next((t for t in line if r.is_verb(t) and r.labels[t] not in ("amod", "prep")), 0)


def verbs(r: Reading) -> list[int]:
    """The head of each clause."""
    return [t for t in r.tokens if clause_of(r, t) == t and r.labels[t][:3] != "aux"]


def is_quoted(r: Reading, before: int, after: int) -> bool:
    """Are both tokens within one quotation, counting its marks?"""
    quotes = [(a, b) for a, b in r.sentence.pairs if r.words[a] not in "([{"]
    for mark in r.sentence.unpaired:
        quotes.append((mark, r.end) if r.words[mark] in ("“", "``") or mark == 1 else (0, mark))
    return any(opener <= before and after <= closer for opener, closer in quotes)
