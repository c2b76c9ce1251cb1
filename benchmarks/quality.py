"""F1 of each decoder at the reference's length, beside the first words."""

from dataclasses import replace

from common import CORPORA, argument_parser, corpus, news_engine, print_header, print_row

import ownwords
from ownwords.evaluation.compression import evaluate, measure, reference_length, summarise

SYSTEMS = {
    "`dp-2gr`": {"decoder": "dp-2gr"},
    "`dp-dep`": {"decoder": "dp-dep"},
    "`dp-2gr-dep`": {},
    "With guards, at most that length": {"exact": False, "guards": True},
}


def report(name, system, figures):
    kind = "thesis" if CORPORA[name][1] else "word"
    grams = [figures[f"{kind}_f1_{n}"] for n in range(1, 5)]
    trees = [figures.get("tree_f1", ""), figures["reparse_f1"]]
    print_row(f"`{name}`", system, *grams, *trees)


if __name__ == "__main__":
    args = argument_parser(__doc__).parse_args()
    engine = news_engine(args.model)
    print_header("Set", "System", "1-gram", "2-gram", "3-gram", "4-gram", "Tree", "Reparse")
    for name, (_, pretokenized) in CORPORA.items():
        pairs = corpus(args, name)
        firsts = [{"text": " ".join(p.text.split()[: reference_length(p)])} for p in pairs]
        measured = list(measure(engine, pairs, firsts, pretokenized=pretokenized))
        report(name, "The first words", summarise(measured))
        for system, options in SYSTEMS.items():
            report(name, system, evaluate(engine, pairs, pretokenized=pretokenized, **options))
        edits = [replace(pair, style="edit") for pair in pairs]
        figures = evaluate(ownwords.load(args.model), edits, pretokenized=pretokenized)
        report(name, "The default `edit` style", figures)
