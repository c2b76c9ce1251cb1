"""Does shortening break real Markdown and HTML? Over 50 files from the folders that are named."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import chain, zip_longest
from pathlib import Path
from statistics import median

from common import print_header, print_row
from release import ROOT, checked_out, importing

import ownwords
from ownwords.evaluation.structure import counts, first_fault

RATES = (0.9, 0.7, 0.4)
WORDS = range(150, 1200)
ROUNDS, BATCH = 3, 16
_TIMED = """
import json, sys, time, ownwords
engine = ownwords.load()
for line in sys.stdin:
    started = time.process_time()
    list(engine.compress_many(json.loads(line), rate=0.6, jobs=1))
    print(time.process_time() - started, flush=True)
"""


def chosen(folders, count, seed):
    """From each folder and format by turns, so that no one project fills the sample."""
    groups = defaultdict(list)
    for folder in folders:
        for suffix in ("md", "html"):
            paths = sorted(folder.rglob(f"*.{suffix}"))
            random.Random(seed).shuffle(paths)
            groups[folder, suffix] = paths
    seen = set()
    for path in filter(None, chain.from_iterable(zip_longest(*groups.values()))):
        text = path.read_text("utf-8", errors="replace") if path.is_file() else ""
        if len(text.split()) in WORDS and text[:200] not in seen and len(seen) < count:
            seen.add(text[:200])
            yield path, text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--outputs", type=Path, help="a folder to write the outputs to")
    parser.add_argument("--sentences", type=Path, help="also time these, which are JSON Lines")
    parser.add_argument("--commit", default="5bd350a", help="the last without documents")
    args = parser.parse_args()
    if args.sentences:
        texts = [json.loads(line)["text"] for line in args.sentences.open(encoding="utf-8")]
        print(f"Plain sentences, time against `{args.commit}`: {slowdown(args.commit, texts):.3f}")
    if args.folders:
        structure(args)


def slowdown(commit, texts):
    """The median ratio of CPU times, with each small batch given to both sources by turns."""
    with tempfile.TemporaryDirectory() as folder:
        runs = [timer(checked_out(commit, folder)), timer(ROOT / "src")]
        for run in runs:
            run(texts)  # which compiles the kernels
        ratios = []
        for start in range(0, ROUNDS * len(texts), BATCH):
            batch = texts[start % len(texts) :][:BATCH]
            order = random.Random(start).sample(range(2), 2)
            times = {k: runs[k](batch) for k in order}
            ratios.append(times[1] / times[0])
    return median(ratios)


def timer(source):
    command, pipe = [sys.executable, "-c", _TIMED], subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=importing(source))

    def run(texts):
        print(json.dumps(texts), file=process.stdin, flush=True)
        return float(process.stdout.readline())

    return run


def structure(args):
    engine, files = ownwords.load(), list(chosen(args.folders, args.count, args.seed))
    print(len(files), "files:", dict(Counter(path.suffix for path, _ in files)))
    kinds = ("headings", "code blocks", "tables")
    print_header("Verb", "Rate", "Answered", "Broken", "Budget used", *(f"{x} kept" for x in kinds))
    for verb in ("compress", "summarize"):
        for rate in RATES:
            broken, used, had, kept = 0, [], Counter(), Counter()
            for k, (path, text) in enumerate(files):
                is_html = path.suffix == ".html"
                had += counts(text, is_html)
                try:
                    output = getattr(engine, verb)(text, rate=rate).text
                except ownwords.InfeasibleError as error:
                    print(f"{path}: {error}")
                    continue
                if fault := first_fault(text, output, is_html, verb == "summarize"):
                    print(f"{k} {path}: {fault}")
                    broken += 1
                used.append(100 * len(output.split()) / int(rate * len(text.split())))
                kept += counts(output, is_html)
                if args.outputs:
                    (args.outputs / f"{k}.{verb}.{rate}{path.suffix}").write_text(output, "utf-8")
            shares = (100 * kept[kind] / max(had[kind], 1) for kind in kinds)
            answered = 100 * len(used) / len(files)
            print_row(verb, rate, answered, broken, sum(used) / max(len(used), 1), *shares)


if __name__ == "__main__":
    main()
