"""Time and memory, each time as a ratio to a yardstick run on the same sentences and cores."""

import itertools
import json
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from common import argument_parser, corpus, print_header, print_row
from tokenizers import Tokenizer

import ownwords
from ownwords.evaluation.compression import reference_length
from ownwords.score.pretrained import MINILM
from ownwords.score.runtime import open_session
from ownwords.workers import all_cores, in_order

COMMAND = [sys.executable, "-m", "ownwords", "compress"]


def seconds(function):
    started = time.perf_counter()
    function()
    return time.perf_counter() - started


def bare_encoder(texts, jobs=None):
    graph, vocabulary = MINILM.fetch(MINILM.weights), MINILM.vocabulary()
    session, tokenizer = open_session(graph), Tokenizer.from_file(str(vocabulary))
    tokenizer.no_padding()
    tokenizer.no_truncation()

    def encode(text):
        ids = np.array([tokenizer.encode(text).ids])
        session.run(
            None, {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        )

    return lambda: list(in_order(encode, texts, jobs))


def llmlingua_network(texts):
    import torch
    from transformers import AutoModel, AutoTokenizer

    name = "google-bert/bert-base-multilingual-cased"
    tokenizer, network = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
    torch.set_num_threads(all_cores())

    @torch.inference_mode()
    def run():
        for text in texts:
            network(**tokenizer(text, return_tensors="pt"))

    return run


def end_to_end(engine, rows, **options):
    """From JSON lines to JSON lines."""
    lines = [json.dumps(row) for row in rows]

    def run():
        for outcome in engine.compress_many(map(json.loads, lines), **options):
            json.dumps(outcome.to_record())

    return run


def interleaved(runs, rounds=3):
    """The median time of each, warm, taking turns so that noise falls on all alike."""
    times = [[seconds(run) for run in runs] for _ in range(rounds + 1)][1:]
    return [median(column) for column in zip(*times, strict=True)]


def ladder_ratio(engine, text, style):
    run = partial(engine.compress, text, style=style)
    every, one = interleaved([partial(run, ladder=True), partial(run, rate=0.5)], 1)
    return every / one


def resident_megabytes(texts, lines):
    """Peak memory of the command after a tenth of the lines, and after all of them (Linux)."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "lines.txt"
        numbered = zip(range(lines + 2000), itertools.cycle(texts))
        path.write_text("".join(f"Item{k}: {text}\n" for k, text in numbered), encoding="utf-8")
        peaks = []
        command = [*COMMAND, path, "--rate", "0.5"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as process:
            for done, _ in enumerate(process.stdout, 1):
                if done in (lines // 10, lines):
                    status = Path(f"/proc/{process.pid}/status").read_text()
                    peaks.append(int(status.split("VmHWM:")[1].split()[0]) // 1024)
        return peaks


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--llmlingua", action="store_true", help="needs transformers and PyTorch")
    parser.add_argument("--memory", type=int, metavar="LINES", help="also run this many lines")
    args = parser.parse_args()
    engine = ownwords.load(args.model)
    pairs = corpus(args, "google")
    texts = [pair.text for pair in pairs]
    rows = [{"text": p.text, "words": reference_length(p)} for p in pairs]

    print_header("Measure", "Result")
    turns = [
        [
            *(end_to_end(engine, rows[part], jobs=jobs) for jobs in (None, 1)),
            *(bare_encoder(texts[part], jobs) for jobs in (None, 1)),
        ]
        for part in (slice(start, start + 250) for start in range(0, len(rows), 250))
    ]
    ours, alone, bare, bare_alone = np.sum([interleaved(runs, 5) for runs in turns], axis=0)
    print_row(f"Sentences a second, {all_cores()} cores", f"{len(rows) / ours:.0f}")
    print_row("Time against the bare encoder", f"{ours / bare:.2f}")
    print_row(f"{all_cores()} cores against one", f"{alone / ours:.2f}")
    print_row("The same for the bare encoder", f"{bare_alone / bare:.2f}")
    if args.llmlingua:
        runs = [end_to_end(each, rows[:200]) for each in (engine, ownwords.load("accurate"))]
        theirs, default, accurate = interleaved([llmlingua_network(texts[:200]), *runs])
        print_row(
            "Times faster than the LLMLingua-2 network: default, `accurate`",
            f"{theirs / default:.1f}, {theirs / accurate:.1f}",
        )

    commands = [[*COMMAND, "--words", "10", "-t", texts[0]], [*COMMAND[:-1], "--help"]]
    starts = interleaved(
        [lambda c=each: subprocess.run(c, check=True, capture_output=True) for each in commands], 5
    )
    print_row("One sentence from a cold process; `--help`", "{:.2f} s; {:.2f} s".format(*starts))
    words = "; and ".join(text.rstrip(".") for text in texts[:30]).replace(".", "").split()[:400]
    runs = [lambda r=rate: engine.compress(" ".join(words), rate=r) for rate in (0.2, 0.5, 0.8)]
    print_row("A 400-word sentence, slowest of three rates", f"{max(interleaved(runs, 1)):.2f} s")
    ladders = {
        "a sentence": texts[0],
        "250 unsplit words": " ".join(words[:250]),
        "1,000 words in sentences": " ".join(" ".join(texts[:60]).split()[:1000]),
    }
    for name, text in ladders.items():
        ratios = (f"{ladder_ratio(engine, text, style):.1f}" for style in ("edit", "news"))
        print_row(f"`--ladder` against one budget, on {name}: default, `news`", ", ".join(ratios))
    if args.memory:
        early, late = resident_megabytes(texts, args.memory)
        print_row(
            f"Peak memory after {args.memory // 10:,} and {args.memory:,} lines",
            f"{early}, {late} MB",
        )
