"""How often the analyser agrees with the treebanks, and with its teacher, which needs spaCy.

A treebank is converted to the analyser's scheme, and only what converts safely is scored.
"""

from pathlib import Path
from statistics import fmean

from common import CORPORA, argument_parser, corpus, print_header, print_row

import ownwords
from ownwords.cache import cache_folder
from ownwords.english.detokenize import detokenize
from ownwords.score.analyser import Analyser
from ownwords.text.tokens import tokenize
from ownwords.training.analyser.spacy_labels import teacher_parses
from ownwords.training.analyser.train import from_treebank, known_heads, project
from ownwords.training.analyser.treebank import read_treebank

TITLES = ("Heads", "Heads of words alone", "Heads with labels", "Tags")


def agreement(analyser, labelled):
    """Percentages: those of `TITLES`, then names, then the tokens that have a head to score."""
    heads, words, labels, tags, names, scored = columns = [[] for _ in range(6)]
    for sentence, theirs in labelled:
        ours, known = analyser.analyse(sentence).parse, known_heads(theirs)
        for t in range(1, len(sentence) + 1):
            scored.append(known[t])
            names.append(ours.names[t] == theirs.names[t])
            if theirs.tags[t]:
                tags.append(ours.tags[t] == theirs.tags[t])
            if known[t]:
                heads.append(ours.heads[t] == theirs.heads[t])
                words += [] if sentence.is_mark[t] else heads[-1:]
                if theirs.labels[t]:
                    labels.append(heads[-1] and ours.labels[t] == theirs.labels[t])
    return [100 * fmean(column) for column in columns]


def on_treebanks(analyser, args):
    print_header("Treebank", *TITLES, "Tokens scored")
    for name in ("ewt", "gum"):
        path = args.data / "treebanks" / f"{name}.{args.split}.conllu.gz"
        examples = from_treebank(read_treebank(path))
        *figures, _, scored = agreement(analyser, ((e.sentence, e.parse) for e in examples))
        print_row(f"`{name}`", *figures, scored)


def on_teacher(analyser, args):
    print_header("Set", *TITLES, "Names")
    for name in CORPORA:
        pairs = corpus(args, name)
        texts = [detokenize(p.text) for p in pairs[:: max(len(pairs) // args.rows, 1)]]
        parses = teacher_parses(texts, args.teacher, cache_folder() / "training")
        sentences = ((tokenize(text), taught) for text, taught in parses)
        figures = agreement(analyser, ((s, project(s, taught)) for s, taught in sentences))
        print_row(f"`{name}`", *figures[:-1])


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--analyser", type=Path, help="default: the model's own")
    parser.add_argument("--teacher", default="en_core_web_trf")
    parser.add_argument("--rows", type=int, default=200, help="from each corpus; 0: no teacher")
    args = parser.parse_args()
    analyser = ownwords.load(args.model).model.analyser
    if args.analyser:
        analyser = Analyser(args.analyser, analyser.encoder)
    on_treebanks(analyser, args)
    if args.rows:
        on_teacher(analyser, args)
