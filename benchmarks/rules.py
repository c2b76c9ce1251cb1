"""What each guard forbids: the verdicts on the judged outputs that break it."""

from collections import Counter, defaultdict
from pathlib import Path

from common import argument_parser, print_header, print_row

import ownwords
from ownwords.constraints.guards import broken_rules, clauses_by_rule
from ownwords.english.guards import GUARDS
from ownwords.formats.verdicts import LABELS, read_edited
from ownwords.text.tokens import tokenize
from ownwords.training.derivation import kept_tokens

if __name__ == "__main__":
    parser = argument_parser(__doc__, split=False)
    parser.add_argument("rows", type=Path, nargs="*", help="default: everyday.verdicts")
    args = parser.parse_args()
    analyser = ownwords.load(args.model).model.analyser
    paths = args.rows or [args.data / "compression" / "everyday.verdicts.jsonl"]
    standing = {rule.name: "fallback" if rule.is_fallback else "firm" for rule in GUARDS}
    counts = defaultdict(Counter)
    for row in (row for path in paths for row in read_edited(path)):
        sentence = tokenize(row.text)
        parse = analyser.analyse(sentence).parse
        clauses = clauses_by_rule(sentence, parse)
        for verdict in row.verdicts:
            kept = set(kept_tokens(sentence, tokenize(verdict.text), parse))
            broken = broken_rules(clauses, kept)
            kinds = {standing[name] for name in broken}
            group = "A firm rule" if "firm" in kinds else "Only fallbacks" if kinds else "No rule"
            for name in [group, *broken]:
                counts[name][verdict.label] += 1

    print_header("Outputs that break", "Standing", "Number", *map(str.title, LABELS))
    for name, own in sorted(
        counts.items(), key=lambda pair: (pair[0] in standing, -pair[1].total())
    ):
        shares = (100 * own[label] / own.total() for label in LABELS)
        print_row(name, standing.get(name, ""), own.total(), *shares)
