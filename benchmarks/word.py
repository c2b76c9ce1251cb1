"""A Word file of 10,000 words against the same words as plain text, in time."""

import random
import tempfile
import time
from pathlib import Path
from statistics import median

import docx
from common import argument_parser, print_header, print_row

import ownwords
from ownwords.formats.pairs import read_texts

WORDS, BUDGET, ROUNDS = 10_000, 3_000, 3


def paragraphs_of(data):
    """The everyday paragraphs, and then the same again."""
    texts = [" ".join(x.split()) for x in read_texts(data / "everyday" / "paragraphs.dev.jsonl")]
    chosen, words = [], 0
    while words < WORDS:
        chosen.append(texts[len(chosen) % len(texts)])
        words += len(chosen[-1].split())
    return chosen


def write_word(paragraphs, path):
    """In runs of a few words, some in italics, as much editing in Word leaves them. Every
    tenth paragraph comes under a heading and a table."""
    document, chance = docx.Document(), random.Random(0)
    for k, text in enumerate(paragraphs):
        if k % 10 == 0:
            document.add_heading(f"Part {k // 10 + 1} of the report")
            for row in document.add_table(4, 3).rows:
                for cell in row.cells:
                    cell.text = str(chance.randint(1, 999))
        paragraph, start = document.add_paragraph(), 0
        while start < len(text):
            end = start + chance.randint(3, 60)
            paragraph.add_run(text[start:end]).italic = chance.random() < 0.1
            start = end
    document.save(path)


def seconds(job):
    started = time.process_time()
    job()
    return time.process_time() - started


if __name__ == "__main__":
    args = argument_parser(__doc__, split=False).parse_args()
    engine, paragraphs = ownwords.load(args.model), paragraphs_of(args.data)
    with tempfile.TemporaryDirectory() as folder:
        source, short = Path(folder, "report.docx"), Path(folder, "short.docx")
        write_word(paragraphs, source)
        plain = "\n\n".join(ownwords.read_docx(source).text.split("\n"))
        engine.compress("\n\n".join(paragraphs[:2]), rate=0.3)
        jobs = {
            "Plain text": lambda: engine.compress(plain, words=BUDGET),
            "Word, tracked": lambda: engine.compress_docx(source, short, words=BUDGET),
        }
        rounds = [[seconds(job) for job in jobs.values()] for _ in range(ROUNDS)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    print_header("Input", "CPU seconds", "Against plain text")
    for name, taken in zip(jobs, times, strict=True):
        print_row(name, taken, f"{taken / times[0]:.2f}")
