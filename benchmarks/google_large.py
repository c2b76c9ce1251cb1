"""Write the rows of google-large that have no <unk>, with numbers put back for its ##."""

import argparse
import gzip
import json
import random
from pathlib import Path

from ownwords.english.detokenize import detokenize

NUMBERS = ["12", "15", "20", "24", "30", "50", "100", "250", "2.5", "1,000", "2012"]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    chance = random.Random(0)
    path = parser.parse_args().data / "compression/google-large.train.jsonl.gz"
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if "<unk>" not in row["text"]:
                number = chance.choice(NUMBERS)
                text, reference = (
                    detokenize(part.replace("##", number))
                    for part in (row["text"], row["references"][0])
                )
                print(json.dumps({"id": row["id"], "text": text, "references": [reference]}))
