"""The groups of sentences that labels on fusions refer to, by id."""

import re
import zlib
from collections import defaultdict
from functools import cache
from itertools import combinations
from typing import NamedTuple

from labels import LABELS, training_sentences, without
from ownwords.formats.fusions import read_fusions
from ownwords.text.language import DEFAULT_LANGUAGE
from ownwords.text.terms import content_terms, terms
from ownwords.text.tokens import tokenize

HELD_OUT = 12  # one group in so many
_LEAST_SHARED = 3, 0.25  # content words, and their share of one sentence's


class Telling(NamedTuple):
    account: str  # A and B contradict each other, C is another event, and D another fact
    text: str
    disputed: list[tuple[int, int]]  # offsets


def reports(name="reports"):
    """Invented groups, as (id, kind, sentences)."""
    lines = (LABELS / f"{name}.txt").read_text("utf-8").splitlines()
    groups = (line.split(" | ") for line in lines)
    return [(f"report:{k}", kind, sentences) for k, (kind, *sentences) in enumerate(groups)]


@cache
def stories():
    return {
        f"story:{path.stem}:{k}": list(map(_telling, block.splitlines()))
        for path in sorted((LABELS / "stories").glob("*.txt"))
        for k, block in enumerate(path.read_text("utf-8").strip().split("\n\n"))
    }


def _telling(line):
    account, marked = line.split(" ", 1)
    found = enumerate(re.finditer(r"\[.*?\]", marked))
    disputed = [(match.start() - 2 * k, match.end() - 2 * k - 2) for k, match in found]
    return Telling(account, re.sub(r"[\[\]]", "", marked), disputed)


def relation(one, other):
    accounts = {one.account, other.account}
    if len(accounts) == 1:
        return "same"
    return "apart" if "C" in accounts else "beside" if "D" in accounts else "clash"


def is_held_out(name):
    """For choosing thresholds. The reader never learns from these."""
    return ":" in name and zlib.crc32(name.encode()) % HELD_OUT == 0


@cache
def topics(data):
    """The distinct sentences of each pyramid for training, but for those that `union.dev` has."""
    found = defaultdict(set)
    for row in read_fusions(data / "fusion/pyramid.train.jsonl"):
        found[f"topic:{row.id.rpartition('/')[0]}"].update(map(str.strip, row.sentences))
    return {name: sorted(texts - _measured(data)) for name, texts in found.items()}


def overlapping(texts):
    """The numbers of each two that share enough words to be about one thing."""
    stems = [content_terms(terms(tokenize(text)), DEFAULT_LANGUAGE) for text in texts]
    count, share = _LEAST_SHARED
    return [
        (k, m)
        for (k, one), (m, other) in combinations(enumerate(stems), 2)
        if len(one & other) >= max(count, share * min(len(one), len(other)))
    ]


@cache
def _measured(data):
    rows = read_fusions(data / "fusion/union.dev.jsonl")
    return {sentence.strip() for row in rows for sentence in row.sentences}


@cache
def groups(data):
    """No group has a sentence of `union.dev`, which shares some with the pyramids."""
    rows = [r for x in ("train", "dev") for r in read_fusions(data / f"fusion/pyramid.{x}.jsonl")]
    found = {r.id: [text.strip() for text in r.sentences] for r in rows}
    found = {name: texts for name, texts in found.items() if _measured(data).isdisjoint(texts)}
    found |= {name: sentences for name, _, sentences in reports()}
    found |= {name: [each.text for each in story] for name, story in stories().items()}
    return found | topics(data)


def sentences_of(row, data):
    if "cuts" in row:
        return [without(training_sentences(data)[row["id"]], cuts) for cuts in row["cuts"]]
    return groups(data)[row["id"]]


def agreeing_pairs(data):
    """(id, one sentence's number, another's) for those that may be joined."""
    pairs = [(name, *pair) for name, texts in topics(data).items() for pair in overlapping(texts)]
    for name, story in stories().items():
        for (k, one), (m, other) in combinations(enumerate(story), 2):
            is_first_beside = relation(one, other) == "beside" and k == 0
            pairs += [(name, k, m)] * (relation(one, other) == "same" or is_first_beside)
    return pairs
