"""How many fast cues are brought within the limit, and how long 1,500 cues take.

The `broadcast` sentences are detokenized, and each is dealt into the fewest cues of even length
that wrap into two lines of 42 characters. Every cue lasts as long as 21 characters a second
take, so at 17 all of them are over. The packed layout fills cues regardless of sentences.
"""

import re
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path

from common import argument_parser, corpus, print_header, print_row

import ownwords
from ownwords.english.detokenize import detokenize
from ownwords.formats.subtitles.times import clock

SPOKEN_AT, READ_AT, LINES, LINE_CHARS = 21, 17, 2, 42
TIMED_CUES = 1500
GAP = 80  # milliseconds between cues


def wrapped(text, width=LINE_CHARS):
    """A dash stays with the word before it: at the start of a line it would be a speaker's."""
    glued = re.sub(r" (?=[-—]+ )", "\0", text)
    lines = textwrap.wrap(glued, width, break_long_words=False, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]


def dealt(sentence):
    """The narrowest cues that are no more in number than the widest would be."""
    layouts = [wrapped(sentence, width) for width in range(20, LINES * LINE_CHARS + 2)]
    fitting = [cues for cues in layouts if all(len(wrapped(cue)) <= LINES for cue in cues)]
    return [wrapped(cue) for cue in min(fitting, key=len)]


def packed(sentences):
    lines = wrapped(" ".join(sentences))
    return [lines[k : k + LINES] for k in range(0, len(lines), LINES)]


def as_srt(cues):
    blocks, start = [], 0
    for number, lines in enumerate(cues, 1):
        end = start + round(1000 * sum(map(len, lines)) / SPOKEN_AT)
        times = f"{clock(start / 1000)} --> {clock(end / 1000)}".replace(".", ",")
        blocks.append("\n".join([str(number), times, *lines, ""]))
        start = end + GAP
    return "\n".join(blocks)


def measured(srt):
    """Each cue's characters, its limit and whether it fits, read back from the file alone."""
    for block in srt.strip().split("\n\n"):
        _, times, *lines = block.split("\n")
        start, end = (
            ((int(h) * 60 + int(m)) * 60 + int(s)) * 1000 + int(ms)
            for h, m, s, ms in re.findall(r"(\d+):(\d+):(\d+),(\d+)", times)
        )
        length, limit = sum(map(len, lines)), READ_AT * (end - start) // 1000
        in_lines = len(lines) <= LINES and max(map(len, lines)) <= LINE_CHARS
        yield length, limit, in_lines and length <= limit


def report_fit(engine, title, cues, **options):
    srt = as_srt(cues)
    pairs = zip(measured(srt), measured(engine.subtitles(srt, **options).text), strict=True)
    over = [after for before, after in pairs if not before[2]]
    fitted = [(length, limit) for length, limit, fits in over if fits]
    spent = sum(length for length, _ in fitted) / sum(limit for _, limit in fitted)
    print_row(title, len(over), len(fitted), 100 * len(fitted) / len(over), 100 * spent)


def report_time(cues, model):
    """The whole command, start-up included; the best of three runs."""
    repeated = (cues * TIMED_CUES)[:TIMED_CUES]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "film.srt"
        path.write_text(as_srt(repeated), encoding="utf-8")
        command = [sys.executable, "-m", "ownwords", "subtitles", path]
        command += ["--model", model] if model else []
        for jobs in ["--jobs", "1"], []:
            seconds = []
            for _ in range(3):
                started = time.perf_counter()
                run = subprocess.run(command + jobs, capture_output=True, text=True, check=False)
                seconds.append(time.perf_counter() - started)
                if run.returncode > 1:
                    sys.exit(run.stderr)
            print_row("one" if jobs else "all", min(seconds))


def main():
    parser = argument_parser(__doc__)
    parser.add_argument("--no-timing", action="store_true", help="measure only the fit")
    args = parser.parse_args()
    sentences = [detokenize(pair.text) for pair in corpus(args, "broadcast")]
    cues = [cue for sentence in sentences for cue in dealt(sentence)]
    engine = ownwords.load(args.model)
    print_header("Layout", "Cues over", "Brought within", "%", "% of their limit used")
    report_fit(engine, "By sentence", cues)
    report_fit(engine, "By sentence, no guards", cues, guards=False)
    report_fit(engine, "Packed", packed(sentences))
    if not args.no_timing:
        print_header("Cores", f"Seconds for {TIMED_CUES:,} cues")
        report_time(cues, args.model)


if __name__ == "__main__":
    main()
