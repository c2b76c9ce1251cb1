"""Write everyday training sentences of the kinds that the treebanks lack, one JSON row each."""

import json
import random

from common import argument_parser

from ownwords.formats.pairs import read_rows

# Of every 40 sentences. The teacher is slow, and the analyser has read much news already.
SHARES = {
    **{"pubmed": 8, "scitldr": 6, "policy": 6, "course": 3, "httpx": 2, "plain": 2},
    **{"rev": 5, "fairytale": 5, "google": 3},
}

if __name__ == "__main__":
    parser = argument_parser(__doc__, model=False, split=False)
    parser.add_argument("--rows", type=int, default=2400, help="fewer are the start of more")
    args = parser.parse_args()
    texts = {source: [] for source in SHARES}
    for _, row in read_rows(args.data / "everyday/sentences.jsonl.gz"):
        if row["split"] == "train" and row["source"] in SHARES:
            texts[row["source"]].append(row["text"])
    for group in texts.values():
        random.Random(0).shuffle(group)
    turns = [source for source, share in SHARES.items() for _ in range(share)]
    for number in range(args.rows):
        if left := texts[turns[number % len(turns)]]:
            print(json.dumps({"text": left.pop()}))
