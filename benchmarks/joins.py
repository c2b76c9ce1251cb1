"""Verdicts on grafts: ids and offsets in labels/, and the sieve that is fitted to them.

ask           write sheets of grafts that have no verdicts yet
add           add judged sheets to labels/
train         fit the sieve on all the verdicts
"""

import json
import pickle
import random
import re
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from common import print_header, print_row, run_verb, verb_parsers
from groups import agreeing_pairs, is_held_out, relation, sentences_of, stories

from labels import every_round, store
from ownwords.constraints.grafts import compare
from ownwords.formats.verdicts import LABELS as VERDICTS
from ownwords.score.encoder import Encoder
from ownwords.score.join_model import SHIPPED_JOINS, JoinModel
from ownwords.tasks.fuse.drafts import with_graft, written
from ownwords.tasks.fuse.joiner import Joiner
from ownwords.text.tokens import Sentence

GRAFTS_A_SHEET, GRAFTS_A_PAIR = 500, 3


class Offer(NamedTuple):
    row: str  # as JSON: the group's id, and any cuts that make it
    key: tuple  # the two sentences' numbers, the offsets that it replaces, and those of the phrase
    host: str
    donor: Sentence
    moved: tuple
    joined: Sentence
    places: range
    features: dict

    @property
    def id(self):
        return json.loads(self.row)["id"]

    @property
    def is_between_rivals(self):
        story = stories().get(self.id)
        return bool(story) and relation(*(story[k] for k in self.key[:2])) in ("apart", "clash")

    @property
    def marked(self):
        text, spans = self.joined.text, self.joined.spans
        start, end = spans[self.places[0]][0], spans[self.places[-1]][1]
        return f"{text[:start]}«{text[start:end]}»{text[end:]}"


@cache
def joiner():
    return Joiner(JoinModel(Encoder()))


def drafts_of(sentences):
    analyser = joiner().model.editor.analyser
    return [
        joiner().draft(k, analyser.analyse(analyser.tokenize(s))) for k, s in enumerate(sentences)
    ]


def _key(host, donor, graft):
    ours, theirs = host.sentence.spans, donor.sentence.spans
    words = [t for t in graft.tokens if donor.sentence.words[t] not in (",", "and")] or graft.tokens
    place = ours[graft.place.start - 1][1], ours[graft.place.stop][0]
    phrase = theirs[words[0]][0], theirs[words[-1]][1]
    return host.host, donor.host, *place, *phrase, len(graft.tokens)


def _offers_in(data, work):
    row, pairs = work
    drafts, found = drafts_of(sentences_of(json.loads(row), data)), []
    for host, donor in ((drafts[k], drafts[m]) for k, m in sorted(pairs)):
        for graft in compare(joiner().linked(host, donor)._replace(is_one_story=True)).grafts:
            joined = written(with_graft(host, donor, graft), host, verbatim=False)
            parts = host.text, donor.sentence, graft.tokens, joined, graft.new_place, graft.features
            found.append(Offer(row, _key(host, donor, graft), *parts))
    return found


def offers(args):
    """Every graft between sentences that agree, and between some that do not. They are kept in
    the folder `work`, which must be emptied when the guards change."""
    wanted = defaultdict(set)
    for name, k, m in agreeing_pairs(args.data):
        wanted[json.dumps({"id": name})] |= {(k, m), (m, k)}
    for name in stories():
        chance = random.Random(name)
        rivals = ([chance.randrange(2), first + chance.randrange(2)] for first in (2, 4))
        wanted[json.dumps({"id": name})] |= {tuple(chance.sample(pair, 2)) for pair in rivals}
    for row, key in verdicts():
        wanted[row].add(key[:2])
    path = args.work / "grafts.pickle"
    known = pickle.loads(path.read_bytes()) if path.exists() else {}
    if fresh := [each for each in wanted.items() if each[0] not in known]:
        with ProcessPoolExecutor() as pool:
            made = pool.map(partial(_offers_in, args.data), fresh, chunksize=20)
            known |= {row: list(map(tuple, x)) for (row, _), x in zip(fresh, made, strict=True)}
        args.work.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(known))
    return [Offer(*each) for row in wanted for each in known[row]]


@cache
def verdicts():
    return {
        (json.dumps({name: row[name] for name in row if name != "verdicts"}), tuple(key)): label
        for row in every_round("joins")
        for label, *key in row["verdicts"]
    }


def label_of(offer):
    """Or None. Any join of two events, or of a contradiction, is false without a judge."""
    return "false" if offer.is_between_rivals else verdicts().get((offer.row, offer.key))


def write_sheets(folder, chosen):
    """`chosen` has a list of offers for each host and donor."""
    sheets, index = [[]], [[]]
    for own in chosen:
        if len(index[-1]) >= GRAFTS_A_SHEET:
            sheets.append([])
            index.append([])
        sheets[-1].append(f"\nA: {own[0].host}\nB: {own[0].donor.text}")
        for offer in own:
            index[-1].append([offer.row, offer.key])
            sheets[-1].append(f"{len(index[-1])}. {offer.marked}")
    folder.mkdir(parents=True, exist_ok=True)
    for k, (lines, keys) in enumerate(zip(sheets, index, strict=True)):
        (folder / f"{k:03}.sheet").write_text("\n".join(lines).lstrip() + "\n", "utf-8")
        (folder / f"{k:03}.keys").write_text(json.dumps(keys))
    print(f"Wrote {sum(map(len, index))} grafts on {len(sheets)} sheets.")


def ask(args):
    chance, sieve, chosen = random.Random(args.seed), joiner().model.sieve, []
    fresh = [
        each
        for each in offers(args)
        if re.match(args.ids, each.id) and not label_of(each)
        if sieve.chances(each.features)[0] >= args.least
    ]
    for _, own in groupby(fresh, lambda each: (each.row, each.key[:2])):
        distinct = list({each.joined.text: each for each in own}.values())
        chosen.append(chance.sample(distinct, min(len(distinct), GRAFTS_A_PAIR)))
    write_sheets(args.sheets, chance.sample(chosen, min(len(chosen), args.count)))


def add(args):
    found = defaultdict(list)
    for path in sorted(args.sheets.glob("*.verdicts")):
        keys = json.loads(path.with_suffix(".keys").read_text())
        for number, label in re.findall(rf"(\d+)\W+({'|'.join(VERDICTS)})", path.read_text()):
            row, key = keys[int(number) - 1]
            found[row].append([label, *key])
    store(args.name, [json.loads(row) | {"verdicts": each} for row, each in found.items()])


def train(args):
    """Then both models are measured on the groups that neither has learnt from."""
    from ownwords.training.fusion.joins import train_joins

    judged = [each for each in offers(args) if label_of(each) and not each.is_between_rivals]
    own = [each for each in judged if not is_held_out(each.id)]
    corpora = ["pyramid.train.jsonl", "pyramid.dev.jsonl", "everyday/sentences", "labels/"]
    train_joins([x.features for x in own], list(map(label_of, own)), args.output, corpora)
    model, held_out = JoinModel(Encoder(), args.output), [x for x in judged if is_held_out(x.id)]
    chances = [model.verdicts(x.features, x.donor, x.moved, x.joined, x.places) for x in held_out]
    good, labels = np.array(chances)[:, 0], np.array(list(map(label_of, held_out)))
    print_header("Chance of good", "Grafts", *(f"{label.title()}, %" for label in VERDICTS))
    for low, high in pairwise([0, 0.3, 0.5, 0.7, 0.8, 0.9, 1]):
        band = labels[(good > low) & (good <= high)]
        print_row(f"{low} to {high}", len(band), *(100 * np.mean(band == x) for x in VERDICTS))


if __name__ == "__main__":
    parser, own = verb_parsers(__doc__, ask, add, train)
    for each in (ask, train):
        own[each].add_argument("--work", type=Path, required=True, help="a folder for the grafts")
    own[ask].add_argument("--sheets", type=Path, required=True)
    own[ask].add_argument("--count", type=int, default=2000, help="of hosts with their donors")
    own[ask].add_argument("--ids", default="", help="a pattern for how the groups' ids start")
    own[ask].add_argument("--least", type=float, default=0.3, help="chance, by today's sieve")
    own[ask].add_argument("--seed", type=int, default=0)
    own[add].add_argument("sheets", type=Path)
    own[add].add_argument("name", help="the file in labels/, as joins-3")
    own[train].add_argument("-o", "--output", type=Path, default=SHIPPED_JOINS)
    run_verb(parser)
