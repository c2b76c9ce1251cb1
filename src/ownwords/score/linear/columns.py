"""What the templates know of each token (Thadani 2015, 3.4.1 and 3.4.2)."""

from ownwords.score.linear.features import Column
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence

Columns = dict[str, Column]

GRAINS = ("tag", "coarse tag")
LABEL_LEVELS = ("label", "label group", "label class")
# The hierarchy of Stanford dependencies, over the analyser's labels.
_HIERARCHY = {
    ("subj", "arg"): "nsubj nsubjpass csubj csubjpass expl",
    ("obj", "arg"): "dobj dative pobj",
    ("comp", "arg"): "acomp attr ccomp xcomp pcomp oprd agent",
    ("aux", "aux"): "aux auxpass cop",
    ("noun mod", "mod"): "amod appos compound nmod nummod poss acl relcl quantmod",
    ("det", "mod"): "det predet preconj",
    ("adverb mod", "mod"): "advmod neg npadvmod advcl",
    ("link", "mod"): "prep prt mark case",
}
_ANCESTORS = {label: above for above, labels in _HIERARCHY.items() for label in labels.split()}


def describe(sentence: Sentence, parse: Parse) -> Columns:
    """A column's name with offsets, as in `tag -1 0`, is that property of those neighbours."""
    features = sentence.language.features
    tags = ["START", *parse.tags[1:-1], "END"]
    labels = ["START", *parse.labels[1:-1], "END"]
    lists = {
        "function word": [
            "" if tag.startswith(features.OPEN_CLASS + features.INTERJECTION) else word
            for word, tag in zip(sentence.lower, tags, strict=True)
        ],
        "tag": tags,
        "coarse tag": list(map(features.coarse_tag, tags)),
        "label": labels,
        "label group": [_ANCESTORS.get(label, (label, label))[0] for label in labels],
        "label class": [_ANCESTORS.get(label, (label, label))[1] for label in labels],
        "capital": ["yes" * word[:1].isupper() for word in sentence.words],
        "place among capitals": _places_among_capitals(sentence.words),
        "in brackets": ["yes" * inside for inside in in_brackets(sentence)],
        "negation": ["yes" * (word in features.NEGATION) for word in sentence.lower],
    }
    for offset in (-1, 1):
        lists[f"function word {offset}"] = _shifted(lists["function word"], offset)
    for grain in GRAINS:
        near = {offset: _shifted(lists[grain], offset) for offset in range(-2, 3)}
        for offsets in (*WINDOWS, (-1, 1)):
            lists[neighbours(grain, offsets)] = _joined(*(near[offset] for offset in offsets))
        for level in LABEL_LEVELS:
            lists[f"{grain} and {level}"] = _joined(lists[grain], lists[level])
    return {name: Column(name, values) for name, values in lists.items()}


WINDOWS = [tuple(range(at, at + width)) for width in (1, 2, 3) for at in range(-2, 4 - width)]


def neighbours(grain: str, offsets: tuple[int, ...]) -> str:
    return " ".join([grain, *map(str, offsets)])


def in_brackets(sentence: Sentence) -> list[bool]:
    inside = [False] * len(sentence.words)
    for opener, closer in sentence.pairs:
        if sentence.words[opener] in "([":
            inside[opener : closer + 1] = [True] * (closer + 1 - opener)
    return inside


def _shifted(values: list[str], offset: int) -> list[str]:
    return [*values[:1] * 2, *values, *values[-1:] * 2][2 + offset : 2 + offset + len(values)]


def _joined(*columns: list[str]) -> list[str]:
    return list(map(" ".join, zip(*columns, strict=True)))


def _places_among_capitals(words: list[str]) -> list[str]:
    capital = [False, *(word[:1].isupper() for word in words), False]
    places = ("alone", "first", "last", "middle")
    return [
        places[2 * capital[t - 1] + capital[t + 1]] if capital[t] else ""
        for t in range(1, len(words) + 1)
    ]
