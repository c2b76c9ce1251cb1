"""A mild trim of whole paragraphs: how many a blind judge finds fit to publish."""

from pathlib import Path

import numpy as np
from common import argument_parser, print_header, print_row
from judging import verdicts_on

import ownwords
from ownwords.formats.pairs import read_texts

RATE, WELL_USED = 0.85, 0.95

if __name__ == "__main__":
    parser = argument_parser(__doc__, model=False)
    parser.add_argument("--model", action="append", help="measure these, not the shipped ones")
    parser.add_argument("--sheets", type=Path, help="the folder of sheets and their verdicts")
    args = parser.parse_args()
    texts = read_texts(args.data / "everyday" / f"paragraphs.{args.split}.jsonl")
    made = {
        model: [result.text for result in ownwords.compress_many(texts, rate=RATE, model=model)]
        for model in args.model or [None, "accurate"]
    }
    pairs = {pair for outputs in made.values() for pair in zip(texts, outputs, strict=True)}
    labels = verdicts_on(pairs, args.sheets)

    kinds = ("good", "weak", "broken", "false")
    print_header("Model", "Good, and the budget used", *map(str.title, kinds), "Budget used")
    for model, outputs in made.items():
        own = np.array([labels[pair] for pair in zip(texts, outputs, strict=True)])
        budgets = [int(RATE * len(text.split())) for text in texts]
        used = np.array([len(output.split()) for output in outputs]) / budgets
        passed = (own == "good") & (used >= WELL_USED)
        shares = (100 * np.mean(share) for share in [passed, *(own == x for x in kinds), used])
        print_row(model or "Default", *shares)
