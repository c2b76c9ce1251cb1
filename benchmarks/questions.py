"""`summarize --query` beside BM25 and a stock reranker: answers kept, a reader's F1, the quality of
the cuts, and time. Needs transformers. What those compute is kept in --cache for the next run."""

import time
from collections import Counter
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from common import argument_parser, print_header, print_row, sample, says
from judging import verdicts_on
from question_baselines import Remembered, best_first, bm25, read, rerank, sentences_of, squad_f1

import ownwords
from ownwords.formats.questions import read_questions
from ownwords.formats.verdicts import LABELS
from ownwords.tasks.summarize.rendering import Rendering

KINDS, BUDGETS = ("wikipedia", "stories"), (25, 50, 100)
JUDGED, TIMED = 300, 12


@cache
def questions(kind):
    return read_questions(args.data / "questions" / f"{kind}.{args.split}.jsonl.gz")


def asked_of(kind):
    return sample(questions(kind), args.stories if kind == "stories" else None)


def ranked_by(score):
    def system(question, words):
        sentences = sentences_of(question.documents)
        return best_first(sentences, score(question.query, sentences), words)

    return system


def summary(query, documents, words):
    try:
        return engine.summarize(documents, query=query, words=words, jobs=1)
    except ownwords.InfeasibleError:
        return ownwords.Summary("", ())


def ours(question, words):
    return outputs(question.query, question.documents, words)[0]


def with_sentences(query, documents, words):
    """The output, and each of its sentences beside its original."""
    with patch.object(Rendering, "of", autospec=True, side_effect=Rendering.of) as render:
        text = summary(query, documents, words).text
    chosen = render.call_args and render.call_args.args[1]
    cuts = chosen.cuts.values() if chosen else ()
    return text, [(cut.passage.text, cut.text) for cut in cuts if cut.passage.is_prose]


@contextmanager
def reading_once():
    """A window's pass through our reranker is the same at every budget."""
    reranker, known = engine.relevance_model.reranker, {}

    def once(step):
        def run(window, *rest):
            if len(known) > 500:
                known.clear()
            key = step.__name__, window.pieces.tobytes()
            return known.get(key) or known.setdefault(key, step(window, *rest))

        return run

    with patch.multiple(reranker, early=once(reranker.early), late=once(reranker.late)):
        yield


def systems():
    return {
        "BM25": ranked_by(bm25),
        "The reranker": ranked_by(Remembered(args.cache / "reranker.jsonl", rerank)),
        "ownwords": ours,
    }


def answers():
    print_header("Answers kept, %", *(f"`{kind}`, {n}" for kind in KINDS for n in BUDGETS))
    for name, system in systems().items():
        shares = []
        for kind in KINDS:
            kept = [[says(system(q, n), q.answers) for n in BUDGETS] for q in asked_of(kind)]
            shares += [100 * fmean(column) for column in zip(*kept, strict=True)]
        print_row(name, *shares)


def reader():
    answer = Remembered(args.cache / "reader.jsonl", read)
    print_header("Context", "Words", "The reader's F1")
    asked = questions("wikipedia")[: args.read]
    tenths = [len(" ".join(q.documents).split()) // 10 for q in asked]
    for name, system in {"All the words": None, **systems()}.items():
        if name in ("All the words", "ownwords") or args.read_baselines:
            pairs = zip(asked, tenths, strict=True)
            contexts = [system(q, n) if system else "\n\n".join(q.documents) for q, n in pairs]
            f1 = [
                squad_f1(answer(c, q.query), q.answers)
                for c, q in zip(contexts, asked, strict=True)
            ]
            print_row(name, fmean(len(c.split()) for c in contexts), 100 * fmean(f1))


def cuts():
    """A seeded sample of the sentences that were cut, in all the outputs of `answers`."""
    asked = [(q, words) for kind in KINDS for q in asked_of(kind) for words in BUDGETS]
    pairs = [pair for q, n in asked for pair in outputs(q.query, q.documents, n)[1]]
    shortened = [(a, b) for a, b in pairs if len(a.split()) > len(b.split())]
    judged = sample(shortened, JUDGED)
    labels = verdicts_on(judged, args.sheets)
    counts = Counter(labels[pair] for pair in judged)
    print_header("Sentences", "Cut, %", "Judged", *(f"{label}, %" for label in LABELS))
    shares = (100 * counts[label] / len(judged) for label in LABELS)
    print_row(len(pairs), 100 * len(shortened) / len(pairs), len(judged), *shares)


def speed():
    """Processor time, by turns, so that it does not matter how many threads each uses."""
    contenders = {
        "The reranker, on sentences": lambda q: rerank(q.query, sentences_of(q.documents)),
        "The reranker, on whole passages": lambda q: rerank(
            q.query, [("", d) for d in q.documents], 2
        ),
        **{
            f"ownwords, {n} words": lambda q, n=n: summary(q.query, q.documents, n)
            for n in (25, 100)
        },
    }
    spent = Counter()
    for number, question in enumerate(questions("wikipedia")[: TIMED + 1]):
        for name, contender in contenders.items():
            start = time.process_time()
            contender(question)
            spent[name] += (time.process_time() - start) * (number > 0)
    print_header("Ten passages", "ms", "Against the first")
    for name, seconds in spent.items():
        print_row(
            name, round(1000 * seconds / TIMED), f"{seconds / next(iter(spent.values())):.2f}"
        )


if __name__ == "__main__":
    tables = {table.__name__: table for table in (speed, answers, reader, cuts)}
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=tables, action="append")
    parser.add_argument("--cache", type=Path, default=Path("build/questions"))
    parser.add_argument("--sheets", type=Path, help="where cuts that have no verdict yet are put")
    parser.add_argument("--stories", type=int, help="take a seeded sample of so many questions")
    parser.add_argument("--read", type=int, default=200, help="how many questions the reader gets")
    parser.add_argument("--read-baselines", action="store_true", help="give theirs to the reader")
    parser.add_argument("--resume", action="store_true", help="keep our outputs of the last run")
    args = parser.parse_args()
    engine = ownwords.load(args.model)
    outputs = Remembered(args.cache / "ownwords.jsonl", with_sentences)
    if not args.resume:
        outputs.forget()
    for name in args.only or tables:
        with nullcontext() if name == "speed" else reading_once():
            tables[name]()
