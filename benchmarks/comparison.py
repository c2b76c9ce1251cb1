"""`align --show` as a way to compare two versions: its errors on known edits, and its time."""

import gzip
import json
import time
import tracemalloc
from collections import Counter
from random import Random

from common import argument_parser, print_header, print_row
from edits import KINDS, edited

import ownwords
from ownwords.cli.show import with_changes
from ownwords.tasks.align.changes import changes
from ownwords.text.sentences import split_sentences

EDITS = 200


def errors(texts, truths, alignment):
    counts = Counter()
    for truth, spans in zip(truths, changes(*texts, alignment), strict=True):
        marked = {at for each in spans if each.kind != "same" for at in range(each.start, each.end)}
        for start, end, is_changed in truth:
            name = "changed" if is_changed else "unchanged"
            counts[name] += 1
            counts[f"wrong, {name}"] += is_changed == marked.isdisjoint(range(start, end))
    return counts


def accuracy(engine, args):
    rows = (args.data / "everyday" / f"paragraphs.{args.split}.jsonl").read_text().splitlines()
    paragraphs, random = [json.loads(row)["text"] for row in rows], Random(args.seed)
    totals = {kind: Counter() for kind in [*KINDS, "all"]}
    for number in range(EDITS):
        kind = KINDS[number % len(KINDS)]
        texts, truths = zip(*edited(paragraphs, kind, random).texts(), strict=True)
        alignment = engine.align(*texts)
        counts = errors(texts, truths, alignment)
        totals[kind].update(counts)
        totals["all"].update(counts)
        if args.errors and counts["wrong, changed"] + counts["wrong, unchanged"]:
            print(kind, dict(counts), with_changes(*texts, alignment, colour=False), sep="\n")
    print_header("First edit", "Unchanged words", "Marked", "Changed words", "Unmarked")
    for kind, counts in totals.items():
        names = "unchanged", "wrong, unchanged", "changed", "wrong, changed"
        print_row(kind.replace("_", " "), *(counts[name] for name in names))


def versions(args, size):
    """Paragraphs of five sentences, and the same with one word in a hundred replaced."""
    words, random = [], Random(args.seed)
    with gzip.open(args.data / "everyday" / "sentences.jsonl.gz", "rt") as rows:
        for number, row in enumerate(rows, 1):
            words += (json.loads(row)["text"] + "\n\n" * (number % 5 == 0)).split(" ")
            if len(words) >= size:
                break
    plain = [k for k, word in enumerate(words) if word.isalpha()]
    changed = list(words)
    for k in random.sample(plain, size // 100):
        while changed[k] == words[k]:
            changed[k] = words[random.choice(plain)]
    return " ".join(words), " ".join(changed)


def speed(engine, args):
    encoder = engine.alignment_model.analyser.encoder

    def compare(texts):
        return changes(*texts, engine.align(*texts))

    def seconds(work):
        started = time.process_time()
        return work(), time.process_time() - started

    compare(versions(args, 500))
    print_header("Words a side", "Changes made", "Shown", "Seconds", "Against encoding both", "MB")
    for size in args.words:
        texts = versions(args, size)
        sentences = [each for text in texts for each in split_sentences(text)]
        spans, ours = seconds(lambda texts=texts: compare(texts))
        _, bare = seconds(lambda some=sentences: sum(len(encoder.encode(each)) for each in some))
        tracemalloc.start()
        compare(texts)
        peak = tracemalloc.get_traced_memory()[1] // 10**6
        tracemalloc.stop()
        shown = sum(each.kind != "same" for each in spans[0])
        print_row(size, size // 100, shown, ours, f"{ours / bare:.2f}", peak)


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=["accuracy", "speed"])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--words", type=int, nargs="+", default=[20_000, 60_000])
    parser.add_argument("--errors", action="store_true", help="show each pair with a wrong mark")
    arguments = parser.parse_args()
    for table in (accuracy, speed):
        if arguments.only in (table.__name__, None):
            table(ownwords.load(arguments.model), arguments)
