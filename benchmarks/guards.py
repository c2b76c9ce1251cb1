"""Whether the promises hold on every test set, and the time that guards and budgets take."""

import math
import re
from statistics import fmean

from common import CORPORA, argument_parser, corpus, print_header, print_row, sample
from speed import end_to_end, interleaved

import ownwords
from ownwords.constraints.units import CHARACTERS, WORDS, model_tokens
from ownwords.english.detokenize import detokenize
from ownwords.evaluation.compression import reference_length
from ownwords.formats.pairs import read_texts

RATES = (0.2, 0.35, 0.5, 0.65, 0.8)
TOKENIZER = "openai-community/gpt2"


def plain_words(text):
    return {"a" if word == "an" else word for word in re.findall(r"\w+", text.lower())}


def promises(engine, args):
    texts = [detokenize(pair.text) for name in CORPORA for pair in sample(corpus(args, name), 200)]
    texts += read_texts(args.data / "compression" / f"everyday.{args.split}.jsonl")
    print_header(
        "Unit", "Requests", "Infeasible", "Over budget", "With a new word", "Budget used, %"
    )
    for option, unit in {
        "words": WORDS,
        "chars": CHARACTERS,
        "tokens": model_tokens(TOKENIZER),
    }.items():
        rows = [
            {"text": text, option: max(math.floor(rate * unit.measure(text)), 1)}
            for text in texts
            for rate in RATES
        ]
        outcomes = zip(rows, engine.compress_many(rows, tokenizer=TOKENIZER), strict=True)
        answered = [(r, o.text) for r, o in outcomes if not isinstance(o, ownwords.InfeasibleError)]
        over = sum(unit.measure(text) > row[option] for row, text in answered)
        new = sum(not plain_words(text) <= plain_words(row["text"]) for row, text in answered)
        used = fmean(unit.measure(text) / row[option] for row, text in answered)
        print_row(unit.name, len(rows), len(rows) - len(answered), over, new, 100 * used)


def times(engine, args):
    pairs = corpus(args, "google")[:500]
    by_words = [{"text": p.text, "words": reference_length(p)} for p in pairs]
    by_chars = [{"text": p.text, "chars": len(p.references[0])} for p in pairs]
    runs = [
        end_to_end(engine, by_words, guards=False),
        end_to_end(engine, by_words),
        end_to_end(engine, by_chars),
    ]
    unguarded, guarded, characters = interleaved(runs)
    print_header("Time", "Ratio")
    print_row("With guards against without", f"{guarded / unguarded:.2f}")
    print_row("`--chars` against `--words`", f"{characters / guarded:.2f}")
    tenth = " ".join(pair.text for pair in corpus(args, "google", "train")[:100])
    short, long = interleaved(
        [lambda n=n: engine.compress(" ".join([tenth] * n), rate=0.3) for n in (1, 10)], 1
    )
    print_row(f"One item of {10 * len(tenth) // 1000} kB against a tenth of it", long / short)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (promises, times)}
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    for name in [args.only] if args.only else parts:
        parts[name](ownwords.load(args.model), args)
