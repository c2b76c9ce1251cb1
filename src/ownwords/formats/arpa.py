"""ARPA language models, as SRILM and KenLM write them."""

import gzip
import re
from array import array
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.errors import BadInputError, TooLargeError

START, END, UNKNOWN = "<s>", "</s>", "<unk>"
ORDER = 3  # no part has more tokens, so longer n-grams are never asked for
WORD_BITS = 21  # three words make one 64-bit key
_SECTION = re.compile(r"\\(\d+)-grams:")


@dataclass(frozen=True)
class Ngrams:
    """The n-grams of one order, sorted by key. Weights are base-10 logarithms."""

    keys: Ints
    probability: Floats
    backoff: Floats


def read_arpa(path: Path) -> tuple[list[str], list[Ngrams]]:
    """The vocabulary, and the unigrams, bigrams and trigrams."""
    numbers: dict[str, int] = {}
    found = [(array("q"), array("f"), array("f")) for _ in range(ORDER)]
    order, ended = 0, False
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", errors="replace") as lines:
            for number, line in enumerate(lines, 1):
                fields = re.findall(r"[^ \t\n]+", line)
                if fields and fields[0].startswith("\\"):
                    section = _SECTION.fullmatch(fields[0].lower())
                    order, ended = int(section[1]) if section else 0, fields[0].lower() == "\\end\\"
                elif fields and 0 < order <= ORDER:
                    _add(f"{path}:{number}", fields, order, numbers, *found[order - 1])
    except (OSError, EOFError) as error:
        raise BadInputError(f"{path}: {getattr(error, 'strerror', None) or error}.") from error
    if not numbers:
        raise BadInputError(f"{path}: no \\1-grams: section. It should be ARPA text, in UTF-8.")
    if not ended:
        raise BadInputError(f"{path}: the file is cut short, with no \\end\\.")
    tables = []
    for keys, probability, backoff in found:
        by_key = np.argsort(keys)
        tables.append(
            Ngrams(*(np.array(values)[by_key] for values in (keys, probability, backoff)))
        )
    return list(numbers), tables


def _add(
    place: str,
    fields: list[str],
    order: int,
    numbers: dict[str, int],
    keys: "array[int]",
    probability: "array[float]",
    backoff: "array[float]",
) -> None:
    try:
        weights = [float(field) for field in (fields[0], *fields[order + 1 :])]
    except ValueError:
        weights = []
    if len(fields) <= order or not 0 < len(weights) <= 2 or not sum(weights) < np.inf:
        raise BadInputError(f"{place}: expected a log probability, {order} words and a backoff.")
    key = 0
    for word in fields[1 : order + 1]:
        key = key << WORD_BITS | numbers.setdefault(word, len(numbers))
    if len(numbers) >= (1 << WORD_BITS) - 3:
        raise TooLargeError(f"{place}: the limit is {(1 << WORD_BITS) - 4:,} distinct words.")
    keys.append(key)
    probability.append(max(weights[0], -99))
    backoff.append(max(weights[1], -99) if len(weights) > 1 else 0)
