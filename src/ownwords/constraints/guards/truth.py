"""Rules that keep what is denied, doubted or conditional from coming out as a fact.

Each works twice: over the parse, and over the words alone in case the parse is wrong.
"""

from collections.abc import Iterator

from ownwords.constraints.guards import lexicon
from ownwords.constraints.guards.reading import AUXILIARIES, SUBJECTS, Reading, needs, together
from ownwords.decode.problem import Clause
from ownwords.text.tokens import Kind


def negation(r: Reading) -> Iterator[Clause]:
    for place in r.negations:
        word, after = place[0], place[-1] + 1
        yield from _governs_its_clause(r, place)
        if r.words[word - 1] in lexicon.COPULAS or r.tags[word - 1] == "MD":
            yield needs(word - 1, word)
        if r.words[after] in lexicon.NEGATED_DEGREES:
            yield needs(word, after)
        # not ... until Friday; not ... enough
        clause = r.up_to_clause(word)
        for token in r.scope(place[-1]):
            is_degree = r.words[token] in lexicon.NEGATED_DEGREES and r.heads[token] in clause
            is_own = r.words[token] != "because" or r.heads[r.heads[token]] in clause
            if is_degree or (r.words[token] in lexicon.NEGATED_LIMITS and is_own):
                yield needs(word, token)
            elif r.words[token] == "very" and r.heads[token] > token:  # no very wise plan
                yield (-word, -r.heads[token], token)
            elif (r.labels[token], r.labels[r.heads[token]]) == ("amod", "attr"):  # not a good idea
                yield needs(r.heads[token], token)
        yield from _limits_of_a_ban(r, word)
        if r.words[word] in ("no", "nothing", "none") and "but" in r.words[after : after + 3]:
            yield needs(word, r.words.index("but", after))  # no choice but to
    for place in r.find(lexicon.NEGATIVE_PREPOSITIONS):
        yield from together(place)
        yield from (needs(token, place[0]) for token in _phrase_after(r, place[-1]))


def _limits_of_a_ban(r: Reading, negation: int) -> Iterator[Clause]:
    """It must not be taken with alcohol, or by women who are pregnant."""
    verb = r.heads[negation]
    auxiliaries = {r.words[aux] for aux in r.children(verb, "aux")}
    is_an_order = r.tags[verb] == "VB" and negation <= 3 and not r.children(verb, *SUBJECTS)
    if r.labels[negation] != "neg" or not (is_an_order or auxiliaries & {"should", "must"}):
        return
    for phrase in r.children(verb, "prep", "agent", "dative"):
        if phrase > verb and Kind.PAUSE not in r.kinds[verb:phrase]:
            yield needs(verb, phrase)
            clauses = (t for t in r.subtree(phrase) if r.labels[t] in ("relcl", "acl"))
            yield from (needs(r.heads[clause], clause) for clause in clauses)


def hedges(r: Reading) -> Iterator[Clause]:
    for place in r.find(lexicon.HEDGES):
        if r.is_number(place[-1] + 1):  # almost 40: the rule for numbers has it
            continue
        is_of_a_modifier = r.labels[r.heads[place[0]]] in ("amod", "advmod", "det", "quantmod")
        if is_of_a_modifier and len(place) == 1:  # a potentially fatal dose
            yield from (
                needs(token, place[0])
                for token in (r.heads[place[0]], place[0] + 1)
                if token < r.end
            )
        elif r.kinds[place[0] - 1] == Kind.PAUSE and r.tags[place[-1] + 1] == "IN":
            # It sank, perhaps in a storm.
            yield from together(place)
            yield from (needs(token, place[0]) for token in r.scope(place[-1]))
        else:
            yield from _governs_its_clause(r, place)
    for (modal,) in r.find(lexicon.MODALS):
        is_noun = r.is_noun(modal) and (
            r.sentence.words[modal].istitle() or r.tags[modal - 1] in ("DT", "JJ", "IN", "PRP$")
        )
        if not is_noun:  # in May, his will
            yield from (needs(token, modal) for token in _until_next_clause(r, modal))
            after = modal + (r.words[modal + 1] in lexicon.NEGATIONS)
            if verbs := [token for token in r.scope(after) if r.tags[token] == "VB"]:
                yield needs(modal, *verbs)


def non_assertion(r: Reading) -> Iterator[Clause]:
    """denied that, failed to; former, fake."""
    for (word,) in r.find(lexicon.NON_ASSERTING):
        scope = r.scope(word) if r.kinds[word + 1] != Kind.PAUSE else []
        takes_a_clause = r.words[word + 1] in ("that", "to", "of")
        if (r.is_verb(word) and r.labels[word] != "amod") or takes_a_clause:
            yield from (needs(token, word) for token in _until_next_clause(r, word) if scope)
        if (
            r.is_verb(word)
            and r.children(word, *SUBJECTS)
            and not scope
            and not r.children(word, *AUXILIARIES)
        ):
            yield from _tag_governs(r, word)  # He took it, police claim.
    for (word,) in r.find(lexicon.NON_ASSERTING_ADJECTIVES):
        if r.labels[word] not in ("amod", "compound", "nmod", "advmod", "dep") and (
            r.is_verb(word) or not r.is_noun(word + 1) or r.tags[word] == "IN"
        ):
            continue
        phrase = _phrase_after(r, word)
        # Former president Ann Lee is still Ann Lee, but no longer president.
        described = [t for t in phrase if r.name_type(t) != "PERSON"] or phrase
        if r.heads[word] > word and r.name_type(r.heads[word]) != "PERSON":
            described = [*described, r.heads[word]]
        yield from (needs(token, word) for token in described)
        if described:
            yield needs(word, described[-1])


def conditions(r: Reading) -> Iterator[Clause]:
    for place in r.conditions:
        word = place[0]
        yield from together(place)
        yield from (needs(token, word) for token in _until_next_clause(r, place[-1]))
        # The condition is the clause or phrase that the word introduces.
        top = next((t for t in place if r.heads[t] not in place), word)
        if r.labels[top] in ("mark", "advmod", *AUXILIARIES) and r.heads[top] > top:
            top = r.heads[top]
        if r.labels[top] not in ("pcomp", "acl", "relcl") and not r.is_noun(r.heads[top]):
            yield from (needs(ancestor, word) for ancestor in r.up_to_clause(top))
        elif r.words[word] != "whether":
            yield needs(r.heads[top], word)
        if r.words[word] == "only":
            yield from (needs(token, word) for token in r.parse.ancestors(place[-1]))
        yield from (needs(word, part) for part in r.children(top, "conj", "prep", "pobj", "advcl"))
        opens = r.kinds[word - 1] in (Kind.EDGE, Kind.OPEN)
        binds_all = r.labels[top] != "ccomp" and r.in_main_clause(r.heads[top])
        if opens or (r.words[word] in ("if", "unless") and binds_all):
            statement = r.statement(word)
            for token in r.tokens:
                is_main = not r.heads[token] or (
                    r.labels[token] in ("conj", "ccomp") and r.is_verb(token)
                )
                if is_main and token in statement and r.words[token] not in lexicon.ATTRIBUTIONS:
                    yield needs(token, word)


def attribution(r: Reading) -> Iterator[Clause]:
    """Who said it stays with what was said. Applied only on request."""
    for (verb,) in r.find(lexicon.ATTRIBUTIONS):
        if not r.is_verb(verb) or r.labels[verb] in ("amod", "acl"):
            continue
        for source in r.children(verb, *SUBJECTS):
            yield needs(verb, source)
        said = [t for clause in r.children(verb, "ccomp") for t in r.subtree(clause)]
        yield from (needs(token, verb) for token in {*said, *_until_next_clause(r, verb)})
        if r.labels[verb] == "parataxis" or (r.labels[verb] == "ROOT" and not r.scope(verb)):
            yield from _tag_governs(r, verb)
    for place in r.find(frozenset(["according to"])):
        yield from together(place)
        yield from (needs(place[0], source) for source in r.children(place[1], "pobj"))
        yield from _tag_governs(r, place[0])


def _governs_its_clause(r: Reading, place: range) -> Iterator[Clause]:
    word = place[0]
    yield from together(place)
    governed = {*r.up_to_clause(word), *_until_next_clause(r, place[-1])}
    yield from (needs(token, word) for token in governed if token not in place)


def _tag_governs(r: Reading, tag: int) -> Iterator[Clause]:
    """Nothing in the statement round a tag stays without it."""
    statement = r.statement(tag)
    yield from (needs(token, tag) for token in r.tokens if token in statement and token != tag)


def _until_next_clause(r: Reading, trigger: int) -> list[int]:
    """A trigger's scope, ending early where the parse is sure that it has left its clause."""
    scope = r.scope(trigger)
    chain = [trigger, *r.up_to_clause(trigger)]
    if r.labels[chain[-1]] in ("relcl", "acl", "csubj") or r.labels[trigger] in ("relcl", "acl"):
        # The man who did not come was late: `was late` owes nothing to `not`.
        top = trigger if r.labels[trigger] in ("relcl", "acl") else chain[-1]
        inside = set(r.subtree(top))
        return [token for k, token in enumerate(scope) if token in inside or k == 0]
    return scope


def _phrase_after(r: Reading, word: int) -> list[int]:
    """The rest of the noun phrase that a word stands in, going by tags."""
    phrase: list[int] = []
    for token in range(word + 1, r.end):
        if r.sentence.is_mark[token] and r.kinds[token] != Kind.PAUSE:
            continue
        ended = phrase and r.is_noun(phrase[-1]) and not r.is_noun(token)
        is_part = r.tags[token].startswith(("NN", "JJ", "CD", "DT", "VBG", "VBN", "PRP"))
        if (phrase and (ended or not is_part)) or r.kinds[token] == Kind.PAUSE:
            break
        phrase.append(token)
    return phrase
