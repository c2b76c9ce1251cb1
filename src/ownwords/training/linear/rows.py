"""Compression rows for the linear learner: parsed, with their references mapped on to them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ownwords.formats.conllu import parse_sentence
from ownwords.formats.pairs import Pair
from ownwords.score.analyser import Analyser, Analysis
from ownwords.score.framenet.parser import FrameParser
from ownwords.score.grounding import Grounded, given_graph
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence
from ownwords.training.derivation import Derivation, derive_all
from ownwords.training.reporting import Reporter
from ownwords.workers import in_order

LONGEST = 150  # tokens; a longer training row is skipped


@dataclass(frozen=True)
class Row:
    sentence: Sentence
    parse: Parse
    references: list[list[Derivation]]  # each with the derivations that tie
    grounded: Grounded | None = None
    graphs: Sequence[list[list[int]]] = ()  # the parts of its graph that each derivation has


def prepare(
    pairs: Sequence[Pair],
    analyser: Analyser,
    pretokenized: bool,
    reporter: Reporter,
    semantic: bool = False,
    parser: FrameParser | None = None,
) -> list[Row]:
    made = in_order(lambda pair: _row(pair, analyser, pretokenized, semantic, parser), pairs)
    every = list(reporter.track(made, "Parsing", len(pairs)))
    rows = [row for row in every if row and row.references]
    inexact = sum(not all(tied[0].exact for tied in row.references) for row in rows)
    reporter.rows(len(pairs), len(rows), inexact, every.count(None))
    return rows


def _row(
    pair: Pair, analyser: Analyser, pretokenized: bool, semantic: bool, parser: FrameParser | None
) -> Row | None:
    language = analyser.language
    given = parse_sentence(pair.conllu, pair.text, language=language) if pair.conllu else None
    sentence = given.sentence if given else analyser.tokenize(pair.text, pretokenized)
    wanted = {text: analyser.tokenize(text, pretokenized) for text in pair.references}
    if max(map(len, [sentence, *wanted.values()])) > LONGEST:
        return None
    source = analyser.analyse(sentence)
    analyses = {
        text: source if each == sentence else analyser.analyse(each)
        for text, each in wanted.items()
    }
    derived = {text: derive_all(source, analysis) for text, analysis in analyses.items()}
    texts = [text for text in pair.references if derived[text][0].tokens]
    row = Row(sentence, source.parse, [derived[text] for text in texts])
    if given:  # the analyser's trees of the references would be in another scheme than the user's
        references = [[_pruned(given.parse, each) for each in tied] for tied in row.references]
        row = Row(sentence, source.with_parse(given.parse).parse, references)
    if not semantic:
        return row
    graph = given_graph(pair.text, pair.frames, pair.amr)

    def ground(each: Analysis) -> Grounded:
        found = graph or (parser.graph(each) if parser else None)
        return Grounded(each.sentence, each.parse, found)

    grounded, graphs = ground(source), []
    for text in texts:
        # Frames that a row brings cannot be found anew in a reference.
        is_readable = graph is None and derived[text][0].exact
        own = ground(analyses[text]) if is_readable else None
        graphs.append([grounded.left_by(each.tokens, own) for each in derived[text]])
    return replace(row, grounded=grounded, graphs=graphs)


def _pruned(parse: Parse, derivation: Derivation) -> Derivation:
    """Each kept token under its nearest kept ancestor."""
    kept = set(derivation.tokens)
    heads = [next((a for a in parse.ancestors(t)[1:] if a in kept), 0) for t in derivation.tokens]
    return replace(derivation, heads=heads)
