"""Summaries: word F1 beside sumy, the survival of answers, and time against length. Needs sumy."""

import json
import re
import resource
from collections import defaultdict
from dataclasses import asdict, replace
from functools import cache
from itertools import accumulate, product
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from common import RememberingAnalyser, argument_parser, corpus, print_header, print_row, says
from speed import bare_encoder, seconds

import ownwords
from ownwords.english.detokenize import detokenize
from ownwords.evaluation.overlap import word_f1
from ownwords.formats.summaries import read_summaries
from ownwords.tasks.summarize.salience import Weights
from ownwords.tasks.summarize.task import summarize
from ownwords.tasks.verbs import SUMMARIZE
from ownwords.text.sentences import split_sentences

WORDS = 20
# Two values of each weight, in eight settings in which every two weights meet in every way.
GRID = [
    Weights(
        centrality=(0.4, 0.8)[a],
        function_word=(0.5, 1.0)[b],
        pair=(1.5, 1.0)[c],
        predicate=(3.5, 1.7)[a ^ b],
        damage=(0.5, 0.25)[a ^ c],
        sentence=(0.2, 1.0)[b ^ c],
        aside=(4.0, 2.0)[a ^ b ^ c],
    )
    for a, b, c in product((0, 1), repeat=3)
]


def opinosis(engine):
    rows = read_summaries(args.data / "summaries" / "opinosis.jsonl")

    def scores(texts):
        pairs = zip(texts, rows, strict=True)
        return 100 * np.array([[word_f1(t, r.references, n) for n in (1, 2)] for t, r in pairs])

    def ours(weights):
        runner = SUMMARIZE.over(lambda: engine, {"words": WORDS}, jobs=None)
        runner = replace(runner, stages=lambda requests: summarize(requests, weights))
        return [runner.one({"sentences": r.texts}).text for r in rows]

    print_header("System", "1-gram", "2-gram")
    print_row("The first words", *scores(cut(" ".join(row.texts)) for row in rows).mean(axis=0))
    for name in ("LexRank", "TextRank", "SumBasic", "KL"):
        print_row(f"sumy's {name}", *scores(sumy(name, row.texts) for row in rows).mean(axis=0))
    engine.model.analyser = RememberingAnalyser(engine.model.analyser, keep_layers=True)
    grid = np.array([scores(ours(weights)) for weights in GRID])
    print_row("Shipped defaults", *grid[GRID.index(Weights())].mean(axis=0))
    print_row("The mean of the eight settings", *grid.mean(axis=(0, 1)))
    others = grid.sum(axis=(1, 2))[:, None] - grid.sum(axis=2)
    print_row("Leave-one-out", *grid[others.argmax(axis=0), np.arange(len(rows))].mean(axis=0))
    if args.grid:
        for weights, each in zip(GRID, grid, strict=True):
            print_row(asdict(weights), *each.mean(axis=0))


def cut(text):
    return " ".join(text.split()[:WORDS])


def sumy(name, sentences):
    """Its sentences from the best down, cut at the budget."""
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.summarizers import kl, lex_rank, sum_basic, text_rank
    from sumy.utils import get_stop_words

    known = {**vars(kl), **vars(lex_rank), **vars(sum_basic), **vars(text_rank)}
    summarizer = known[f"{name}Summarizer"](Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    tokenizer = SimpleNamespace(to_words=lambda text: re.findall(r"[^\W\d_]+", text))
    document = ObjectDocumentModel([Paragraph([Sentence(s, tokenizer) for s in sentences])])
    ranked = []
    summarizer(document, lambda infos: ranked.extend(str(i.sentence) for i in infos) or infos)
    return cut(" ".join(ranked))


def questions(split):
    """(the document's sentences, the question, its answer). The labels are a model's."""
    pairs, documents = {pair.id: pair for pair in corpus(args, "written", split)}, defaultdict(list)
    for key, pair in pairs.items():
        documents[key.rpartition(".")[0]].append(detokenize(pair.text))
    for line in Path(__file__).with_name("questions.jsonl").read_text("utf-8").splitlines():
        if (row := json.loads(line))["split"] == split:
            answer = detokenize(
                " ".join(pairs[row["sentence"]].text.split()[slice(*row["answer"])])
            )
            yield documents[row["sentence"].rpartition(".")[0]], row["question"], answer


def answers(engine):
    vector = cache(engine.model.analyser.encoder.for_sentences.vector)

    def ranked(sentences, query, budget):
        kept = []
        for sentence in sorted(sentences, key=lambda each: -vector(each) @ vector(query)):
            if len(" ".join([*kept, sentence]).split()) <= budget:
                kept.append(sentence)
        return " ".join(kept)

    systems = {
        "Whole sentences, ranked by the encoder": ranked,
        "`summarize --query`": lambda s, q, n: engine.summarize(" ".join(s), query=q, words=n).text,
    }
    asked = list(questions("test" if args.split == "test" else "train"))
    print_header(f"Answers lost, of {len(asked)}", "At a fifth", "At a tenth")
    for title, system in systems.items():
        print_row(
            title,
            *(
                sum(
                    not says(system(s, q, len(" ".join(s).split()) // part), [a])
                    for s, q, a in asked
                )
                for part in (5, 10)
            ),
        )


def scale(engine):
    texts = [pair.text for pair in corpus(args, "google", "train")]
    sizes = list(accumulate(len(text.split()) for text in texts))
    documents = [
        "\n\n".join(texts[: np.searchsorted(sizes, words) + 1]) for words in (10_000, 100_000)
    ]
    yardstick = bare_encoder([s.text[slice(*whole(s))] for s in split_sentences(documents[1])])
    engine.summarize(documents[0], words=50, query="warm")
    print_header("100,000 words", "Seconds", "Against 10,000", "Against the bare encoder")
    for title, options in {
        "`--words 150`": {"words": 150},
        "`--words 500 --query`": {"words": 500, "query": "Which firms have cut jobs?"},
        "`--rate 0.2`": {"rate": 0.2},
    }.items():
        short, long = (seconds(lambda d=d, o=options: engine.summarize(d, **o)) for d in documents)
        print_row(title, long, long / short, f"{long / seconds(yardstick):.2f}")
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


def whole(sentence):
    return sentence.spans[0][0], sentence.spans[-1][1]


if __name__ == "__main__":
    tables = {table.__name__: table for table in (scale, answers, opinosis)}
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=tables)
    parser.add_argument("--grid", action="store_true", help="print every setting's F1")
    args = parser.parse_args()
    for name in [args.only] if args.only else tables:
        tables[name](ownwords.load(args.model))
