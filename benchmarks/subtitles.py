"""What subtitles lose with and without retiming, how sound their cuts are, and how long they take.

The limits and times are read back from the files alone. A word is taken to be said at its share of
its cue's characters.
"""

import re
import textwrap
import time
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from common import argument_parser, corpus, print_header, print_row, sample
from judging import one_line, verdicts_on

import ownwords
from ownwords.english.detokenize import detokenize
from ownwords.formats.subtitles.times import spelled

CPS, LINES, LINE_CHARS = 17, 2, 42
GAP, SHORTEST, LONGEST, SHIFT, LINGERING = 83, 833, 7000, 500, 1000  # milliseconds
HURRIED_CPS = 21
JUDGED_CUES, TIMED_CUES = 300, 1500
REACH = 4  # cues of context, on each side of a judged one


class Cue(NamedTuple):
    start: int
    end: int
    text: str


def cues_of(srt):
    for block in re.split(r"\n\s*\n", srt.strip()):
        _, times, *lines = block.split("\n")
        start, end = (
            ((int(h) * 60 + int(m)) * 60 + int(s)) * 1000 + int(ms)
            for h, m, s, ms in re.findall(r"(\d+):(\d+):(\d+),(\d+)", times)
        )
        yield Cue(start, end, re.sub(r"</?[ibus]>", "", "\n".join(lines)))


def is_readable(cue):
    lengths = [len(line) for line in cue.text.split("\n")]
    in_lines = len(lengths) <= LINES and max(lengths) <= LINE_CHARS
    return in_lines and sum(lengths) * 1000 <= CPS * (cue.end - cue.start)


def within_all_limits(cues):
    gaps = [*(b.start - a.end for a, b in pairwise(cues)), GAP]
    return sum(
        is_readable(cue) and SHORTEST <= cue.end - cue.start <= LONGEST and gap >= GAP
        for cue, gap in zip(cues, gaps, strict=True)
    )


def overlaps(cues):
    return sum(b.start < a.end for a, b in pairwise(cues))


def spoken_words(cues):
    """(the cue's number, start, end)"""
    for number, (start, end, text) in enumerate(cues):
        pace = (end - start) / len(text.strip())
        for word in re.finditer(r"\S+", text.strip()):
            yield number, start + pace * word.start(), start + pace * word.end()


def faults(old, new, result):
    """New overlaps, lost cues, and edges out of bounds."""
    words, shown, strays = spoken_words(old), set(), 0
    for cue, record in zip(new, result.cues, strict=True):
        own = [(next(words), word.span()) for word in re.finditer(r"\S+", record.source)]
        strays += abs(cue.start - own[0][0][1]) > SHIFT + 1
        strays += not -SHIFT - 1 <= cue.end - own[-1][0][2] <= LINGERING + 1
        shown |= {w[0] for w, (a, b) in own if any(c < b and a < d for c, d in record.spans)}
    return max(overlaps(new) - overlaps(old), 0), len(old) - len(shown), strays


def report_fit(engine, title, files, **options):
    totals = [0] * 7
    for srt in files:
        result = engine.subtitles(srt, **options)
        old, new = list(cues_of(srt)), list(cues_of(result.text))
        within = within_all_limits(new) if options.get("retime") else sum(map(is_readable, new))
        lost = sum(len(cue.text.split()) for cue in old) - sum(len(c.text.split()) for c in new)
        cut = sum(cue.status == "cut" for cue in result.cues)
        counts = len(new), within, cut, lost, *faults(old, new, result)
        totals = [a + b for a, b in zip(totals, counts, strict=True)]
    print_row(title, totals[0], 100 * totals[1] / totals[0], *totals[2:])


def in_context(cues, k):
    """The sentences that a cue is in, before and after, with the cue between ⟦ and ⟧."""
    first = last = k
    while first > max(k - REACH, 0) and not re.search(r"[.?!)]\W*$", cues[first - 1].source):
        first -= 1
    while last < min(k + REACH, len(cues) - 1) and not re.search(r"[.?!)]\W*$", cues[last].source):
        last += 1
    return tuple(
        one_line(" ".join(f"⟦{t}⟧" if n == k else t for n, t in enumerate(texts, first)))
        for texts in zip(*((cue.source, cue.text) for cue in cues[first : last + 1]), strict=True)
    )


def cuts_made(engine, files):
    """Each cut cue in its context, and the number of cues left over."""
    results = [engine.subtitles(srt) for srt in files]
    cuts = [
        in_context(result.cues, k)
        for result in results
        for k, cue in enumerate(result.cues)
        if cue.status == "cut"
    ]
    return cuts, sum(len(result.over) for result in results)


def report_verdicts(engines, files, sheets):
    """The models share their sheets, so that the judge cannot tell them apart."""
    made = {name: cuts_made(engine, files) for name, engine in engines.items()}
    judged = {name: sample(cuts, JUDGED_CUES) for name, (cuts, _) in made.items()}
    verdicts = verdicts_on([pair for pairs in judged.values() for pair in pairs], sheets)
    kinds = "good", "weak", "broken", "false"
    print_header("Model", "Left over", "Cut", "Judged", *(f"% {kind}" for kind in kinds))
    for name, (cuts, over) in made.items():
        labels = [verdicts[pair] for pair in judged[name]]
        shares = (100 * labels.count(kind) / len(labels) for kind in kinds)
        print_row(name, over, len(cuts), len(labels), *shares)


def film(files, speed):
    """The files one after another, as often as it takes, and `speed` times as fast."""
    blocks, offset = [], 0
    while len(blocks) < TIMED_CUES:
        for cues in (list(cues_of(srt)) for srt in files):
            for start, end, text in cues:
                times = (spelled(round((offset + t) / speed), "srt") for t in (start, end))
                blocks.append(f"{len(blocks) + 1}\n{' --> '.join(times)}\n{text}\n")
            offset += cues[-1].end
    return "\n".join(blocks[:TIMED_CUES])


def wrapped(text, width=LINE_CHARS):
    """A dash stays with the word before it: at the start of a line it would be a speaker's."""
    glued = re.sub(r" (?=[-—]+ )", "\0", text)
    lines = textwrap.wrap(glued, width, break_long_words=False, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]


def hurried(sentences):
    """Each sentence in the fewest cues of even length, all of them too fast."""
    blocks, start = [], 0
    for sentence in sentences:
        layouts = [wrapped(sentence, width) for width in range(20, LINES * LINE_CHARS + 2)]
        fitting = [cues for cues in layouts if all(len(wrapped(cue)) <= LINES for cue in cues)]
        for lines in map(wrapped, min(fitting, key=len)):
            end = start + round(1000 * sum(map(len, lines)) / HURRIED_CPS)
            times = f"{spelled(start, 'srt')} --> {spelled(end, 'srt')}"
            blocks.append("\n".join([str(len(blocks) + 1), times, *lines, ""]))
            start = end + 80
    return "\n".join(blocks)


def report_time(engine, files):
    """On one core, warm, by turns; the better of two runs."""
    print_header("Speech", f"Seconds for {TIMED_CUES:,} cues", "With --retime", "Ratio")
    for title, speed in ("As it is", 1), ("A quarter faster", 1.25):
        srt, seconds = film(files, speed), {False: [], True: []}
        for retime in [False, True] * 2:
            started = time.process_time()
            engine.subtitles(srt, retime=retime, jobs=1)
            seconds[retime].append(time.process_time() - started)
        fixed, retimed = map(min, seconds.values())
        print_row(title, fixed, retimed, f"{retimed / fixed:.2f}")


def main():
    parser = argument_parser(__doc__)
    parser.add_argument("--sheets", type=Path, help="where to put cuts that have no verdict yet")
    parser.add_argument("--no-timing", action="store_true")
    args = parser.parse_args()
    paths = sorted((args.data / "subtitles" / args.split).glob("*.srt"))
    files, engine = [path.read_text("utf-8-sig") for path in paths], ownwords.load(args.model)
    faulty = "New overlaps", "Lost cues", "Edges out of bounds"
    print_header("Files", "Cues", "% within the limits", "Cut cues", "Words lost", *faulty)
    news = [hurried(detokenize(pair.text) for pair in corpus(args, "broadcast"))]
    for title, own in ("Captions", files), (f"News at {HURRIED_CPS}", news):
        report_fit(engine, f"{title}, times fixed", own)
        report_fit(engine, f"{title}, --retime", own, retime=True)
    if not args.no_timing:
        report_time(engine, files)
    others = {} if args.model else {"`accurate`": ownwords.load("accurate")}
    report_verdicts({args.model or "Default": engine, **others}, files, args.sheets)


if __name__ == "__main__":
    main()
