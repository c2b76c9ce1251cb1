"""The frame parser on the documents that it never saw, and its time against the predicates."""

import time
from pathlib import Path

from common import argument_parser, print_header, print_row, sample

import ownwords
from ownwords.evaluation import frame_parsing
from ownwords.formats.framenet import read_release
from ownwords.training.frames.split import split

TIMED_ROWS, ROUNDS = 200, 3


def accuracy(engine, documents):
    parser, analyser, judged = engine.frame_parser("framenet"), engine.model.analyser, []
    for each in (each for document in documents.values() for each in document):
        sentence = analyser.tokenize(each.text)
        judged.append((analyser.analyse(sentence), frame_parsing.in_tokens(each, sentence)))
    targets = sum(len(known) for _, known in judged)
    print(f"{len(documents)} documents, {len(judged)} annotated sentences, {targets} targets")
    print_header("Measure", "Precision", "Recall", "F1 or accuracy")
    found = frame_parsing.target_overlap(parser, judged)
    print_row("Targets", *(100 * x for x in (*found, found.f1)))
    print_row(
        "Frames, given the targets", "", "", 100 * frame_parsing.frame_accuracy(parser, judged)
    )
    found = frame_parsing.element_overlap(parser, judged)
    print_row("Elements, given the frames", *(100 * x for x in (*found, found.f1)))


def kept_frames(engine, texts):
    """For each source, rows that keep the frame of one and the same verb."""
    rows = {"predicates": [], "framenet": []}
    for text in texts:
        whole = {"words": len(text)}
        theirs = engine.compress(text, frame_source="framenet", **whole).frames
        own = engine.compress(text, decoder="ilp-2gr-sem", **whole).frames
        same = [(a, b) for a in own for b in theirs if a.target == b.target]
        for source, frame in zip(rows, same[0], strict=True) if same else ():
            rows[source].append({"text": text, "keep_frame": frame.name, "frame_source": source})
    return rows


def seconds_by_turns(engine, rows, **options):
    seconds = dict.fromkeys(rows, 0.0)
    for turn in range(ROUNDS + 1):
        for source, own in rows.items():
            started = time.process_time()
            list(engine.compress_many(own, rate=0.6, jobs=1, **options))
            seconds[source] += (time.process_time() - started) * (turn > 0)  # the first warms up
    return [each / ROUNDS / len(rows["framenet"]) for each in seconds.values()]


if __name__ == "__main__":
    arguments = argument_parser(__doc__)
    arguments.add_argument("--release", type=Path, help="default: framenet-1.7 in the data folder")
    args = arguments.parse_args()
    engine = ownwords.load(args.model)
    held_out = getattr(split(read_release(args.release or args.data / "framenet-1.7")), args.split)
    accuracy(engine, held_out)
    texts = [each.text for document in held_out.values() for each in document]
    rows = kept_frames(engine, sample(texts, TIMED_ROWS))
    print_header("`compress --rate 0.6 --keep-frame`", "Predicates, ms", "FrameNet, ms", "Ratio")
    own, theirs = seconds_by_turns(engine, rows)
    print_row(
        f"{len(rows['framenet'])} sentences", 1000 * own, 1000 * theirs, f"{theirs / own:.2f}"
    )
