"""What a subtitle needs beyond the guards. Those were written for news, and this is speech."""

from collections.abc import Iterator
from itertools import takewhile

from ownwords.constraints.guards.reading import needs, together
from ownwords.decode.problem import Clause
from ownwords.english import lexicon
from ownwords.english.reading import SUBJECTS, Reading

_TITLES = ("mr.", "mrs.", "ms.", "dr.", "mr", "mrs", "ms", "dr", "miss")
_GIVING = ("give", "gives", "gave", "giving", "hand", "handed", "lend", "lent", "owe", "owes")
_OTHER_SPEAKERS = ("he", "she", "they", "you")
_IDIOMS = frozenset(
    [
        *("ladies and gentlemen", "an eye on", "take care of", "get rid of", "in love with"),
        *("more and more", "right away", "of course", "all right", "at all", "best friend"),
        *("whether or not", "so much", "very much", "a little", "a few", "a bit", "a while"),
        *("twice as much", "twice as many", "long time", "one more", "as if", "as though"),
        *("to do with", "other side", "end up in", "ended up in"),
    ]
)
_ASKING = (*lexicon.COPULA, "do", "does", "did", "have", "has", "had")
_TAGS = (["right"], ["all", "right"], ["okay"], ["you", "know"], ["huh"])
_TAG_PRONOUNS = ("i", "you", "he", "she", "it", "we", "they", "there")
_MOVING = ("take", "takes", "took", "taking", "bring", "brought", "send", "sent", "drive", "drove")
_RECEIVER_UNDERSTOOD = ("take", "takes", "took", "cost", "costs", "pass", "tell", "told", "ask")
_STAYING = ("live", "lives", "lived", "living", "stay", "stayed", "staying")
_SWEEPING = tuple(
    start + end for start in ("any", "every", "no") for end in ("thing", "one", "body", "where")
)
_KINDS = ("kind", "sort", "type")
_PORTIONS = ("cup", "glass", "bottle", "bowl", "slice", "bag", "box", "pack", "bunch", "bit")


def dialogue_clauses(r: Reading) -> Iterator[Clause]:
    yield from _questions(r)
    yield from _pairs(r)
    for place in r.find(_IDIOMS):
        yield from together(place)
    for token in r.tokens:
        word, head, label = r.words[token], r.heads[token], r.labels[token]
        if word in _TITLES and r.tags[token + 1] == "NNP":  # Mr. Jones
            yield from together([token, token + 1])
        if word == "as" and r.words[token + 2 : token + 3] == ["as"]:  # as soon as
            yield from together(range(token, token + 3))
        if not head or r.sentence.is_mark[head]:
            continue
        if (
            label == "conj"
            and r.labels[head] in SUBJECTS
            and "PRP" in (r.tags[token], r.tags[head])
        ):
            yield from together([head, token])  # my brother and I
        if _is_the_point(r, token) or _completes(r, token):
            yield needs(head, token)
        if label == "det" or (label in ("acomp", "attr") and r.labels[head] == "relcl"):
            yield needs(token, head)  # with no rival: $4, which is more than we have
        if r.words[head] in _GIVING and (label == "dative" or (word, label) == ("to", "prep")):
            yield needs(head, token)
        if label == "relcl" and r.words[head] == "all":
            yield needs(head, token)  # all you could
        is_reported = label == "ccomp" and r.words[head] in lexicon.ATTRIBUTION
        if is_reported and any(r.words[t] in _OTHER_SPEAKERS for t in r.children(head, "nsubj")):
            yield needs(token, head)  # he said I lied
        elif is_reported and any(r.words[t] in ("i", "you") for t in r.children(token, *SUBJECTS)):
            yield needs(token, head)  # Mum said I'd fail


def _is_the_point(r: Reading, token: int) -> bool:
    """Without it, its head would say something else."""
    word, head, label = r.words[token], r.heads[token], r.labels[token]
    if r.words[head] in _SWEEPING and token > head and label in ("amod", "relcl"):
        return True  # don't do anything stupid
    if label == "ROOT" and head == 1:  # are you sure: the parser could not choose a main word
        return True
    if label in ("det", "poss") and r.labels[head] == "npadvmod":  # my whole life
        return True
    if label == "amod":  # the only way, the best day
        singles_out = r.tags[token] == "JJS" or word in ("first", "last", "same", "wrong")
        return word == "only" or (singles_out and r.labels[head] == "attr")
    if label == "advmod":
        return word in ("too", "rather", "left") or (word == "right" and r.words[head] == "turn")
    if label == "poss":  # I haven't got my glasses
        return r.labels[head] == "dobj" and r.children(r.heads[head], "neg") != []
    if label == "prep" and token > head and r.is_verb(head):  # a denial would grow without it
        if any(r.words[t] in ("nothing", "nobody") for t in r.children(head, "nsubj")):
            return True
        return token == head + 1 and r.children(head, "neg") != []
    if label == "relcl":  # the kind of man who; the last time I saw him
        if any(r.words[t] == "only" for t in r.children(head, "amod")):
            return True
        return r.words[head] in _KINDS or (r.words[head], r.labels[head]) == ("time", "npadvmod")
    return (label, r.tags[token]) == ("dative", "PRP") and r.words[head] not in _RECEIVER_UNDERSTOOD


def _completes(r: Reading, token: int) -> bool:
    """A preposition without which its head has another sense."""
    word, head = r.words[token], r.heads[token]
    if r.labels[token] != "prep" or token < head:
        return False
    if not r.is_verb(head):  # a cup of tea
        return word == "of" and r.words[head] in _PORTIONS
    return (
        not r.parse.children[token]  # what I've been through
        or r.words[token : token + 2] == ["out", "of"]
        or r.words[token + 1].endswith(("self", "selves"))  # keep it to yourself
        or (word == "with" and r.labels[token - 1] == "prt")  # go through with
        or (word in ("to", "into") and r.words[head] in _MOVING)
        or (token == head + 1 and r.words[head] in _STAYING)
    )


def _pairs(r: Reading) -> Iterator[Clause]:
    """Constructions of two parts. They go by the words, because the parser often misses them."""
    for token in r.tokens:
        word, after = r.words[token], r.words[token + 1 : token + 3]
        if word in _SWEEPING and after[0] in ("but", "except"):
            yield from together(range(token, min(token + 3, r.end)))
        if word in ("whatever", "whoever", "wherever") and r.tags[token + 1] == "PRP":
            yield needs(token, token + 1)
        if word == "as" and after[0] in ("if", "though"):  # what follows is not asserted
            yield from (needs(each, token) for each in r.scope(token))
            if r.is_verb(token - 1):  # it looks as if
                yield from together([token - 1, token])
        if word == "so" and after[1:] == ["that"] and r.tags[token + 1] in ("JJ", "RB"):
            yield from (needs(each, token) for each in r.scope(token + 1))  # so drunk that
        if word in ("keep", "put", "stay"):  # keep your hands where I can see them
            yield from (needs(token, t) for t in r.scope(token)[:3] if r.words[t] == "where")
        if word == "ago" and token > 1:
            yield from together([token - 1, token])
        if word == "not" and r.words[token - 1] == "," and r.tags[token + 1] in ("IN", "DT"):
            yield from together([token - 1, token, token + 1])  # as a friend, not as your boss
            yield needs(token, token - 2)
        if word in ("for", "on") and r.is_verb(token - 1):  # count on you to help
            yield from (needs(to, token) for to in r.scope(token)[:4] if r.tags[to] == "TO")
        is_second_half = r.words[token - 1 : token + 1] == [",", "the"] and token + 1 < r.end
        if is_second_half and r.words[1] == "the" and r.tags[2] in ("JJR", "RBR"):
            held = (1, 2, token - 1, token, token + 1)  # the more you pull, the worse it gets
            yield from ((t,) for t in range(1, r.end) if r.is_verb(t) or t in held)


def _questions(r: Reading) -> Iterator[Clause]:
    """The words that ask must stay. Without them the mark would question a statement."""
    if r.words[r.end - 1] != "?":
        return
    if r.is_verb(1) and r.words[2] in _TAG_PRONOUNS:  # is there
        yield from together([1, 2])
    if r.tags[1].startswith(("W", "MD")) or r.words[1] in _ASKING:
        return
    for comma in (t for t in range(2, r.end - 2) if r.words[t] == ","):
        clause = list(takewhile(lambda t: not r.sentence.is_mark[t], range(comma + 1, r.end)))
        words = [r.words[token] for token in clause if r.words[token] not in lexicon.NEGATION]
        asks = bool(words) and (words[0] in _ASKING or r.tags[clause[0]] == "MD")
        is_tag = asks and len(words) == 2 and words[1] in _TAG_PRONOUNS  # doesn't she?
        if is_tag or (words in _TAGS and clause[-1] == r.end - 2):
            yield from ((token,) for token in (comma, *clause))
            root = r.heads.index(0, 1)
            yield from ((statement,) for statement in (root, *r.children(root, "ccomp")))
        elif asks or (r.tags[comma + 1].startswith("W") and r.words[comma + 2] in _ASKING):
            yield (clause[0],)
