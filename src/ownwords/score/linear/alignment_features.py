"""The phrase and edge features of Thadani 2015, 8.3."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from ownwords.arrays import Flags, Floats, Ints
from ownwords.score.linear.wordnet import WordNet
from ownwords.score.side import Side, Strings, unit_vectors
from ownwords.score.support import SYNONYMS

# A stored model depends on the order of these two lists.
PHRASE_FEATURES = (
    *("aligned", "mean size", "difference in size", "source is a chunk", "target is a chunk"),
    *("near-identical words", "similarity", "similarity before", "similarity after", "distortion"),
    *("same words", "name overlap", "edit similarity", "similarity of meaning"),
    # Not in the thesis: like phrases are linked word by word here, and articles are ambiguous.
    *("single words", "similarity of single words", "similarity of single content words"),
    *("content word with function word", "function words' similarity before", "and after"),
)
_GROUPS = (
    *("nsubj nsubjpass csubj csubjpass expl", "dobj dative pobj", "det predet", "poss case"),
    *("acomp attr ccomp xcomp pcomp oprd", "aux auxpass", "cc", "conj", "punct", "ROOT", "agent"),
    "amod appos compound nmod nummod acl relcl quantmod advmod neg npadvmod advcl prep prt mark",
)
_GROUP_OF = {label: k for k, labels in enumerate(_GROUPS, 1) for label in labels.split()}
LABEL_GROUPS = len(_GROUPS) + 1
_NOUN_CHUNK = ("det", "predet", "amod", "compound", "nummod", "nmod", "poss", "quantmod", "case")
_VERB_CHUNK = ("aux", "auxpass", "neg", "prt")
_LONG_ENOUGH = 5  # characters, for an edit distance to mean anything


def label_groups(side: Side) -> Ints:
    return np.array([_GROUP_OF.get(label, 0) for label in side.labels])


@dataclass(frozen=True)
class _Phrases:
    """Every start with every length. One that runs past the end is cut short, and not `whole`."""

    side: Side
    longest: int

    @cached_property
    def first(self) -> Ints:
        return np.arange(len(self.side)).repeat(self.longest)

    @cached_property
    def size(self) -> Ints:
        return np.tile(np.arange(1, self.longest + 1), len(self.side))

    def tokens(self, values: list[str] | Strings) -> list[list[str]]:
        return [list(values[i : i + n]) for i, n in zip(self.first, self.size, strict=True)]

    @cached_property
    def texts(self) -> list[str]:
        return list(map(" ".join, self.tokens(self.side.words)))

    @cached_property
    def lemmas(self) -> list[str]:
        lemmas = list(map(self.side.language.writing.lemma, self.side.words, self.side.tags))
        return list(map("_".join, self.tokens(lemmas)))

    @cached_property
    def has_content(self) -> Flags:
        tagged, open_class = self.tokens(self.side.tags), self.side.language.features.OPEN_CLASS
        return np.array([any(tag.startswith(open_class) for tag in tags) for tags in tagged])

    @cached_property
    def is_chunk(self) -> Flags:
        side = self.side
        top = np.arange(len(side))
        for _ in range(3):
            top = np.where(
                np.isin(side.labels[top], _NOUN_CHUNK + _VERB_CHUNK), side.heads[top], top
            )
        return self._is_run(np.append(True, top[1:] != top[:-1]))

    @cached_property
    def is_name(self) -> Flags:
        names = self.side.names
        starts = np.array([not name.startswith("I-") for name in names])
        is_name: Flags = self._is_run(starts) & (names[self.first] != "O")
        return is_name

    def _is_run(self, starts: Flags) -> Flags:
        """Does a phrase go from one start exactly to the next?"""
        run = np.cumsum(np.concatenate([[0], starts, np.ones(self.longest, np.int64)]))
        first, stop = self.first + 1, self.first + self.size + 1
        is_run: Flags = (
            (run[first - 1] < run[first])
            & (run[first] == run[stop - 1])
            & (run[stop - 1] < run[stop])
        )
        return is_run


def phrase_features(source: Side, target: Side, longest: int, wordnet: WordNet | None) -> Floats:
    """[i, j, length - 1, length - 1, feature]. Without WordNet the encoder judges meaning."""
    ours, theirs = _Phrases(source, longest), _Phrases(target, longest)
    same, near, names, edit, meaning = _similarities(ours, theirs, wordnet)
    similarity = np.maximum.reduce([same, near, names, edit, meaning])
    words = np.pad(similarity[::longest, ::longest], (1, longest))
    words[0, 0] = words[len(source) + 1, len(target) + 1] = 1
    before = words[np.ix_(ours.first, theirs.first)]
    after = words[np.ix_(ours.first + ours.size + 1, theirs.first + theirs.size + 1)]
    rows, columns = ours.size[:, None], theirs.size
    single, content = rows + columns == 2, 1 * ours.has_content[:, None] + theirs.has_content
    middles = [(p.first + p.size / 2) / len(p.side) for p in (ours, theirs)]
    features = np.broadcast_arrays(
        1,
        (rows + columns) / 2,
        np.abs(rows - columns),
        ours.is_chunk[:, None],
        theirs.is_chunk,
        near,
        similarity,
        before,
        after,
        np.abs(middles[0][:, None] - middles[1]),
        *(same, names, edit, meaning),
        *(single, single * similarity, single * (content == 2) * similarity, content == 1),
        *((content == 0) * before, (content == 0) * after),
    )
    stacked = np.stack(features, axis=-1, dtype=np.float32)
    return stacked.reshape(len(source), longest, len(target), longest, -1).swapaxes(1, 2)


def _similarities(ours: _Phrases, theirs: _Phrases, wordnet: WordNet | None) -> list[Floats]:
    """Each [phrase, phrase]: the same words, near-identity, names, edit distance and meaning."""
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist

    distance = cdist(ours.texts, theirs.texts, scorer=Levenshtein.normalized_distance)
    lengths = [np.array(list(map(len, p.texts))) >= _LONG_ENOUGH for p in (ours, theirs)]
    edit = np.exp(-distance) * np.outer(*lengths)
    near, names, meaning = np.zeros((3, *distance.shape), np.float32)
    single = np.s_[:: ours.longest, :: theirs.longest]
    near[single] = (ours.side.stems[:, None] == theirs.side.stems) | np.equal.outer(
        ours.lemmas[:: ours.longest], theirs.lemmas[:: theirs.longest]
    )
    minor = ours.side.language.features.NOT_IN_INITIALS
    for a, b in np.argwhere(ours.is_name[:, None] | theirs.is_name).tolist():
        first, second = ours.texts[a].split(), theirs.texts[b].split()
        if (ours.is_name[a] or len(first) == 1) and (theirs.is_name[b] or len(second) == 1):
            names[a, b] = len({*first} & {*second}) / len({*first, *second} or {""})
            near[a, b] += not near[a, b] and (
                _abbreviates(first, second, minor) or _abbreviates(second, first, minor)
            )
    if wordnet:
        known = (
            [k for k, each in enumerate(p.lemmas) if wordnet.knows(each)] for p in (ours, theirs)
        )
        for a, b in product(*known):
            pair = ours.lemmas[a], theirs.lemmas[b]
            meaning[a, b] = max(wordnet.similarities(*pair))
            if meaning[a, b] == 1 and ours.size[a] == theirs.size[b] == 1:
                near[a, b] = near[a, b] or wordnet.are_synonyms(*pair)
    else:
        vectors = unit_vectors(ours.side, theirs.side)
        meaning[single] = np.einsum("if,jf->ij", vectors[0][:, 0], vectors[1][:, 0]).clip(0)
        near[single] = np.maximum(near[single], meaning[single] > SYNONYMS)
    return [np.asarray(distance == 0, np.float32), near, names, edit, meaning]


def _abbreviates(short: list[str], long: list[str], minor: frozenset[str]) -> bool:
    letters = "".join(short).replace(".", "")
    initials = "".join(word[0] for word in long if word not in minor)
    is_clipped = "".join(short).endswith(".") and "".join(long).startswith(letters)
    return len(short) == 1 and len(letters) > 1 and (letters == initials or is_clipped)
