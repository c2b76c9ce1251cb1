"""The rules for dialogue. Many go by the words, because the parser often misses them there."""

from collections.abc import Callable, Iterator
from functools import wraps
from itertools import takewhile

from ownwords.constraints.guards.reading import needs, together
from ownwords.constraints.guards.rules import Rule, RuleKind, Rules
from ownwords.decode.problem import Clause
from ownwords.english import lexicon
from ownwords.english.reading import SUBJECTS, Reading

DIALOGUE = Rules()
_ASKING = lexicon.COPULA | lexicon.QUESTION_AUXILIARY
_ArcTest = Callable[[Reading, int, int], object]


def is_vital(r: Reading) -> bool:
    """What is said next depends on a question, an answer or a denial."""
    return any(word in lexicon.NEGATION or "?" in word or word == "yes" for word in r.words)


def _arcs(r: Reading, *labels: str) -> list[tuple[int, int]]:
    return [(token, head) for token, head in r.arcs(*labels) if not r.sentence.is_mark[head]]


def _head_needs(labels: str, kind: RuleKind, example: str) -> Callable[[_ArcTest], Rule]:
    """A rule by which a head needs each dependent that has one of `labels` and passes a test."""

    def register(test: _ArcTest) -> Rule:
        @wraps(test)
        def pattern(r: Reading) -> list[Clause]:
            return [needs(head, t) for t, head in _arcs(r, *labels.split()) if test(r, t, head)]

        return DIALOGUE.register(kind, example)(pattern)

    return register


def _with(r: Reading, head: int, label: str, *words: str) -> bool:
    return any(r.words[token] in words for token in r.children(head, label))


@_head_needs("det", "grammar", "We sent it to [the] client.")
def article(r: Reading, token: int, head: int) -> object:
    """The shortest word is the one that a cue is most tempted to lose."""
    return r.words[token] in lexicon.ARTICLE and r.tags[head] == "NN"


@_head_needs("amod relcl", "truth", "She lost everything [that she owned].")
def limit_of_a_sweeping_word(r: Reading, token: int, head: int) -> object:
    return r.words[head] in lexicon.SWEEPING and token > head


@_head_needs("amod", "truth", "It was the [best] day.")
def singling_adjective(r: Reading, token: int, head: int) -> object:
    word, is_definite = r.words[token], _with(r, head, "det", "the") or r.labels[head] == "attr"
    singles_out = r.tags[token] == "JJS" or word in lexicon.SINGLING_OUT | lexicon.RANKING
    return word == "only" or (singles_out and is_definite)


@_head_needs("auxpass prt", "grammar", "It came and [was] sent back.")
def part_of_a_verb(r: Reading, token: int, head: int) -> object:
    return r.labels[token] == "prt" or r.labels[head] in ("ROOT", "conj")


@_head_needs("advmod", "truth", "I would [rather] stay.")
def pointed_adverb(r: Reading, token: int, head: int) -> object:
    word = r.words[token]
    return word in ("too", "rather", "left") or (word, r.words[head]) == ("right", "turn")


@_head_needs("poss", "truth", "I haven't got [my] glasses.")
def owner_in_a_denial(r: Reading, token: int, head: int) -> object:
    return r.labels[head] == "dobj" and r.children(r.heads[head], "neg")


@_head_needs("prep", "truth", "I don't sleep [on trains].")
def limit_of_a_denial(r: Reading, token: int, head: int) -> object:
    is_next = token == head + 1 and r.children(head, "neg")
    is_denied = is_next or _with(r, head, "nsubj", "nothing", "nobody")
    return token > head and r.is_verb(head) and is_denied


@_head_needs("relcl", "truth", "He is the only man [who knows].")
def defining_clause(r: Reading, token: int, head: int) -> object:
    """the only man who; the kind who; the last time I saw him."""
    word, is_only = r.words[head], _with(r, head, "amod", "only")
    is_a_time = (word, r.labels[head]) == ("time", "npadvmod")
    return word == "all" or word in lexicon.KIND or is_a_time or is_only


@_head_needs("prep", "grammar", "I made a cup [of tea].")
def portion(r: Reading, token: int, head: int) -> object:
    is_a_portion = r.words[head] in lexicon.PORTION and not r.is_verb(head)
    return is_a_portion and token > head and r.words[token] == "of"


@DIALOGUE.register("grammar", "It costs $4, [which is] more than we have.")
def head_with_no_rival(r: Reading) -> Iterator[Clause]:
    for token, head in _arcs(r, "det", "acomp", "attr"):
        if r.labels[token] == "det" or r.labels[head] == "relcl":
            yield needs(token, head)


@DIALOGUE.register("grammar", "Pass them [as] two lists.")
def preposition_between(r: Reading) -> Iterator[Clause]:
    for noun, preposition in _arcs(r, "pobj"):
        head = r.heads[preposition]
        if head and r.words[head] not in ("all", "both", "half"):
            yield (-head, -noun, preposition)


@DIALOGUE.register("truth", "[My brother and] I own it.")
def joint_subject(r: Reading) -> Iterator[Clause]:
    for token, head in _arcs(r, "conj"):
        if r.labels[head] in SUBJECTS and "PRP" in (r.tags[token], r.tags[head]):
            yield from together([head, token])


@DIALOGUE.register("truth", "[He said] I lied.")
def hearsay(r: Reading) -> Iterator[Clause]:
    for clause, verb in _arcs(r, "ccomp"):
        is_of_us = any(r.words[t] in ("i", "you") for t in r.children(clause, *SUBJECTS))
        is_from_others = _with(r, verb, "nsubj", "he", "she", "they", "you")
        if r.words[verb] in lexicon.ATTRIBUTION and (is_of_us or is_from_others):
            yield needs(clause, verb)


@DIALOGUE.register("grammar", "Ask [Mr.] Jones.")
def title(r: Reading) -> Iterator[Clause]:
    for (token,) in r.find(lexicon.TITLE):
        if r.tags[token + 1] == "NNP":
            yield from together([token, token + 1])


@DIALOGUE.register("truth", "I eat anything [but fish].")
def anything_but(r: Reading) -> Iterator[Clause]:
    for (token,) in r.find(lexicon.SWEEPING):
        if r.words[token + 1] in ("but", "except"):
            yield from together(range(token, min(token + 3, r.end)))


@DIALOGUE.register("truth", "[It looks as if] he left.")
def as_if(r: Reading) -> Iterator[Clause]:
    for token in r.spelled("as"):
        if r.words[token + 1] in ("if", "though"):
            yield from (needs(each, token) for each in r.scope(token))
            yield from together([token - 1, token]) if r.is_verb(token - 1) else ()


@DIALOGUE.register("grammar", "He was [so] drunk that he fell.")
def so_that(r: Reading) -> Iterator[Clause]:
    for token in r.spelled("so"):
        if r.words[token + 2 : token + 3] == ["that"] and r.tags[token + 1] in ("JJ", "RB"):
            yield from (needs(each, token) for each in r.scope(token + 1))


@DIALOGUE.register("grammar", "Keep your hands [where I can see them].")
def keep_where(r: Reading) -> Iterator[Clause]:
    for token in r.spelled("keep", "put", "stay"):
        yield from (needs(token, t) for t in r.scope(token)[:3] if r.words[t] == "where")


@DIALOGUE.register("truth", "I ask as a friend[, not] as your boss.")
def contrast(r: Reading) -> Iterator[Clause]:
    for token in r.spelled("not"):
        if r.words[token - 1] == "," and r.tags[token + 1] in ("IN", "DT"):
            yield from together([token - 1, token, token + 1])
            yield needs(token, token - 2)


@DIALOGUE.register("truth", "She likes it[, doesn't she]?")
def late_question(r: Reading) -> Iterator[Clause]:
    """The words that ask must stay. Without them the mark would question a statement."""
    if r.words[r.end - 1] != "?" or r.tags[1].startswith(("W", "MD")) or r.words[1] in _ASKING:
        return
    for comma in (t for t in range(2, r.end - 2) if r.words[t] == ","):
        clause = list(takewhile(lambda t: not r.sentence.is_mark[t], range(comma + 1, r.end)))
        words = [r.words[token] for token in clause if r.words[token] not in lexicon.NEGATION]
        asks = bool(words) and (words[0] in _ASKING or r.tags[clause[0]] == "MD")
        is_tag = asks and len(words) == 2 and words[1] in lexicon.SUBJECT_PRONOUN
        if is_tag or (" ".join(words) in lexicon.QUESTION_TAG and clause[-1] == r.end - 2):
            root = r.heads.index(0, 1)
            yield from ((token,) for token in (comma, *clause, root, *r.children(root, "ccomp")))
        elif asks or (r.tags[comma + 1].startswith("W") and r.words[comma + 2] in _ASKING):
            yield (clause[0],)


@DIALOGUE.register("grammar", "Will you go through [with this]?")
def phrasal_preposition(r: Reading) -> Iterator[Clause]:
    for token, verb in _arcs(r, "prep"):
        follows_a_particle = r.tags[token - 1] == "RP" and r.heads[token - 1] == verb
        if follows_a_particle and r.words[token] == "with":
            yield needs(token - 1, token)
