"""What the benchmarks share: the corpora and a table printer."""

import argparse
from pathlib import Path

from ownwords.formats.pairs import read_pairs

# Each corpus's style, and whether it is tokenized.
CORPORA = {"written": ("edit", True), "broadcast": ("edit", True), "google": ("headline", False)}


def argument_parser(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    parser.add_argument("--split", default="test", choices=["dev", "test"])
    parser.add_argument("--model", type=Path, help="default: the shipped model")
    return parser


def corpus(args, name, split=None):
    path = args.data / "compression" / f"{name}.{split or args.split}.jsonl"
    return read_pairs(path, CORPORA[name][0])


def print_header(*titles):
    print()
    print_row(*titles)
    print("|---" * len(titles) + "|")


def print_row(*cells):
    print(
        "| " + " | ".join(f"{c:.1f}" if isinstance(c, float) else str(c) for c in cells) + " |",
        flush=True,
    )
