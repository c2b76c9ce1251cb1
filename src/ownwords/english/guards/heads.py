"""A word needs the word that it depends on, unless it can take that word's place."""

from collections.abc import Iterator
from typing import NamedTuple

from ownwords.constraints.guards.reading import needs, once_a_sentence
from ownwords.decode.problem import Clause
from ownwords.english import lexicon, promotion
from ownwords.english.guards.registry import register_rule
from ownwords.english.reading import ARGUMENTS, AUXILIARIES, SUBJECTS, Reading
from ownwords.text.tokens import Kind


class _Words(NamedTuple):
    """The words that have a head, by how they could do without it."""

    joiners: list[int]
    free_clauses: list[int]
    second_verbs: list[int]
    conjuncts: list[int]
    speakers: list[int]
    stand_ins: list[int]
    dependents: list[int]


@register_rule("truth", "[The sister of] the mayor left.", fallback=True)
def dependent(r: Reading) -> Iterator[Clause]:
    """It needs its head, or a plausible rival."""
    for token in _words(r).dependents:
        head = r.heads[token]
        sharing = [v for v in r.children(head, "conj") if token in promotion.shared_words(r, v)]
        rivals = r.parse.rival_heads.get(token, [])
        if r.labels[token] in ARGUMENTS:  # it must not climb into a role of a word higher up
            rivals = [rival for rival in rivals if rival not in r.parse.ancestors(head)]
        yield needs(token, head, *sharing, *rivals)


@register_rule("truth", "[The sister of] the mayor was arrested.")
def promoted_noun(r: Reading) -> Iterator[Clause]:
    """A noun does not take the place of the one that it describes."""
    for token, preposition in r.arcs("pobj"):
        noun = r.heads[preposition]
        word, is_subject = r.words[noun], r.labels[noun] in SUBJECTS
        is_a_share = word in lexicon.QUANTIFIER or word in lexicon.SCARCITY or r.is_number(noun)
        if noun > token or not r.heads[noun]:
            continue
        if (word in lexicon.RELATIONAL and r.is_noun(noun)) or (is_a_share and is_subject):
            yield needs(token, noun)
        elif (
            is_subject
            and r.is_noun(noun)
            and not (word in lexicon.TRANSPARENT or word in lexicon.AMOUNT)
        ):
            yield (-token, -r.heads[noun], noun)


@register_rule("truth", "[The authors hypothesized that] the method is safe.")
def promoted_clause(r: Reading) -> Iterator[Clause]:
    """What follows a verb that we do not know may be a wish, a guess or a lie."""
    for clause, verb in r.arcs("ccomp"):
        is_known = r.words[verb] in lexicon.FRAME or r.words[verb] in lexicon.COPULA
        follows = (
            verb < clause and Kind.PAUSE not in r.kinds[verb : min(r.subtree(clause), default=0)]
        )
        if follows and (verb in r.qualified or not (is_known or promotion.vouches(r, verb))):
            yield needs(clause, verb)


@register_rule("truth", "The soldiers [were told to] leave the village.")
def promoted_infinitive(r: Reading) -> Iterator[Clause]:
    for verb, head in r.arcs("xcomp"):
        if head < verb and (head in r.qualified or r.words[head] not in lexicon.IMPLICATIVE):
            yield needs(verb, head)
    for clause, noun in r.arcs("acl"):  # suggestions that he will leave
        if r.children(clause, "mark") and r.words[noun] not in lexicon.FACT:
            yield needs(clause, noun)


@register_rule("truth", "No one was hurt [when a bus] carrying 40 children [hit a wall].")
def reduced_relative(r: Reading) -> Iterator[Clause]:
    """Whatever the parse says, a participle straight after a noun must not pass to another word."""
    for token in r.tokens:
        is_bare = r.tags[token] in ("VBG", "VBN") and not r.children(token, *AUXILIARIES, *SUBJECTS)
        if is_bare and r.is_noun(token - 1) and r.labels[token] in ("acl", "advcl", "amod", "prep"):
            owners = [t for t in r.parse.ancestors(token - 1)[:3] if t < token and r.is_noun(t)]
            if r.labels[token] == "acl" or r.labels[token - 1] in SUBJECTS:
                yield needs(token, *owners)


@register_rule("grammar", "She bought [apples] and [pears].", fallback=True)
def stranded_joiner(r: Reading) -> Iterator[Clause]:
    for token in _words(r).joiners:
        yield needs(token, *r.conjuncts(r.heads[token]))


@register_rule(
    "grammar", "[Although] it rained[, police said that] the match went ahead.", fallback=True
)
def freed_clauses(r: Reading) -> Iterator[Clause]:
    """Freed from its head, a clause must not run on into another that was freed too."""
    for token in _words(r).free_clauses:
        head = r.heads[token]
        others = r.children(head, "conj", "ccomp", "advcl") if r.labels[token] != "conj" else []
        yield from ((-token, -other, head) for other in others if other != token)


@register_rule("grammar", "[We left] because it rained.")
def mark_of_a_freed_clause(r: Reading) -> Iterator[Clause]:
    for token in _words(r).free_clauses:
        for mark in r.children(token, "mark"):
            yield needs(mark, r.heads[token])
            if r.labels[token] == "advcl":
                yield (-token, -r.heads[token], mark)


@register_rule("grammar", "[He came and] left.", fallback=True)
def shared_subject(r: Reading) -> Iterator[Clause]:
    for token in _words(r).second_verbs:
        yield from (needs(token, word) for word in promotion.shared_words(r, token))


@register_rule("truth", "They seized [fake bills and] coins.", fallback=True)
def conjunct(r: Reading) -> Iterator[Clause]:
    """It needs the first of its list, or the nearest verb whose subject or auxiliary it shares."""
    for token in _words(r).conjuncts:
        first = r.heads[token]
        while (
            r.labels[first] == "conj"
            and r.heads[first]
            and not r.children(first, *SUBJECTS, *AUXILIARIES)
        ):
            first = r.heads[first]
        yield needs(token, first)


@register_rule("grammar", "Ann Lee said [she] will resign.")
def speaker_for_pronoun(r: Reading) -> Iterator[Clause]:
    for token in _words(r).speakers:
        verb, pronoun = r.heads[token], promotion.replaced_pronoun(r, token)
        clause = r.heads[pronoun]
        yield needs(token, verb, clause)
        yield (-verb, -clause, pronoun)
        yield from ((-token, -word, verb) for word in r.parse.children[clause] if word <= pronoun)


@register_rule("grammar", "The storm closed dozens [of] schools.", fallback=True)
def noun_for_noun(r: Reading) -> Iterator[Clause]:
    for token in _words(r).stand_ins:
        noun = promotion.replaced_noun(r, token)
        yield needs(token, r.heads[noun])
        yield (-token, -noun, r.heads[token])


@once_a_sentence
def _words(r: Reading) -> _Words:
    found = _Words([], [], [], [], [], [], [])
    for token in r.tokens:
        if not r.heads[token] or r.sentence.is_mark[r.heads[token]]:
            continue
        if r.labels[token] == "cc":
            found.joiners.append(token)
        elif r.labels[token] not in promotion.LABELS:
            found.dependents.append(token)
        elif promotion.stands_alone(r, token):
            found.free_clauses.append(token)
        elif promotion.shared_words(r, token):
            found.second_verbs.append(token)
        elif promotion.replaced_noun(r, token):
            found.stand_ins.append(token)
        elif r.labels[token] == "conj":
            found.conjuncts.append(token)
        elif promotion.replaced_pronoun(r, token):
            found.speakers.append(token)
        else:
            found.dependents.append(token)
    return found
