"""Whether outputs are better if each frame that stays must keep its core elements.

A judge sees only the requests on which the systems differ. Elsewhere they tie.
"""

from collections import Counter
from pathlib import Path

from common import argument_parser, print_header, print_row
from judging import STORE, verdicts_on
from publishable import answers, words
from scipy.stats import binomtest

import ownwords
from ownwords.english.guards import needs, register_rule, unregister_rule
from ownwords.formats.verdicts import read_edited
from ownwords.score.grounding import Grounded

KINDS = ("good", "weak", "broken", "false", "none")
# The source of the frames, and the starts of the tags of the targets that count.
SYSTEMS = {
    "FrameNet's frames": ("framenet", ""),
    "FrameNet's frames of verbs": ("framenet", "VB"),
    "Built-in predicates": ("predicates", ""),
}


def with_core_elements(rows, source, tags):
    engine = ownwords.load()
    parser = engine.frame_parser(source)

    @register_rule("truth", "She sold [her guitar].")
    def core_elements(r):
        graph = parser and parser.graph(engine.model.analyser.analyse(r.sentence))
        grounded = Grounded(r.sentence, r.parse, graph)
        for place, [target, *_] in enumerate(grounded.targets):
            if r.tags[target].startswith(tags):
                yield from (needs(target, word) for word in grounded.protect(place) - {target})

    try:
        return answers(rows, {"jobs": 1})
    finally:
        unregister_rule("core_elements")


def said(answer):
    return answer.result and answer.result.text


def main():
    parser = argument_parser(__doc__, model=False, split=False)
    parser.add_argument("--sheets", type=Path, help="the folder of sheets and their verdicts")
    args = parser.parse_args()
    rows = read_edited(args.data / "compression" / "everyday.dev.jsonl")
    plain = answers(rows, {"jobs": 1})
    asked = sum(answer.is_answerable for answer in plain)
    changes, lost = {}, {}
    for name, system in SYSTEMS.items():
        both = zip(plain, with_core_elements(rows, *system), strict=True)
        differing = [(a, b) for a, b in both if a.is_answerable and said(a) != said(b)]
        changes[name] = [(a, b) for a, b in differing if b.result]
        lost[name] = len(differing) - len(changes[name])
    changed = (x for each in changes.values() for pair in each for x in pair if x.result)
    pairs = {(answer.original, said(answer)) for answer in changed}
    labels = verdicts_on(pairs, args.sheets, STORE.with_name("judged_frames.tsv"))

    print(
        f"Of {asked} answerable requests. Where no output keeps the elements, the default stands."
    )
    titles = (f"{kind.title()}, without / with" for kind in KINDS[:-1])
    print_header("Core elements of", "No output", "Changed", *titles, "p", "Budget used")
    for name, each in changes.items():
        verdicts = [[labels.get((x.original, said(x)), "none") for x in pair] for pair in each]
        without, kept = (Counter(side) for side in zip(*verdicts, strict=True))
        turned = [new == "good" for old, new in verdicts if (old == "good") != (new == "good")]
        used = (
            sum(words(said(x) or "") / x.budget for x in side) / len(each)
            for side in zip(*each, strict=True)
        )
        print_row(
            name,
            lost[name],
            len(each),
            *(f"{without[kind]} / {kept[kind]}" for kind in KINDS[:-1]),
            f"{binomtest(sum(turned), len(turned)).pvalue:.2g}",
            " / ".join(f"{share:.0%}" for share in used),
        )


if __name__ == "__main__":
    main()
