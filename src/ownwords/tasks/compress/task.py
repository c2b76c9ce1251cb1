"""One item, from text to result."""

from dataclasses import replace

import numpy as np

from ownwords.constraints.punctuation import allowed_bigrams, punctuation_clauses
from ownwords.decode.catalogue import find_decoder
from ownwords.decode.eisner import best_tree
from ownwords.decode.lattice import build_lattice
from ownwords.decode.path import cost_range
from ownwords.decode.problem import Budget, Constraints
from ownwords.errors import InfeasibleError, TooLargeError
from ownwords.score.model import CompressionModel
from ownwords.tasks.compress.options import Options
from ownwords.tasks.compress.result import Compression
from ownwords.text.render import Renderer
from ownwords.text.tokens import Sentence, tokenize

MOST_TOKENS = 600


def compress(model: CompressionModel, text: str, options: Options) -> Compression:
    decoder = find_decoder(options.decoder)
    words_in = len(text.split())
    words = options.word_budget(words_in)
    if not words_in:
        return Compression(text, (), tree=() if options.tree else None)
    if words is not None and words > words_in and options.exact:
        raise InfeasibleError(f"The text has {words_in} words, so it cannot give exactly {words}.")
    if words is not None and words >= words_in and not options.tree:
        return Compression(text, ((0, len(text)),))
    sentence = tokenize(text, pretokenized=options.pretokenized)
    if len(sentence) > MOST_TOKENS:
        raise TooLargeError(f"The text has {len(sentence)} tokens; the limit is {MOST_TOKENS}.")
    analysis = model.analyser.analyse(sentence)
    if words is not None and words >= words_in:
        parsed = _tree(sentence, list(range(1, len(sentence) + 1)), analysis.parse.heads[1:-1])
        return Compression(text, ((0, len(text)),), tree=parsed)

    renderer = Renderer(sentence, options.verbatim)
    scores = model.scorer.score(analysis, options.style)
    objective = decoder.objective(scores)
    cost = renderer.word_costs
    constraints = Constraints(
        allowed_bigrams(sentence),
        list(punctuation_clauses(sentence, analysis.parse)),
        [] if words is None else [Budget(cost, words if options.exact else 0, words)],
    )
    bonus = model.scorer.calibration["free_bonus" if words is None else "spending_bonus"]
    reward = np.float32(0 if options.exact else bonus[options.style]) * cost.astype(np.float32)
    rewarded = reward if objective.bigram is None else objective.bigram + reward
    found = decoder.solve(replace(objective, bigram=rewarded), constraints)
    if found is None:
        least = cost_range(build_lattice(constraints.allowed, constraints.clauses), cost)[0]
        raise InfeasibleError(
            f"The shortest valid output has {least} words; the budget is {words}.", least
        )
    tree = None
    if options.tree and scores.arc is not None:
        tree = _tree(sentence, found.tokens, found.heads or best_tree(scores.arc, found.tokens)[1])
    return Compression(
        renderer.text(found.tokens),
        tuple(renderer.spans(found.tokens)),
        round(objective.of(found.tokens, found.heads), 4),
        found.optimal,
        found.gap,
        tree,
    )


def _tree(
    sentence: Sentence, tokens: list[int], heads: list[int]
) -> tuple[tuple[int, int, int], ...]:
    position = {0: -1, **{token: k for k, token in enumerate(tokens)}}
    return tuple((*sentence.spans[t], position[h]) for t, h in zip(tokens, heads, strict=True))
