"""Trains the reader on the labels of pairs and of grafts. It takes over an hour on two cores."""

import random
from collections import defaultdict
from functools import cache
from itertools import chain, combinations
from pathlib import Path

import numpy as np
from common import argument_parser
from groups import groups, is_held_out, relation, reports, stories
from joins import label_of, offers

from labels import every_round, outside, training_sentences, without
from ownwords.formats.verdicts import LABELS as VERDICTS
from ownwords.score.reader.model import SHIPPED_READER
from ownwords.score.reader.questions import RELATIONS, WORD_LABELS, Questions, Role
from ownwords.text.tokens import tokenize
from ownwords.training.reader.export import write_reader
from ownwords.training.reader.start import START, starting_point
from ownwords.training.reader.train import UNKNOWN, Example, teach

# How many examples of each sort are drawn for each pass. More would do better, and take longer.
PASSES = (
    {"new words": 7500, "relation": 19_000, "graft": 17_500},
    {"new words": 1500, "relation": 8500, "graft": 20_000},
)
SAMPLED = {"same": 3, "beside": 3, "apart": 3, "clash": 4}  # pairs of each story
VERSIONS, UNRELATED = 3000, 1000  # pairs of everyday sentences
sentence = cache(tokenize)


def whole(question, label):
    words = np.full((len(question.pieces), len(WORD_LABELS)), UNKNOWN, np.int8)
    number = (RELATIONS if label in RELATIONS else VERDICTS).index(label)
    return Example(question.pieces.astype(np.int16), question.roles.astype(np.int8), number, words)


def pair(questions, texts, label, new=(None, None), disputed=(None, None)):
    """`new` and `disputed` have offsets for each text, or None where that is not known."""
    sides = list(map(sentence, texts))
    question = questions.pair(*sides)
    example = whole(question, label)
    disputed = ([], []) if label in ("same", "beside") else disputed
    for column, marked in enumerate((new, disputed)):
        for side, offsets, firsts in zip(
            sides, marked, np.split(question.firsts, [len(sides[0])]), strict=True
        ):
            if offsets is not None:
                example.words[firsts, column] = 1
                example.words[firsts[np.array(outside(side, offsets), int) - 1], column] = 0
    return example


def labelled_pairs(questions, data):
    for row in every_round("pairs"):
        texts, label = [groups(data)[row["id"]][k] for k in row["pair"]], row["relation"]
        new = row["new"] if label in ("same", "beside") else [None, None]
        for order in (1, -1):
            yield row["id"], pair(questions, texts[::order], label, new[::order])


def invented_pairs(questions, chance):
    for name, story in stories().items():
        for label, count in SAMPLED.items():
            pairs = [x for x in combinations(story, 2) if relation(*x) == label]
            for tellings in (chance.sample(x, 2) for x in chance.sample(pairs, count)):
                disputed = [list(chain(*each.disputed)) or None for each in tellings]
                disputed = disputed if label == "clash" else [None, None]
                yield name, pair(questions, [x.text for x in tellings], label, disputed=disputed)
    for name, kind, texts in reports():
        for two in combinations(texts, 2) if len(texts) == 2 or kind in ("same", "outlets") else ():
            for order in (1, -1):
                yield name, pair(questions, two[::order], kind.replace("outlets", "same"))


def everyday_pairs(questions, data, chance):
    """Two versions of one sentence agree, however alike they look. Two sentences are unrelated."""
    texts = training_sentences(data)
    rows = [row for row in every_round("versions") if len(row["versions"]) > 1]
    for row in chance.sample(rows, VERSIONS):
        versions = [without(texts[row["id"]], x) for x in chance.sample(row["versions"], 2)]
        yield row["id"], pair(questions, versions, "same")
    for one, other in (chance.sample(rows, 2) for _ in range(UNRELATED)):
        yield one["id"], pair(questions, [texts[one["id"]], texts[other["id"]]], "apart")


def grafts(questions, args, chance):
    """A good one also makes a pair. Those between rivals are so many that a tenth will do."""
    for offer in offers(args):
        if not (label := label_of(offer)) or (offer.is_between_rivals and chance.random() > 0.1):
            continue
        question = questions.graft(offer.donor, offer.moved, offer.joined, offer.places)
        yield offer.id, whole(question, label)
        if label == "good" and chance.random() < 0.4:
            texts = chance.sample([offer.host, offer.joined.text], 2)
            yield offer.id, pair(questions, texts, "same")


def examples(questions, args):
    """Each with the id of its group or sentence."""
    chance = random.Random(0)
    yield from labelled_pairs(questions, args.data)
    yield from invented_pairs(questions, chance)
    yield from everyday_pairs(questions, args.data, chance)
    yield from grafts(questions, args, chance)


def sort_of(example):
    if example.roles[0] == Role.GRAFT:
        return "graft"
    return "new words" if (example.words[:, 0] != UNKNOWN).any() else "relation"


def main():
    parser = argument_parser(__doc__, model=False, split=False)
    parser.add_argument("--work", type=Path, required=True, help="a folder for the grafts")
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED_READER)
    args = parser.parse_args()
    network, vocabulary = starting_point(training_sentences(args.data).values())
    found, chance = defaultdict(list), random.Random(0)
    for name, example in examples(Questions(vocabulary), args):
        found[sort_of(example)] += [example] * (not is_held_out(name))
    for counts in PASSES:
        teach(network, [x for sort in counts for x in chance.sample(found[sort], counts[sort])], 1)
    write_reader(network, vocabulary, args.output, {"from": START.name, "passes": PASSES})


if __name__ == "__main__":
    main()
