"""How often the analyser agrees with its teacher on sentences that it never saw. Needs spaCy."""

from statistics import fmean

from common import CORPORA, argument_parser, corpus, print_header, print_row

import ownwords
from ownwords.cache import cache_folder
from ownwords.text.detokenize import detokenize
from ownwords.text.tokens import tokenize
from ownwords.training.analyser import project
from ownwords.training.teacher import teacher_parses

if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--teacher", default="en_core_web_trf")
    parser.add_argument("--rows", type=int, default=200, help="from each corpus, evenly spaced")
    args = parser.parse_args()
    analyser = ownwords.load(args.model).model.analyser
    print_header("Set", "Heads", "Heads of words alone", "Heads with labels", "Tags", "Names")
    for name in CORPORA:
        pairs = corpus(args, name)
        texts = [detokenize(p.text) for p in pairs[:: max(len(pairs) // args.rows, 1)]]
        columns = [[] for _ in range(5)]
        for text, taught in teacher_parses(texts, args.teacher, cache_folder() / "training"):
            sentence = tokenize(text)
            ours, theirs = analyser.analyse(sentence).parse, project(sentence, taught)
            for t in range(1, len(sentence) + 1):
                head = ours.heads[t] == theirs.heads[t]
                columns[0].append(head)
                columns[1] += [] if sentence.is_mark[t] else [head]
                columns[2].append(head and ours.labels[t] == theirs.labels[t])
                columns[3].append(ours.tags[t] == theirs.tags[t])
                columns[4].append(ours.names[t] == theirs.names[t])
        print_row(f"`{name}`", *(100 * fmean(column) for column in columns))
