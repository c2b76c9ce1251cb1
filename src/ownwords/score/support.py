"""Support groups: the content words that several sentences share (Thadani 2015, 7.2.2.1)."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.text.parse import Parse
from ownwords.text.terms import stem
from ownwords.text.tokens import Sentence

SYNONYMS = 0.52  # the cosine of two word embeddings


def is_content(sentence: Sentence, parse: Parse, token: int) -> bool:
    word, features = sentence.lower[token], sentence.language.features
    is_acronym = (
        len(word) > 1 and sentence.words[token].isupper() and not sentence.text[:500].isupper()
    )
    return (
        (parse.tags[token].startswith(features.OPEN_CLASS) or is_acronym)
        and word not in features.NOT_CONTENT
        and not sentence.is_mark[token]
    )


def support_groups(
    sentence: Sentence, parse: Parse, owner: Ints, likeness: Floats
) -> list[list[int]]:
    """Single-link clusters of words with one stem, abbreviations, and synonyms by the encoder."""
    content = [t for t in range(1, len(sentence) + 1) if is_content(sentence, parse, t)]
    cluster = {token: [token] for token in content}
    for first, second in _matches(sentence, parse, owner, likeness, content):
        if first in cluster and second in cluster and cluster[first] is not cluster[second]:
            merged = sorted(cluster[first] + cluster[second])
            cluster.update(dict.fromkeys(merged, merged))
    return [
        tokens
        for token, tokens in cluster.items()
        if token == tokens[0] and owner[tokens[0]] != owner[tokens[-1]]
    ]


def _matches(
    sentence: Sentence, parse: Parse, owner: Ints, likeness: Floats, content: list[int]
) -> Iterator[tuple[int, int]]:
    words = sentence.words
    by_stem = defaultdict(list)
    for token in content:
        for part in re.split(r"[-/]", sentence.lower[token]):
            if len(part) > 2 or part == sentence.lower[token]:
                by_stem[stem(part, sentence.language)].append(token)
    yield from ((tokens[0], other) for tokens in by_stem.values() for other in tokens[1:])

    # Names and numbers resemble others of their kind without meaning the same.
    specific = sentence.language.features.NAME_OR_NUMBER
    common = np.array([t for t in content if not parse.tags[t].startswith(specific)], np.int64)
    alike = (likeness[np.ix_(common, common)] > SYNONYMS) & (owner[common, None] < owner[common])
    yield from common[np.argwhere(alike)].tolist()

    capitals = [token for token in content if words[token][0].isupper()]
    initials = "".join(words[token][0] for token in capitals)
    for token in capitals:
        letters = words[token].replace(".", "")
        if len(letters) > 1 and letters.isupper():  # WHO, U.S.
            for match in re.finditer(re.escape(letters), initials):
                name = capitals[match.start() : match.end()]
                if (
                    owner[token] != owner[name[0]] == owner[name[-1]]
                    and name[-1] - name[0] <= len(name) + 1
                ):
                    yield from ((token, word) for word in name)
        elif len(letters) > 2 and words[token].endswith("."):  # Calif.
            yield from ((token, other) for other in capitals if words[other].startswith(letters))
