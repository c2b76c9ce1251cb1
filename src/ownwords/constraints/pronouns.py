"""What a pronoun points at, where a simple rule can tell: the nearest noun that agrees with it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence

REACH = 3  # sentences back
_KINDS = {
    **dict.fromkeys(["he", "him", "his", "she", "her", "hers"], "person"),
    **dict.fromkeys(["they", "them", "their", "theirs", "these", "those"], "plural"),
    **dict.fromkeys(["it", "its"], "thing"),
    **dict.fromkeys(["this", "that"], "statement"),
}
_DEMONSTRATIVES = ("this", "that", "these", "those")
_SUBJECTS = ("nsubj", "nsubjpass")
_PEOPLE = frozenset(
    """man woman boy girl mother father son daughter wife husband brother sister king queen judge
    president minister mayor chief chairman spokesman spokeswoman officer doctor nurse teacher
    driver owner manager director leader pilot captain coach author friend patient student
    engineer lawyer witness victim suspect farmer senator governor professor""".split()  # noqa: SIM905
)
_WEATHER = ("rain", "snow", "seem", "appear", "turn")


@dataclass(frozen=True)
class References:
    """A sentence's nouns and pronouns: (token, kind), in order but for the subject, which leads."""

    nouns: list[tuple[int, str]]
    inward: list[tuple[int, int]]  # a pronoun, and its noun in this sentence
    outward: list[tuple[int, str]]  # pronouns with none
    root: int


def may_point_back(sentence: Sentence) -> bool:
    return sentence.lower[1] in _KINDS or any(
        word in _KINDS and word not in _DEMONSTRATIVES for word in sentence.lower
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
    return References(nouns, inward, outward, parse.children[0][0])


def antecedent(kind: str, earlier: Sequence[References]) -> tuple[int, int] | None:
    """Which of the sentences before, counting back from 0, and its token."""
    for back, before in enumerate(earlier if kind != "statement" else ()):
        if nouns := [token for token, its_kind in before.nouns if its_kind == kind]:
            return back, nouns[0]
        if pronouns := [token for token, its_kind in before.outward if its_kind == kind]:
            return back, pronouns[0]  # which leads on to its own noun
    if not earlier:
        return None
    nearest = earlier[0]
    return 0, nearest.nouns[0][0] if nearest.nouns and kind != "statement" else nearest.root


def _noun_kinds(sentence: Sentence, parse: Parse, token: int) -> list[str]:
    tag, name = parse.tags[token], parse.names[token][2:]
    if not tag.startswith("NN") or parse.labels[token] == "compound" or name in ("DATE", "TIME"):
        return []
    is_plural = tag.endswith("S") or any(parse.labels[t] == "conj" for t in parse.children[token])
    is_person = name == "PERSON" or sentence.lower[token] in _PEOPLE
    singular = [] if tag == "NNS" else ["person" if is_person else "thing"]
    return singular + ["plural"] * (is_plural or name == "ORG")


def _pronoun_kind(sentence: Sentence, parse: Parse, token: int) -> str | None:
    word, head = sentence.lower[token], parse.heads[token]
    if word not in _KINDS or sentence.words[token] == "IT":
        return None
    if word in _DEMONSTRATIVES:
        leads = sentence.is_mark[1:token].all() and parse.labels[token] in _SUBJECTS
        return _KINDS[word] if leads and not parse.children[token] else None
    if word == "it" and parse.labels[token] in _SUBJECTS:  # It is clear that; it rained
        labels = {parse.labels[t] for t in parse.children[head] if t > head}
        is_dummy = labels & {"ccomp", "xcomp"} and labels & {"acomp", "attr"}
        if is_dummy or sentence.lower[head].startswith(_WEATHER):
            return None
    return _KINDS[word]
