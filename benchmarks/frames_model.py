"""Train the shipped model of frames: which of an input's frames and elements a reference has.

It learns with the reference's tokens given, so it can stand beside any model of the text.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from common import Stderr, argument_parser, corpus, news_engine

from ownwords.decode.ilp.dag import best_dag
from ownwords.score.linear.graph_features import GraphFeatures
from ownwords.score.manifest import write_manifest
from ownwords.training.linear.instances import difference, graph_amounts
from ownwords.training.linear.perceptron import CHECKPOINT, Lesson, learn
from ownwords.training.linear.rows import prepare

CORPORA, LESSON = ("written", "broadcast"), Lesson(epochs=1, learner="mira", jobs=1)
FRAME_GAIN = 0.08  # the scale: what a frame adds to the text's score. Chosen on the dev sets.


@dataclass
class Instance:
    features: GraphFeatures
    tokens: list[int]
    gold: list[int]

    def __len__(self):
        return self.features.grounded.size

    def mistake(self, weights, margin):
        gains, grounded = self.features.gains(weights) + 1, self.features.grounded
        gains[self.gold] -= 2
        found = grounded.parts(*best_dag(grounded.dag(gains), self.tokens, len(self)))
        amounts = ({"graph": graph_amounts([parts])} for parts in (self.gold, found))
        mistake = difference({"graph": self.features}, *amounts, len(self))
        return mistake and type(mistake)(mistake.difference, len({*found} ^ {*self.gold}))


if __name__ == "__main__":
    parser = argument_parser(__doc__, model=False, split=False)
    parser.add_argument("-o", "--output", type=Path, required=True)
    args, reporter = parser.parse_args(), Stderr("frames")
    pairs = [pair for name in CORPORA for pair in corpus(args, name, "train")]
    pairs = [type(pair)(pair.text, pair.references[:1]) for pair in pairs]
    rows = prepare(pairs, news_engine().model.analyser, True, reporter, semantic=True)
    instances = [
        Instance(GraphFeatures(row.grounded, {}), row.references[0][0].tokens, row.graphs[0][0])
        for row in rows
        if row.grounded.concepts
    ]
    args.output.mkdir(parents=True, exist_ok=True)
    weights, _ = learn(instances, None, LESSON, args.output / CHECKPOINT, "", reporter)
    (args.output / CHECKPOINT).unlink()
    typical = np.mean([each.features.gains(weights)[0] for each in instances])
    [slots] = np.nonzero(weights[:, 0])
    details = {
        "scorer": "linear",
        "training": {"corpora": [f"{name}.train.jsonl" for name in CORPORA], **vars(LESSON)},
        "slots": slots.tolist(),
        "weights": [round(float(w), 5) for w in weights[slots, 0] * FRAME_GAIN / typical],
    }
    write_manifest(args.output, "frames", rows[0].sentence.language, [], details)
