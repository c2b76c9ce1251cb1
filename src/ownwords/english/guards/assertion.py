"""What a sentence only mentions or reports never comes out as its own claim."""

from collections.abc import Iterator

from ownwords.constraints.guards.reading import needs, together
from ownwords.decode.problem import Clause
from ownwords.english import lexicon, openings, promotion
from ownwords.english.guards.demands import governs_its_statement
from ownwords.english.guards.registry import ATTRIBUTION, register_rule
from ownwords.english.reading import SUBJECTS, Reading
from ownwords.english.tags import FINITE
from ownwords.text.tokens import Kind


@register_rule("truth", "[She denied that] he took the money.")
def non_assertion(r: Reading) -> Iterator[Clause]:
    for (word,) in r.find(lexicon.NON_ASSERTING):
        takes_a_clause = r.words[word + 1] in ("that", "to", "of")
        is_a_verb = r.is_verb(word) and r.labels[word] != "amod"
        is_a_way_in = r.words[word + 1] == "to" and promotion.opens_a_frame(r, word)
        if (is_a_verb or takes_a_clause) and r.kinds[word + 1] != Kind.PAUSE and not is_a_way_in:
            yield from (needs(token, word) for token in r.scope_in_clause(word))


@register_rule("grammar", "Keep [in mind that] the battery drains.")
def whole_way_in(r: Reading) -> Iterator[Clause]:
    if words := [t for t in r.way_in if r.words[t] not in (*openings.PADDING, *openings.ENDINGS)]:
        yield from together(words)
        yield from (needs(token, words[0]) for token in r.way_in if token not in words)


@register_rule("truth", "He took the money[, the family wrongly alleged in June].")
def reporting_tag(r: Reading) -> Iterator[Clause]:
    """A clause of saying with nothing to say after it is about the rest of the statement."""
    for (word,) in [*r.find(lexicon.NON_ASSERTING), *r.find(lexicon.ATTRIBUTION)]:
        if _is_a_tag(r, word) and not promotion.vouches(r, word):
            yield from governs_its_statement(r, word)
            yield from (needs(word, source) for source in r.children(word, *SUBJECTS))


@register_rule("truth", "The rebels[, the army said in a statement,] shelled the market.")
def inserted_tag(r: Reading) -> Iterator[Clause]:
    """Going by tags, since the parser takes the source for another name of the subject."""
    for (verb,) in [*r.find(lexicon.NON_ASSERTING), *r.find(lexicon.ATTRIBUTION)]:
        pauses = [t for t, kind in enumerate(r.kinds) if kind == Kind.PAUSE]
        start = max((t for t in pauses if t < verb), default=0)
        end = min((t for t in pauses if t > verb), default=0)
        if not (start and end and r.tags[verb] in FINITE and FINITE.intersection(r.tags[end:][:3])):
            continue
        before = range(start + 1, verb)
        sources = [t for t in before if r.is_noun(t) or r.tags[t] == "PRP"]
        opens_a_clause = any(r.tags[t].startswith(("W", "CC")) for t in before)
        is_alone = not FINITE.intersection([*r.tags[:verb], *r.tags[verb + 1 : end]])
        if sources and is_alone and not opens_a_clause:
            yield from together([start, sources[-1], verb, end])
            is_plain = r.words[verb] in lexicon.ATTRIBUTION and sources[-1] == verb - 1
            if not (is_plain and promotion.is_impartial(r, verb - 1) and not r.keep_attribution):
                yield from governs_its_statement(r, verb)


@register_rule("truth", "[The senator said] the agency ruined his career.")
def partial_source(r: Reading) -> Iterator[Clause]:
    for (verb,) in r.find(lexicon.ATTRIBUTION):
        if _tells_a_story(r, verb):
            continue
        clauses = r.children(verb, "ccomp")
        if (
            r.is_verb(verb)
            and (clauses or r.words[verb + 1] == "that")
            and not promotion.vouches(r, verb)
        ):
            said = [clause for first in clauses for clause in r.conjuncts(first)]
            yield from (needs(token, verb) for token in {*said, *r.scope_in_clause(verb)})
            yield from (needs(verb, source) for source in r.children(verb, *SUBJECTS))
    for place in r.find(frozenset(["according to"])):
        for source in r.children(place[1], "pobj"):
            if promotion.is_doubtful(r, source) or not promotion.is_impartial(r, source):
                yield from together([*place, source])
                heads = r.up_to_clause(place[0])
                hedges = [t for (t,) in r.find(lexicon.HEARSAY) if r.heads[t] in heads]
                yield from (needs(head, place[0], *hedges) for head in heads)


@register_rule("truth", "The [retracted] study showed that coffee cures gout.")
def doubtful_source(r: Reading) -> Iterator[Clause]:
    """Nor does a verb of saying lose an adverb that we do not know: she baselessly insisted."""
    for source, verb in r.arcs("nsubj"):
        marks = (t for clause in r.children(verb, "ccomp") for t in r.children(clause, "mark"))
        reports = any(r.words[mark] not in ("if", "whether") for mark in marks)
        speaks = r.words[verb] in lexicon.ATTRIBUTION or r.words[verb] in lexicon.NON_ASSERTING
        if r.words[verb] in lexicon.COPULA:
            continue
        if reports or (speaks and (r.children(verb, "ccomp") or _is_a_tag(r, verb))):
            doubts = promotion.unknown_modifiers(r, source) + promotion.unknown_manner(r, verb)
            yield from (needs(verb, token) for doubt in doubts for token in r.content(doubt))
    for place in r.find(frozenset(["according to"])):
        for source in r.children(place[1], "pobj"):
            yield from (needs(source, token) for token in promotion.unknown_modifiers(r, source))


@register_rule("truth", "They met [fake] doctors.")
def privative_adjective(r: Reading) -> Iterator[Clause]:
    for (word,) in r.find(lexicon.PRIVATIVE):
        if r.labels[word] not in ("amod", "compound", "nmod", "advmod", "dep") and (
            r.is_verb(word) or not r.is_noun(word + 1) or r.tags[word] == "IN"
        ):
            continue
        phrase = r.phrase_after(word)
        if _is_real_all_the_same(r, word, phrase):
            continue
        # Former president Ann Lee is still Ann Lee, but no longer president.
        described = [t for t in phrase if r.name_type(t) != "PERSON"] or phrase
        if r.heads[word] > word and r.name_type(r.heads[word]) != "PERSON":
            described = [*described, r.heads[word]]
        yield from (needs(token, word) for token in described)
        if described:
            yield needs(word, described[-1])


@ATTRIBUTION.register("truth", "[Police said that] the bridge fell.")
def reported_speech(r: Reading) -> Iterator[Clause]:
    for (verb,) in r.find(lexicon.ATTRIBUTION):
        if not r.is_verb(verb) or r.labels[verb] in ("amod", "acl"):
            continue
        yield from (needs(verb, source) for source in r.children(verb, *SUBJECTS))
        said = [t for clause in r.children(verb, "ccomp") for t in r.subtree(clause)]
        yield from (needs(token, verb) for token in {*said, *r.scope_in_clause(verb)})
        if r.labels[verb] == "parataxis" or (r.labels[verb] == "ROOT" and not r.scope(verb)):
            yield from governs_its_statement(r, verb)


@ATTRIBUTION.register("truth", "[According to police,] the bridge fell.")
def according_to(r: Reading) -> Iterator[Clause]:
    for place in r.find(frozenset(["according to"])):
        yield from together(place)
        yield from (needs(place[0], source) for source in r.children(place[1], "pobj"))
        yield from governs_its_statement(r, place[0])


def _is_real_all_the_same(r: Reading, adjective: int, phrase: list[int]) -> bool:
    kinds = {"proposed": lexicon.CONTRIBUTION, "prospective": lexicon.INVESTIGATION}
    return bool(phrase) and r.words[phrase[-1]] in kinds.get(r.words[adjective], ())


def _is_a_tag(r: Reading, verb: int) -> bool:
    if r.words[verb - 1] in lexicon.HEDGE and r.kinds[verb + 1] == Kind.PAUSE:
        return True
    subjects = r.children(verb, "nsubj")
    if not (r.is_verb(verb) and subjects) or _tells_a_story(r, verb):
        return False
    own = [t for t in r.children(verb, "nsubj", "advmod", "mark") for t in r.subtree(t)]
    first = min(verb, *own)
    says_more = "that" in r.words[verb : verb + 2] or any(
        t > verb for t in r.children(verb, "ccomp", "xcomp")
    )
    if says_more or any(r.tags[t].startswith("W") or r.words[t] == "that" for t in own):
        return False
    is_set_off = r.kinds[first - 1] in (Kind.PAUSE, Kind.CLOSE) or r.words[first - 1] == "or"
    marks = {r.words[mark] for mark in r.children(verb, "mark")}
    interrupts = r.kinds[max(verb, *r.subtree(verb)) + 1] == Kind.PAUSE
    is_beside = interrupts or any(r.tags[t] in FINITE for t in range(1, first))
    has_object = r.children(verb, "dobj") and r.words[verb] not in lexicon.ATTRIBUTION
    return is_set_off and is_beside and marks <= {"as"} and not has_object


def _tells_a_story(r: Reading, verb: int) -> bool:
    """Quoted words are plainly someone's own, if they ask, order or exclaim."""
    is_quoted = r.kinds[verb - 1] == Kind.CLOSE or r.kinds[verb - 2] == Kind.CLOSE
    return is_quoted and (
        r.is_question
        or "!" in r.words
        or any(
            r.tags[t] == "VB" and not r.children(t, "aux", *SUBJECTS)
            for t in r.children(verb, "ccomp")
        )
    )
