"""What the benchmarks share: the corpora, a table printer, and work that can be resumed."""

import argparse
import json
import random
import re
import sys
from dataclasses import replace
from pathlib import Path

import ownwords
from ownwords.formats.fusions import read_fusions
from ownwords.formats.pairs import read_pairs
from ownwords.score.analyser import Analyser
from ownwords.score.model import NEWS_MODEL
from ownwords.training.reporting import Reporter

# Each corpus's style, and whether it is tokenized.
CORPORA = {"written": ("news", True), "broadcast": ("news", True), "google": ("headline", False)}


def news_engine(model=None):
    """The thesis's experiments, and the frame weights, rest on the news model's analyser."""
    return ownwords.load(model or NEWS_MODEL)


def argument_parser(description, model=True, split=True):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    if split:
        parser.add_argument("--split", default="test", choices=["dev", "test"])
    if model:
        parser.add_argument("--model", type=Path, help="default: the shipped model")
    return parser


def verb_parsers(description, *verbs):
    """A parser for a script with several verbs, and that of each verb by its function."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    choices = parser.add_subparsers(required=True)
    own = {verb: choices.add_parser(verb.__name__) for verb in verbs}
    for verb, each in own.items():
        each.set_defaults(verb=verb)
    return parser, own


def run_verb(parser):
    args = parser.parse_args()
    args.verb(args)


def corpus(args, name, split=None):
    path = args.data / "compression" / f"{name}.{split or args.split}.jsonl"
    return read_pairs(path, CORPORA[name][0])


def fusions(args, split=None):
    return read_fusions(args.data / "fusion" / f"pyramid.{split or args.split}.jsonl")


def print_header(*titles):
    print()
    print_row(*titles)
    print("|---" * len(titles) + "|")


def print_row(*cells):
    print(
        "| " + " | ".join(f"{c:.1f}" if isinstance(c, float) else str(c) for c in cells) + " |",
        flush=True,
    )


def sample(rows, count):
    """A seeded sample in the rows' own order. A smaller one is part of a larger one."""
    chosen = random.Random(0).sample(range(len(rows)), len(rows))[:count]
    return [rows[k] for k in sorted(chosen)]


def says(text, answers):
    """Does an answer stand in the text, as lower-cased words in a row?"""
    ours, *wanted = (" ".join(["", *re.findall(r"\w+", x.lower()), ""]) for x in (text, *answers))
    return any(answer in ours for answer in wanted if answer.strip())


def resumable(path, items, work, warm_up=None):
    """`work` of each item, saved a line at a time, so that a second run does only the rest."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = path.read_text().split("\n")[:-1] if path.exists() else []
    if len(lines) < len(items):
        print(f"{path}: {len(items) - len(lines)} to go", file=sys.stderr, flush=True)
        if warm_up:
            warm_up()
        with path.open("w", buffering=1) as file:
            file.writelines(line + "\n" for line in lines)
            for item in items[len(lines) :]:
                lines.append(json.dumps(work(item)))
                file.write(lines[-1] + "\n")
    return [json.loads(line) for line in lines]


class Stderr(Reporter):
    def __init__(self, title):
        self.title = title

    def say(self, line):
        print(f"{self.title}: {line}", file=sys.stderr, flush=True)


class RememberingAnalyser(Analyser):
    """Parses each text once. It forgets the encoder's layers unless told to keep them."""

    def __init__(self, analyser, keep_layers=False):
        vars(self).update(vars(analyser))
        self._keep_layers, self._known = keep_layers, {}

    def analyse(self, sentence, layers=None):
        key = sentence.text, *sentence.spans
        if key not in self._known:
            analysis = super().analyse(sentence, layers)
            light = replace(analysis, layers=None, syntax=None)
            self._known[key] = analysis if self._keep_layers else light
        return self._known[key]

    def encode(self, sentence):
        return None  # `analyse` encodes a sentence that it has not seen
