"""The ways in which a passage can be said: a sentence at several lengths, or a block whole."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.constraints.guards.reading import Reading
from ownwords.constraints.guards.rules import Rules
from ownwords.constraints.phrases import occurrences
from ownwords.constraints.pronouns import References, references
from ownwords.constraints.units import WORDS
from ownwords.decode.problem import Budget
from ownwords.decode.trees.search import open_search
from ownwords.pipeline.phrases import Phrases
from ownwords.pipeline.problem import Problem
from ownwords.pipeline.rewards import Rewards
from ownwords.pipeline.scoring import Scoring
from ownwords.score.analyser import Analysis
from ownwords.score.model import CompressionModel
from ownwords.tasks.summarize.focus import Aim, Focus
from ownwords.tasks.summarize.options import SummarizeOptions
from ownwords.tasks.summarize.passages import Passage
from ownwords.tasks.summarize.salience import Salience
from ownwords.text.parse import Parse
from ownwords.text.render import Renderer

_MOST_LENGTHS = 7


@dataclass(frozen=True)
class Cut:
    passage: Passage  # where it stands in the summary
    text: str
    runs: Sequence[tuple[Passage, int, int]]  # offsets into the text of each passage's block
    tokens: Sequence[tuple[Passage, int]]
    damage: float = 0.0  # the score lost against the sentence's best length
    confidence: float | None = 1.0
    doubts: Sequence[tuple[int, int]] = ()  # offsets, as in `runs`


@dataclass(frozen=True)
class Candidate:
    passage: Passage
    cuts: list[Cut]
    parse: Parse | None = None
    references: References | None = None
    aim: Aim | None = None

    @property
    def predicates(self) -> list[str]:
        """The adjectives that it asserts: the room was `clean` and `quiet`."""
        parse, adjectives = self.parse, self.passage.sentence.language.tags.ADJECTIVE
        return [
            self.passage.terms[token]
            for token, tag in enumerate(parse.tags if parse else ())
            if parse and tag in adjectives and parse.labels[token] in ("acomp", "conj")
        ]


@dataclass(frozen=True)
class Cutter:
    model: CompressionModel
    options: SummarizeOptions
    salience: Salience
    focus: Focus | None
    most_words: int

    def candidate(self, passage: Passage, may_cut: bool) -> Candidate:
        sentence = passage.sentence
        analysis = self.model.analyser.analyse(sentence) if passage.is_prose else None
        aim = self.focus.aim(passage, analysis) if self.focus else None
        is_banned = any(occurrences(sentence, phrase) for phrase in self.options["drop"])
        if analysis is None:
            tokens = [(passage, token) for token in range(1, len(sentence) + 1)]
            whole = Cut(passage, passage.text, [(passage, 0, len(passage.text))], tokens)
            return Candidate(passage, [] if is_banned else [whole], aim=aim)
        found = references(sentence, analysis.parse)
        if may_cut:
            cuts = self._cuts(passage, self._problem(passage, analysis, found), aim)
        else:
            cuts = [] if is_banned else [self._whole(passage)]
        return Candidate(passage, cuts, analysis.parse, found, aim)

    def _whole(self, passage: Passage) -> Cut:
        sentence, options = passage.sentence, self.options
        is_as_typed = options["whole_sentences"] or sentence.pretokenized or passage.block.marks
        stray = () if is_as_typed else sentence.unpaired
        tokens = [token for token in range(1, len(sentence) + 1) if token not in stray]
        return _cut(passage, Renderer(sentence, verbatim=True), tokens)

    def _problem(self, passage: Passage, analysis: Analysis, found: References) -> Problem:
        sentence, options = analysis.sentence, self.options
        [clauses] = Phrases([sentence], options).clauses
        clauses += [(-pronoun, noun) for pronoun, noun in found.inward]
        if options["guards"] and options["style"] == "edit":
            prose: Rules = sentence.language.part("prose").PROSE
            clauses += prose.all_clauses(Reading(sentence, analysis.parse))
        decoder = self.model.decoder(None)
        scoring = Scoring(self.model, decoder, options, options["style"], options["ellipsis"])
        problem = scoring.problem(analysis, clauses)
        problem.rules = passage.constrained(problem.rules)
        return Rewards(scoring).add(problem, analysis)

    def _cuts(self, passage: Passage, problem: Problem, aim: Aim | None) -> list[Cut]:
        bonus = aim.pull if aim else self.salience.pull(passage)
        budget = Budget(problem.prices(WORDS), 0, passage.size + len(passage.sentence))
        plain = open_search(problem.scores, problem.lattice, budget).bounds
        search = open_search(problem.rewarded(bonus), problem.lattice, budget)
        lengths = np.flatnonzero(np.isfinite(plain))
        lengths = lengths[: max(np.searchsorted(lengths, self.most_words, "right"), 1)]
        if aim and not self.options["exact"]:
            lengths = _worthwhile(lengths, search.bounds[lengths])
        elif len(lengths) > _MOST_LENGTHS and not self.options["exact"]:
            lengths = lengths[
                np.unique(np.geomspace(1, len(lengths), _MOST_LENGTHS).round()).astype(int) - 1
            ]
        cuts = []
        for length in lengths.tolist():
            if found := search.best(length, length):
                score = problem.scores.of(found.tokens, found.heads)
                # Keeping more than the model would is no damage.
                damage = plain[length:].max() - score
                cut = replace(
                    _cut(passage, problem.renderer, found.tokens),
                    damage=max(float(damage), 0),
                    confidence=problem.confidence(found.tokens),
                    doubts=problem.doubts(found.tokens),
                )
                cuts.append(cut)
        return cuts


def _cut(passage: Passage, renderer: Renderer, tokens: list[int]) -> Cut:
    runs = [(passage, *span) for span in renderer.spans(tokens)]
    return Cut(passage, renderer.text(tokens), runs, [(passage, token) for token in tokens])


def _worthwhile(lengths: Ints, scores: Floats) -> Ints:
    """Good cuts exist only at some lengths: those that beat every shorter one, and the longest."""
    is_record = scores >= np.maximum.accumulate(scores)
    is_record[-1:] = True
    return lengths[is_record]
