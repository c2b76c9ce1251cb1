"""When a word may outlive its head, because the sentence asserts it all the same."""

from ownwords.english import lexicon
from ownwords.english.reading import ARGUMENTS, AUXILIARIES, SUBJECTS, Reading

# No word with another label can.
LABELS = frozenset(["advcl", "appos", "ccomp", "conj", "nsubj", "parataxis", "pobj"])


def stands_alone(r: Reading, clause: int) -> bool:
    """Is this a full clause that is asserted, whatever becomes of its head?"""
    head, label = r.heads[clause], r.labels[clause]
    if not head:
        return True
    if not r.children(clause, *SUBJECTS) or not r.is_tensed(clause) or r.is_question:
        return False
    if is_run_on(r, clause):
        free = True
    elif label == "conj":
        free = _is_plainly_joined(r, clause)
    elif label == "advcl":
        marks = {r.words[mark] for mark in r.children(clause, "mark")}
        free = (
            bool(marks)
            and marks <= lexicon.FACTIVE_MARK
            and not any(
                r.words[m - 1 : m + 1] == ["as", "though"] for m in r.children(clause, "mark")
            )
            and _is_plain(r, head)
            and not r.has_modal(head)
        )
    else:
        asks = any(
            r.tags[c].startswith("W") or r.words[c] in ("if", "whether")
            for c in r.parse.children[clause]
        )
        free = label == "ccomp" and not asks and vouches(r, head)
    return free and stands_alone(r, _speaking_clause(r, head))


def _speaking_clause(r: Reading, verb: int) -> int:
    """The clause whose truth vouches for a verb: he left, *saying*; is proud to *announce*."""
    head = r.heads[verb]
    if r.labels[verb] == "xcomp" and r.words[head] in lexicon.GLAD:
        head = r.heads[head]
    elif not (r.labels[verb] == "advcl" and r.tags[verb] == "VBG" and not r.children(verb, "mark")):
        return verb
    return verb if head in r.qualified or r.has_modal(head) else head


def is_run_on(r: Reading, clause: int) -> bool:
    """Two statements side by side, of which the parser makes one depend on the other."""
    head = r.heads[clause]
    between = r.words[min(clause, head) : max(clause, head)]
    if r.labels[clause] not in ("ccomp", "parataxis") or r.words[head] in lexicon.NON_ASSERTING:
        return False
    return ";" in between and r.words[head] not in lexicon.ATTRIBUTION


def shared_words(r: Reading, verb: int) -> list[int]:
    """What a second verb needs of the first, to do without it: He came and left; He left."""
    first = r.heads[verb]
    if r.labels[verb] != "conj" or not r.is_verb(verb) or r.tags[verb] != r.tags[first]:
        return []
    subjects, auxiliaries = r.children(first, "nsubj", "nsubjpass"), r.children(first, *AUXILIARIES)
    if not subjects or r.children(verb, *SUBJECTS, *AUXILIARIES) or r.children(first, "auxpass"):
        return []
    plain = (
        _is_plainly_joined(r, verb) and first not in r.qualified and not r.children(first, "xcomp")
    )
    return subjects + auxiliaries if plain and stands_alone(r, first) else []


def replaced_noun(r: Reading, token: int) -> int:
    """The noun that this one can stand for, or 0: the mayor, Ann Lee; dozens of schools."""
    head, label = r.heads[token], r.labels[token]
    if label == "appos" and r.tags[token] == "NNP":
        is_description = r.tags[head] == "NN" or (
            r.tags[head] == "NNP" and not r.name_type(head) and r.name_type(token) == "PERSON"
        )
        noun = head if is_description else 0
    elif label == "pobj" and r.words[head] == "of":
        noun = r.heads[head] if r.words[r.heads[head]] in lexicon.AMOUNT else 0
    elif label == "conj" and r.is_noun(token) and r.labels[head] in ("dobj", "pobj"):
        # Whatever describes the first of two things may describe the second: fake bills and coins.
        bare = all(r.words[t] in lexicon.ARTICLE for t in r.parse.children[head] if t < head)
        joined = [r.words[cc] for cc in r.children(head, "cc")] == ["and"]
        noun = head if bare and joined and r.words[r.heads[head]] not in lexicon.NEEDS_TWO else 0
    else:
        return 0
    return noun if r.labels[noun] in ARGUMENTS and noun not in r.qualified else 0


def replaced_pronoun(r: Reading, speaker: int) -> int:
    """The pronoun that a speaker can stand for, or 0: Acme said it will close; Acme will close."""
    verb = r.heads[speaker]
    if r.labels[speaker] != "nsubj" or r.children(verb, "dobj") or r.children(speaker, "conj"):
        return 0
    pronouns = {"ORG": ("it",), "PERSON": ("he", "she")}.get(r.name_type(speaker), ())
    for clause in r.children(verb, "ccomp"):
        for pronoun in r.children(clause, "nsubj"):
            if r.words[pronoun] in pronouns and verb < pronoun and stands_alone(r, clause):
                rivals = any(r.name_type(t) == "PERSON" for t in range(speaker + 1, pronoun))
                impersonal = r.words[pronoun] == "it" and r.words[clause] in lexicon.IMPERSONAL
                return 0 if rivals or impersonal else pronoun
    return 0


def stand_ins(r: Reading, noun: int) -> list[int]:
    objects = [t for prep in r.children(noun, "prep") for t in r.children(prep, "pobj")]
    speakers = r.children(r.heads[r.heads[noun]], "nsubj") if r.tags[noun] == "PRP" else []
    return [
        *(t for t in r.children(noun, "appos", "conj") + objects if replaced_noun(r, t) == noun),
        *(t for t in speakers if replaced_pronoun(r, t) == noun),
    ]


def _is_plain(r: Reading, verb: int) -> bool:
    """Neither qualified, nor introducing a claim of which what follows may be a part."""
    introduces = r.children(verb, "ccomp", "xcomp") and not vouches(r, verb)
    return not introduces and verb not in r.qualified


def _is_plainly_joined(r: Reading, conjunct: int) -> bool:
    first = r.heads[conjunct]
    joiners = {r.words[cc] for cc in r.children(first, "cc")}
    if any(first in r.parse.ancestors(place[0]) for place in r.conditions):
        return False
    introduces = r.children(first, "ccomp") and not vouches(r, first)
    subjects = r.children(first, *SUBJECTS)
    is_an_order = (
        r.is_verb(first) and not subjects and r.labels[first] == "ROOT"
    )  # Move and I shoot.
    return joiners <= lexicon.PLAIN_JOINER and not (introduces or is_an_order)


def vouches(r: Reading, verb: int) -> bool:
    """Police said; the truth is. Not: nobody said; he would say; the senator said."""
    if is_a_frame(r, verb):
        return True
    subjects = r.children(verb, *SUBJECTS)
    if r.words[verb] in lexicon.COPULA:
        plain = any(r.words[subject] in lexicon.FACT for subject in subjects)
    else:
        plain = r.words[verb] in lexicon.ATTRIBUTION and not r.keep_attribution
        sources = subjects or r.children(_speaking_clause(r, verb), *SUBJECTS)
        plain = plain and (
            r.words[verb] in lexicon.EVIDENTIAL
            or any(
                is_impartial(r, source) or _tells_its_plans(r, source, verb) for source in sources
            )
        )
    can_reveal = r.words[verb] in lexicon.REVEALING and r.words[verb - 1] == "can"
    can_reveal |= r.words[r.heads[verb]] in lexicon.GLAD
    return (
        plain
        and not any(is_doubtful(r, subject) for subject in subjects)
        and not unknown_manner(r, verb)
        and verb not in r.qualified
        and (can_reveal or not r.has_modal(verb))
    )


def is_a_frame(r: Reading, verb: int) -> bool:
    """The writer's own way in: it is important to note; it should be noted; I want to add."""
    if r.keep_attribution or r.words[verb] not in lexicon.NOTING or not r.children(verb, "ccomp"):
        return False
    opening = range(max(verb - 6, 1), verb)
    speakers = [t for t in opening if r.labels[t] in SUBJECTS or r.words[t] == "it"]
    is_own = all(r.words[t] in ("it", "i", "we") for t in speakers)
    is_hearsay = r.words[verb] == "said" and r.words[verb - 1] != "be"  # it is said that
    is_plain = r.qualified.isdisjoint(r.parse.ancestors(verb))
    return is_own and is_plain and not is_hearsay and (speakers != [] or verb <= 2)


def opens_a_frame(r: Reading, word: int) -> bool:
    return any(is_a_frame(r, verb) for verb in range(word + 1, min(word + 5, r.end)))


def is_impartial(r: Reading, source: int) -> bool:
    return r.words[source] in lexicon.IMPARTIAL_SOURCE


def is_doubtful(r: Reading, source: int) -> bool:
    return r.words[source] in lexicon.NON_ASSERTING or unknown_modifiers(r, source) != []


def unknown_modifiers(r: Reading, source: int) -> list[int]:
    """Any of them may be what discredits a source: the retracted study."""
    if r.tags[source].startswith("NNP"):  # the words before a name are its title
        return [
            t
            for t in r.children(source, "amod")
            if r.tags[t] == "VBN" or r.words[t] in lexicon.PRIVATIVE
        ]
    aside = (t for t in range(source + 1, r.heads[source]) if r.labels[t] == "advcl")
    return [
        token
        for token in [*r.children(source, "amod", "compound", "nmod", "acl", "relcl"), *aside]
        if r.words[token] not in lexicon.NEUTRAL_MODIFIER
        and not (r.name_type(token) or r.tags[token].startswith("NNP"))
    ]


def unknown_manner(r: Reading, verb: int) -> list[int]:
    adverbs = (t for t in r.children(verb, "advmod") if abs(t - verb) == 1)
    return [
        t
        for t in adverbs
        if r.words[t].endswith("ly") and r.words[t] not in lexicon.NEUTRAL_MODIFIER
    ]


def _tells_its_plans(r: Reading, source: int, verb: int) -> bool:
    """Acme said it will close; Ann Lee said she would resign."""
    return any(
        r.words[subject] in ("it", "he", "she", "they")
        and source < subject
        and any(r.words[aux] in ("will", "would", "'ll") for aux in r.children(clause, "aux"))
        for clause in r.children(verb, "ccomp")
        for subject in r.children(clause, "nsubj")
    )
