"""Verdicts on grafts: ids and offsets in labels/, and the join model from them.

ask           write sheets of grafts that have no verdicts yet
add           add judged sheets to labels/
train         fit the join model on all the verdicts, and print how it does on groups held out
"""

import argparse
import json
import random
import re
import zlib
from collections import defaultdict
from functools import cache
from itertools import permutations
from pathlib import Path

import numpy as np

from labels import LABELS, store, stored, training_sentences, without
from ownwords.formats.fusions import read_fusions
from ownwords.formats.verdicts import LABELS as VERDICTS
from ownwords.score.encoder import Encoder
from ownwords.score.join_model import SHIPPED_JOINS, JoinModel
from ownwords.tasks.fuse.drafts import with_graft, written
from ownwords.tasks.fuse.joiner import Joiner

OPTIONAL = ("prep", "advcl", "relcl", "acl", "appos", "amod", "npadvmod", "advmod")
GRAFTS_A_SHEET, GRAFTS_A_PAIR, FOLDS = 400, 4, 4


@cache
def joiner():
    return Joiner(JoinModel(Encoder()))


def reports(held_out):
    """The invented groups, as (id, kind, sentences). Every fifth is never trained on."""
    lines = (LABELS / "reports.txt").read_text("utf-8").splitlines()
    groups = [(f"report:{k}", *line.split(" | ")) for k, line in enumerate(lines)]
    return [(x[0], x[1], list(x[2:])) for k, x in enumerate(groups) if (k % 5 == 0) == held_out]


@cache
def groups(data):
    """By id. No group has a sentence of `union.dev`, which shares some with the pyramids."""
    measured = {
        s.strip() for row in read_fusions(data / "fusion/union.dev.jsonl") for s in row.sentences
    }
    rows = [r for x in ("train", "dev") for r in read_fusions(data / f"fusion/pyramid.{x}.jsonl")]
    found = {r.id: r.sentences for r in rows if measured.isdisjoint(map(str.strip, r.sentences))}
    return found | {name: sentences for name, _, sentences in reports(held_out=False)}


def sentences_of(row, data):
    if "cuts" in row:
        return [without(training_sentences(data)[row["id"]], cuts) for cuts in row["cuts"]]
    return [text.strip() for text in groups(data)[row["id"]]]


def drafts_of(sentences):
    analyser = joiner().model.editor.analyser
    return [
        joiner().draft(k, analyser.analyse(analyser.tokenize(s))) for k, s in enumerate(sentences)
    ]


def split(name, text, chance):
    """A row for two cuts of one everyday sentence, each without a phrase that the other has."""
    [draft] = drafts_of([text])
    r, spans = draft.reading, draft.sentence.spans
    phrases = [r.subtree(t) for t in r.tokens if r.labels[t] in OPTIONAL and r.words[t] != "of"]
    chosen = chance.sample(phrases, 2) if len(phrases) > 1 else [[0], [0]]
    if set(chosen[0]) & set(chosen[1]) or any(
        "," in (r.words[min(p) - 1], r.words[max(p) + 1]) for p in chosen
    ):
        return None
    return {"id": name, "cuts": [[spans[min(p)][0], spans[max(p)][1]] for p in chosen]}


def key(host, donor, graft):
    """The two sentences' numbers, the offsets that it replaces, and those of the phrase."""
    ours, theirs = host.sentence.spans, donor.sentence.spans
    words = [t for t in graft.tokens if donor.sentence.words[t] not in (",", "and")] or graft.tokens
    place = ours[graft.place.start - 1][1], ours[graft.place.stop][0]
    return (
        host.host,
        donor.host,
        *place,
        theirs[words[0]][0],
        theirs[words[-1]][1],
        len(graft.tokens),
    )


def marked(host, donor, graft):
    sentence = written(with_graft(host, donor, graft), host, verbatim=False)
    start = sentence.spans[graft.place.start][0]
    end = sentence.spans[graft.place.start + len(graft.tokens) - 1][1]
    return f"{sentence.text[:start]}«{sentence.text[start:end]}»{sentence.text[end:]}"


def judged():
    return [row for path in sorted(LABELS.glob("joins-*.jsonl")) for row in stored(path.stem)]


def ask(args):
    chance = random.Random(args.seed)
    done = {(row["id"], *verdict[1:]) for row in judged() for verdict in row["verdicts"]}
    everyday = [x for x in training_sentences(args.data).items() if ":" not in x[0]]
    rows = [{"id": name} for name in groups(args.data)]
    rows += filter(None, (split(*x, chance) for x in chance.sample(everyday, args.everyday)))
    chance.shuffle(rows)
    sheets, index, seen = [[]], [[]], set()
    for row in rows:
        drafts = drafts_of(sentences_of(row, args.data))
        pairs = [(a, b) for a, b in permutations(drafts, 2) if (a.text, b.text) not in seen]
        for host, donor in chance.sample(pairs, min(len(pairs), args.pairs)):
            seen.add((host.text, donor.text))
            grafts = {
                marked(host, donor, graft).translate({171: None, 187: None}): graft
                for graft in joiner().compare(host, donor).grafts()
                if (row["id"], *key(host, donor, graft)) not in done
                and joiner().model.before.chances(graft.features)[0] >= args.least
            }
            if len(index[-1]) >= GRAFTS_A_SHEET:
                sheets.append([])
                index.append([])
            sheets[-1] += [f"\nA: {host.text}\nB: {donor.text}"] * bool(grafts)
            for graft in chance.sample(list(grafts.values()), min(len(grafts), GRAFTS_A_PAIR)):
                index[-1].append([row, key(host, donor, graft)])
                sheets[-1].append(f"{len(index[-1])}. {marked(host, donor, graft)}")
        if sum(map(len, index)) >= args.count:
            break
    args.sheets.mkdir(parents=True, exist_ok=True)
    for k, (lines, keys) in enumerate(zip(sheets, index, strict=True)):
        (args.sheets / f"{k:03}.sheet").write_text("\n".join(lines).lstrip() + "\n", "utf-8")
        (args.sheets / f"{k:03}.keys").write_text(json.dumps(keys))
    print(f"Wrote {sum(map(len, index))} grafts on {len(sheets)} sheets.")


def add(args):
    verdicts = defaultdict(list)
    for path in sorted(args.sheets.glob("*.verdicts")):
        keys = json.loads(path.with_suffix(".keys").read_text())
        for number, label in re.findall(rf"(\d+)\W+({'|'.join(VERDICTS)})", path.read_text()):
            row, where = keys[int(number) - 1]
            verdicts[json.dumps(row)].append([label, *where])
    store(args.name, [json.loads(row) | {"verdicts": each} for row, each in verdicts.items()])


def examples(data):
    """With each one's group. A verdict on a graft that the guards no longer allow is left out."""
    from ownwords.training.fusion.joins import Example

    rows = defaultdict(dict)
    for row in judged():
        source = json.dumps({name: row[name] for name in row if name != "verdicts"})
        rows[source] |= {tuple(where): label for label, *where in row["verdicts"]}
    for source, labels in rows.items():
        row = json.loads(source)
        drafts = drafts_of(sentences_of(row, data))
        for host, donor in ([drafts[k] for k in pair] for pair in sorted({x[:2] for x in labels})):
            for graft in joiner().compare(host, donor).grafts():
                if label := labels.pop(key(host, donor, graft), None):
                    _, features = joiner().tried(host, donor, graft)
                    yield row["id"], Example(graft.features, features, label)


def held_out(names, found):
    """Cross-validation, with the groups of one pyramid in one fold."""
    from ownwords.training.fusion.joins import fit

    folds = np.array(
        [zlib.crc32(name.rpartition("/")[0].encode() or name.encode()) for name in names]
    )
    chances = np.zeros((len(found), len(VERDICTS)))
    for fold in range(FOLDS):
        is_held = folds % FOLDS == fold
        rest = [x for x, held in zip(found, is_held, strict=True) if not held]
        judge = fit([x.after for x in rest], [x.label for x in rest])
        chances[is_held] = [judge.chances(found[k].after) for k in np.flatnonzero(is_held)]
    return chances


def train(args):
    from common import print_header, print_row

    from ownwords.training.fusion.joins import train_joins

    names, found = zip(*examples(args.data), strict=True)
    chances, labels = held_out(names, found)[:, 0], np.array([x.label for x in found])
    print_header("Chance of good", "Grafts", *(f"{label.title()}, %" for label in VERDICTS))
    for low, high in [(0, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 0.8), (0.8, 0.9), (0.9, 1)]:
        band = labels[(chances > low) & (chances <= high)]
        print_row(f"{low} to {high}", len(band), *(100 * np.mean(band == x) for x in VERDICTS))
    corpora = ["pyramid.train.jsonl", "pyramid.dev.jsonl", "everyday/sentences", "reports.txt"]
    train_joins(found, args.output, corpora)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    verbs = parser.add_subparsers(required=True)
    own = {verb: verbs.add_parser(verb.__name__) for verb in (ask, add, train)}
    own[ask].add_argument("--sheets", type=Path, required=True)
    own[ask].add_argument("--count", type=int, default=4000)
    own[ask].add_argument("--pairs", type=int, default=4, help="of each group, at most")
    own[ask].add_argument("--everyday", type=int, default=400, help="sentences to try to split")
    own[ask].add_argument("--least", type=float, default=0.3, help="chance, by today's model")
    own[ask].add_argument("--seed", type=int, default=0)
    own[add].add_argument("sheets", type=Path)
    own[add].add_argument("name", help="the file in labels/, as joins-3")
    own[train].add_argument("-o", "--output", type=Path, default=SHIPPED_JOINS)
    for verb, each in own.items():
        each.set_defaults(verb=verb)
    args = parser.parse_args()
    args.verb(args)


if __name__ == "__main__":
    main()
