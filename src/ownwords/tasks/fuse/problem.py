"""A group of sentences, scored and constrained as one problem."""

from dataclasses import replace

import numpy as np

from ownwords.constraints.phrases import drop_clauses, keep_clauses, occurrences
from ownwords.constraints.punctuation import joinable
from ownwords.constraints.splices import Events, find_events, merge_rules
from ownwords.constraints.units import WORDS, Unit
from ownwords.decode.catalogue import Decoder
from ownwords.decode.problem import Constraints, Scores
from ownwords.pipeline.problem import Problem
from ownwords.pipeline.scoring import sentence_rules
from ownwords.score.fusion_model import FusionModel
from ownwords.score.group import Group
from ownwords.score.relevance import Query
from ownwords.tasks.fuse.options import FuseOptions
from ownwords.text.render import Renderer
from ownwords.text.repairs import capitalised_as_first

_NAME_BONUS = 2.0  # for `Acme`, where another sentence has only `the firm`


def fusion_problem(
    model: FusionModel,
    decoder: Decoder,
    group: Group,
    options: FuseOptions,
    query: Query | None,
    spent_in: Unit | None,
) -> Problem:
    events = None
    if options["guards"]:
        events = find_events(group) if options["splice"] else Events()
    rules = group_rules(group, options, events, model.scorer.limits_repeats)
    if "bigram" not in decoder.parts and not options["guards"]:
        rules = replace(rules, reorder=False, precedences=())  # a tree has no order of its own
    firsts = frozenset(
        block[token - 1]
        for block, each in zip(group.blocks, group.analyses, strict=True)
        for token in capitalised_as_first(each.sentence, each.parse)
    )
    scores = model.scorer.score(group, decoder)
    if events and events.coreferents:
        scores = _trusting(scores, group, events)
    own_arcs = (np.arange(group.size)[:, None] == group.parse.heads).astype(np.float32)
    problem = Problem(
        Renderer(group.sentence, options["verbatim"], former_firsts=firsts),
        decoder.objective(scores),
        own_arcs if scores.arc is None else scores.arc,
        rules,
        required=True,
    )
    free, spending = model.scorer.bonuses
    unit = spent_in or WORDS
    bonus = (spending if spent_in else free) / unit.per_word * problem.prices(unit)
    if query:
        bonus += np.pad(np.concatenate([query.relevance(a)[0][1:-1] for a in group.analyses]), 1)
    problem.scores = problem.rewarded(bonus.astype(np.float32))
    return problem


def _trusting(scores: Scores, group: Group, events: Events) -> Scores:
    """A model learns that most joins are bad. Those that the guards vouch for are not."""
    assert scores.token is not None
    token, words, tags = scores.token.copy(), group.sentence.lower, group.parse.tags
    proper = group.sentence.language.tags.PROPER_NOUN
    names = [a for a, b in events.coreferents if tags[a] in proper and words[a] != words[b]]
    token[names] += _NAME_BONUS
    if scores.bigram is None or not events.adjunct_joins:
        return replace(scores, token=token)
    # As good as ending the one sentence there, and going on with the other instead of ending it.
    bigram = scores.bigram.copy()
    i, j = np.transpose(events.adjunct_joins)
    bigram[i, j] = np.maximum(bigram[i, j], bigram[i, -1] + bigram[j - 1, j] - bigram[j - 1, -1])
    return replace(scores, token=token, bigram=bigram)


def group_rules(
    group: Group, options: FuseOptions, events: Events | None, limits_repeats: bool
) -> Constraints:
    own = [
        sentence_rules(Renderer(each.sentence, options["verbatim"]), each.parse, options)
        for each in group.analyses
    ]
    rules = merge_rules(group, own, joinable(group.sentence), events, options["splice"])
    clauses = [c for phrase in options["drop"] for c in drop_clauses(_places(group, phrase))]
    for places in filter(None, (_places(group, phrase) for phrase in options["keep"])):
        clauses += keep_clauses(places)
        for token in (token for place in places for token in place[1:]):  # and with nothing inside
            rules.allowed[token - 1] = rules.allowed[:, token] = False
            rules.allowed[token - 1, token] = True
    return replace(rules.with_clauses(clauses), quotas=group.quotas if limits_repeats else ())


def _places(group: Group, phrase: str) -> list[range]:
    return [
        block[place.start - 1 : place.stop - 1]
        for block, each in zip(group.blocks, group.analyses, strict=True)
        for place in occurrences(each.sentence, phrase)
    ]
