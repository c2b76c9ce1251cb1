"""The ways in which a passage can be said: a sentence at several lengths, or a block whole."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ownwords.arrays import Floats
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
from ownwords.score.model import CompressionModel
from ownwords.tasks.summarize.focus import Focus
from ownwords.tasks.summarize.options import SummarizeOptions
from ownwords.tasks.summarize.passages import Passage
from ownwords.tasks.summarize.salience import Salience
from ownwords.text.parse import Parse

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
    odds: float = 0.0  # of holding the answer
    shares: Floats | None = None  # [token]: of that chance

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

    def candidate(self, passage: Passage) -> Candidate:
        sentence = passage.sentence
        analysis = self.model.analyser.analyse(sentence) if passage.is_prose else None
        odds, shares, pull = self.focus.read(passage, analysis) if self.focus else (0, None, None)
        if analysis is None:
            tokens = [(passage, token) for token in range(1, len(sentence) + 1)]
            whole = Cut(passage, passage.text, [(passage, 0, len(passage.text))], tokens)
            is_banned = any(occurrences(sentence, phrase) for phrase in self.options["drop"])
            return Candidate(passage, [] if is_banned else [whole], odds=odds, shares=shares)

        found, options = references(sentence, analysis.parse), self.options
        [clauses] = Phrases([sentence], options).clauses
        clauses += [(-pronoun, noun) for pronoun, noun in found.inward]
        if options["guards"] and options["style"] == "edit":
            prose: Rules = sentence.language.part("prose").PROSE
            clauses += prose.all_clauses(Reading(sentence, analysis.parse))
        decoder = self.model.decoder(None)
        scoring = Scoring(self.model, decoder, options, options["style"], options["ellipsis"])
        problem = scoring.problem(analysis, clauses)
        problem.rules = passage.constrained(problem.rules)
        problem = Rewards(scoring).add(problem, analysis)
        bonus = self.salience.pull(passage) if pull is None else pull
        cuts = self._cuts(passage, problem, bonus)
        return Candidate(passage, cuts, analysis.parse, found, odds, shares)

    def _cuts(self, passage: Passage, problem: Problem, bonus: Floats) -> list[Cut]:
        budget = Budget(problem.prices(WORDS), 0, passage.size + len(passage.sentence))
        plain = open_search(problem.scores, problem.lattice, budget).bounds
        search = open_search(problem.rewarded(bonus), problem.lattice, budget)
        lengths = np.flatnonzero(np.isfinite(plain))
        lengths = lengths[: max(np.searchsorted(lengths, self.most_words, "right"), 1)]
        if len(lengths) > _MOST_LENGTHS and not self.options["exact"]:
            lengths = lengths[
                np.unique(np.geomspace(1, len(lengths), _MOST_LENGTHS).round()).astype(int) - 1
            ]
        cuts = []
        for length in lengths.tolist():
            if found := search.best(length, length):
                score = problem.scores.of(found.tokens, found.heads)
                # Keeping more than the model would is no damage.
                damage = plain[length:].max() - score
                runs = [(passage, *span) for span in problem.renderer.spans(found.tokens)]
                tokens = [(passage, token) for token in found.tokens]
                text = problem.renderer.text(found.tokens)
                sureness = problem.confidence(found.tokens), problem.doubts(found.tokens)
                cuts.append(Cut(passage, text, runs, tokens, max(float(damage), 0), *sureness))
        return cuts
