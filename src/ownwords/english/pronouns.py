"""Which nouns a pronoun agrees with, and when it points at nothing."""

from ownwords.constraints.pronouns import COUNTED, LINK, STATEMENT, THING, References
from ownwords.english import lexicon
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence

_KINDS = {
    **dict.fromkeys(lexicon.DEMONSTRATIVE, STATEMENT),
    **dict.fromkeys(lexicon.PERSON_PRONOUN, "person"),
    **dict.fromkeys(lexicon.PLURAL_PRONOUN, "plural"),
    **dict.fromkeys(lexicon.THING_PRONOUN, THING),
}
_SUBJECTS = ("nsubj", "nsubjpass")
_OPENING = slice(1, 5)
_DESCRIBING = ("prep", "relcl", "acl", "appos", "compound", "poss")


def may_point_back(sentence: Sentence) -> bool:
    words = sentence.lower
    return (
        words[1] in _KINDS
        or words[1] in lexicon.FOLLOWS_ON
        or any(_is_quantity(word) or word in lexicon.REMAINDER for word in words[_OPENING])
        or any(word in _KINDS and word not in lexicon.DEMONSTRATIVE for word in words)
    )


def references(sentence: Sentence, parse: Parse) -> References:
    tokens = range(1, len(sentence) + 1)
    nouns = [(t, kind) for t in tokens for kind in _noun_kinds(sentence, parse, t)]
    nouns.sort(key=lambda noun: parse.labels[noun[0]] not in _SUBJECTS)
    inward, outward = [], []
    for token in tokens:
        if kind := _pronoun_kind(sentence, parse, token):
            # A subject's noun is not in its own clause: "In Leeds it failed".
            verb = parse.heads[token] if parse.labels[token] in _SUBJECTS else None
            near = [
                noun
                for noun, its_kind in nouns
                if its_kind == kind
                and noun < token
                and (verb not in parse.ancestors(noun) or parse.labels[noun] in _SUBJECTS)
            ]
            if near:
                inward.append((token, near[0]))
            else:
                outward.append((token, kind))
    first = next((token for token in tokens if not sentence.is_mark[token]), 1)
    if sentence.lower[first] in lexicon.FOLLOWS_ON and parse.heads[first] in parse.children[0]:
        outward.append((first, LINK))
    subject = next((token for token in tokens if parse.labels[token] in _SUBJECTS), None)
    if subject and _counts_back(sentence, parse, subject):
        outward.append((subject, COUNTED))
    return References(nouns, inward, outward, parse.children[0][0])


def is_bare_quantity(sentence: Sentence, parse: Parse, token: int) -> bool:
    """As the head of its phrase: `three` of the crew, the `rest`."""
    word = sentence.lower[token]
    is_time = parse.names[token][2:] in ("DATE", "TIME") and word.isdigit()
    return not is_time and (_is_quantity(word) or word in lexicon.REMAINDER)


def _is_quantity(word: str) -> bool:
    return word in lexicon.SHARE or word in lexicon.NUMBER or word.replace(",", "").isdigit()


def _counts_back(sentence: Sentence, parse: Parse, subject: int) -> bool:
    """`Three were hurt`, `The other two boats sank`; but not `Three of the crew were hurt`."""
    words, children = sentence.lower, parse.children[subject]
    if any(words[child] in lexicon.REMAINDER for child in children):
        return True
    is_anyone = words[subject] == "one" and parse.tags[subject + 1] == "MD"
    is_described = any(parse.labels[child] in _DESCRIBING for child in children)
    return is_bare_quantity(sentence, parse, subject) and not (is_anyone or is_described)


def _noun_kinds(sentence: Sentence, parse: Parse, token: int) -> list[str]:
    tag, name = parse.tags[token], parse.names[token][2:]
    if not tag.startswith("NN") or parse.labels[token] == "compound" or name in ("DATE", "TIME"):
        return []
    is_plural = tag.endswith("S") or any(parse.labels[t] == "conj" for t in parse.children[token])
    is_person = name == "PERSON" or sentence.lower[token] in lexicon.PERSON
    singular = [] if tag == "NNS" else ["person" if is_person else THING]
    return singular + ["plural"] * (is_plural or name == "ORG")


def _pronoun_kind(sentence: Sentence, parse: Parse, token: int) -> str | None:
    word, head = sentence.lower[token], parse.heads[token]
    if word not in _KINDS or sentence.words[token] == "IT":
        return None
    if word in lexicon.DEMONSTRATIVE:
        leads = sentence.is_mark[1:token].all() and parse.labels[token] in _SUBJECTS
        return _KINDS[word] if leads and not parse.children[token] else None
    if word == "it" and parse.labels[token] in _SUBJECTS:  # It is clear that; it rained
        labels = {parse.labels[t] for t in parse.children[head] if t > head}
        is_dummy = labels & {"ccomp", "xcomp"} and labels & {"acomp", "attr"}
        if is_dummy or sentence.lower[head] in lexicon.DUMMY_SUBJECT:
            return None
    return _KINDS[word]
