"""Labels on pairs of sentences: how they are related, and what each says that the other does not.

ask           write sheets of pairs that have no labels yet
add           add answered sheets to labels/

An answer is a line such as `7 same | on Friday; a ... farmer | -`: the pair's number, its relation,
and the new phrases of each sentence.
"""

import json
import random
import re
from pathlib import Path

from common import run_verb, verb_parsers
from groups import agreeing_pairs, groups

from labels import every_round, store
from ownwords.score.reader.questions import RELATIONS

PAIRS_A_SHEET = 300


def ask(args):
    done = {(row["id"], *row["pair"]) for row in every_round("pairs")}
    fresh = [x for x in agreeing_pairs(args.data) if x not in done and re.match(args.ids, x[0])]
    chosen = random.Random(0).sample(fresh, min(args.count, len(fresh)))
    args.sheets.mkdir(parents=True, exist_ok=True)
    for k, start in enumerate(range(0, len(chosen), PAIRS_A_SHEET)):
        keys, texts = chosen[start : start + PAIRS_A_SHEET], groups(args.data)
        lines = (
            f"{n}.\nA: {texts[x][a]}\nB: {texts[x][b]}\n" for n, (x, a, b) in enumerate(keys, 1)
        )
        (args.sheets / f"{k:03}.sheet").write_text("".join(lines), "utf-8")
        (args.sheets / f"{k:03}.keys").write_text(json.dumps(keys))


def offsets(text, phrases):
    """The start and end of each phrase, or None if one is not in the text."""
    found = []
    for phrase in (each.strip() for each in phrases.split(";") if each.strip(" -")):
        words = ".*?".join(re.escape(part.strip()) for part in phrase.split("..."))
        pattern = re.compile(rf"(?<!\w){words}(?!\w)", re.IGNORECASE)
        if not (match := pattern.search(text, found[-1] if found else 0) or pattern.search(text)):
            return None
        found += match.span()
    return found


def add(args):
    rows, answer = [], re.compile(rf"(\d+)\W+({'|'.join(RELATIONS)}) *\|(.*)\|(.*)")
    for path in sorted(args.sheets.glob("*.answers")):
        keys = json.loads(path.with_suffix(".keys").read_text())
        for number, relation, *phrases in answer.findall(path.read_text("utf-8")):
            name, *pair = keys[int(number) - 1]
            texts = [groups(args.data)[name][k] for k in pair]
            new = list(map(offsets, texts, phrases))
            rows.append({"id": name, "pair": pair, "relation": relation, "new": new})
    store(args.name, rows)
    print(f"Added {len(rows)} pairs, {sum(None in row['new'] for row in rows)} of them in part.")


if __name__ == "__main__":
    parser, own = verb_parsers(__doc__, ask, add)
    own[ask].add_argument("--sheets", type=Path, required=True)
    own[ask].add_argument("--count", type=int, default=2400)
    own[ask].add_argument("--ids", default="", help="a pattern for how the groups' ids start")
    own[add].add_argument("sheets", type=Path)
    own[add].add_argument("name", help="the file in labels/, as pairs-3")
    run_verb(parser)
