"""Write the cased sentences that the analyser learns from, one JSON row each."""

import argparse
import json
import random
import re
from pathlib import Path

from ownwords.english.detokenize import detokenize

WORDNET_SENTENCES = 5000


def rows(path):
    return map(json.loads, path.read_text(encoding="utf-8").splitlines())


def corpus_sentences(data):
    yield from (row["text"] for row in rows(data / "compression/google.train.jsonl"))
    for corpus in ("written", "broadcast"):
        for row in rows(data / f"compression/{corpus}.train.jsonl"):
            yield detokenize(row["text"])
    for row in rows(data / "fusion/pyramid.train.jsonl"):
        yield from row["sentences"]
    for row in rows(data / "alignment/edinburgh.train.jsonl"):
        text = detokenize(row["source"])
        yield text[0].upper() + text[1:]


def wordnet_sentences(folder):
    """Examples of verbs and adverbs: the orders, questions and plain talk that news lacks."""
    glosses = "".join((folder / f"data.{part}").read_text() for part in ("verb", "adv"))
    examples = sorted({e for e in re.findall(r'"(\w[^"\n;]+)"', glosses) if len(e.split()) >= 5})
    for example in random.Random(0).sample(examples, WORDNET_SENTENCES):
        yield example[0].upper() + example[1:] + ("" if example[-1] in ".?!" else ".")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--wordnet", type=Path, required=True, help="WordNet 3.0's dict folder")
    args = parser.parse_args()
    for text in dict.fromkeys([*corpus_sentences(args.data), *wordnet_sentences(args.wordnet)]):
        print(json.dumps({"text": text}))
