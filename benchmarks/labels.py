"""The project's own labels: ids and offsets in labels/, and rows to train on from them.

rows          write the labels as rows for `ownwords train compress`
ask           write sheets of a model's outputs for sentences that have no verdicts yet
add           add judged sheets, or rows with `id` and `references`, to labels/
"""

import gzip
import json
import random
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from common import run_verb, verb_parsers
from judging import one_line, read_verdicts, write_sheets

import ownwords
from ownwords.formats.pairs import read_rows
from ownwords.text.render import Renderer
from ownwords.text.tokens import tokenize
from ownwords.training.derivation import kept_tokens

LABELS = Path(__file__).parent.parent / "labels"


@cache
def training_sentences(data):
    """By id. Besides the everyday sentences, short lines and headlines from other corpora."""
    everyday = [row for _, row in read_rows(data / "everyday" / "sentences.jsonl.gz")]
    texts = {row["id"]: row["text"] for row in everyday if row["split"] == "train"}
    for name in ("ewt", "gum"):
        with gzip.open(data / "treebanks" / f"{name}.train.conllu.gz", "rt") as file:
            found = re.findall(r"# sent_id = (.*)\n# text = (.*)", file.read())
        texts |= {f"{name}:{number}": text for number, text in found}
    for _, row in read_rows(data / "compression" / "google.train.jsonl"):
        texts[f"headline:{row['id']}"] = row["references"][0].rstrip(" .")
    return texts


def cuts_of(text, output):
    """The start and end of each stretch that an output leaves out; None if it is no cut."""
    sentence, shorter = tokenize(text), tokenize(output)
    kept = kept_tokens(sentence, shorter)
    if len(kept) != len(shorter):
        return None
    steps = zip([0, *kept], [*kept, len(sentence) + 1], strict=True)
    spans = sentence.spans
    return [at for i, j in steps if j > i + 1 for at in (spans[i + 1][0], spans[j - 1][1])]


def outside(sentence, offsets):
    """The tokens in none of the stretches whose starts and ends these are."""
    stretches = list(zip(offsets[::2], offsets[1::2], strict=True))
    return [
        token
        for token, (start, _) in enumerate(sentence.spans[1:-1], 1)
        if not any(first <= start < last for first, last in stretches)
    ]


def without(text, cuts):
    sentence = tokenize(text)
    return Renderer(sentence).text(outside(sentence, cuts))


def stored(name):
    path = LABELS / f"{name}.jsonl"
    return [row for _, row in read_rows(path)] if path.exists() else []


def every_round(kind):
    return [row for path in sorted(LABELS.glob(f"{kind}-*.jsonl")) for row in stored(path.stem)]


def store(name, rows):
    lines = (json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
    with (LABELS / f"{name}.jsonl").open("w") as file:
        file.writelines(lines)


def rows(args):
    texts = training_sentences(args.data)
    with args.output.open("w") as file:
        for row in (row for name in args.names for row in stored(name)[: args.count]):
            text = texts[row["id"]]
            made = {"id": row["id"], "text": text}
            made["references"] = [without(text, cuts) for cuts in row.get("versions", [])]
            made["outputs"] = [
                {"text": without(text, cuts), "label": label}
                for label, cuts in row.get("verdicts", [])
            ]
            file.write(json.dumps(made) + "\n")


def ask(args):
    chance = random.Random(args.seed)
    judged = {row["id"] for row in every_round("verdicts")}
    fresh = [row["text"] for _, row in read_rows(args.sentences) if row.get("id") not in judged]
    pairs = []
    texts = chance.sample(fresh, min(args.count, len(fresh)))
    made = ownwords.compress_many(texts, model=args.model, guards=False, ladder=True)
    for text, result in zip(texts, made, strict=True):
        ladder = [cut.text for cut in getattr(result, "ladder", ())]
        cuts = [cut for cut in ladder if len(text.split()) > len(cut.split()) > len(ladder) / 4]
        pairs += [(text, cut) for cut in chance.sample(cuts, min(5, len(cuts)))]
    print(f"Wrote {len(write_sheets(args.sheets, pairs))} sheets.")


def add(args):
    texts = training_sentences(args.data)
    labels = defaultdict(list)
    if args.source.is_dir():
        ids = {one_line(text): number for number, text in reversed(texts.items())}
        for original, output, label in read_verdicts(args.source):
            if cuts := cuts_of(texts[ids[original]], output):
                labels[ids[original]].append([label, cuts])
    else:
        for _, row in read_rows(args.source):
            labels[row["id"]] = [c for v in row["references"] if (c := cuts_of(row["text"], v))]
    kind = "verdicts" if args.source.is_dir() else "versions"
    store(args.name, [*stored(args.name), *({"id": k, kind: v} for k, v in labels.items())])


def main():
    parser, own = verb_parsers(__doc__, rows, ask, add)
    own[rows].add_argument("names", nargs="+", help="files in labels/, without .jsonl")
    own[rows].add_argument("--count", type=int, help="only so many of each file")
    own[rows].add_argument("-o", "--output", type=Path, required=True)
    own[ask].add_argument("sentences", type=Path, help="rows with id and text")
    own[ask].add_argument("--model")
    own[ask].add_argument("--count", type=int, default=3000)
    own[ask].add_argument("--seed", type=int, default=0)
    own[ask].add_argument("--sheets", type=Path, required=True)
    own[add].add_argument("source", type=Path, help="a folder of sheets, or a file of rows")
    own[add].add_argument("name", help="the file in labels/, without .jsonl")
    run_verb(parser)


if __name__ == "__main__":
    main()
