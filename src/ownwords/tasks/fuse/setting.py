"""The sentences of a union, put in order and cut if they are over the budget."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice

from ownwords.constraints.units import WORDS
from ownwords.decode.deadline import timed_out
from ownwords.decode.problem import Clause
from ownwords.pipeline import variety
from ownwords.pipeline.infeasibility import infeasible
from ownwords.pipeline.limits import Limit
from ownwords.pipeline.phrases import Phrases
from ownwords.pipeline.search import Output, OutputSearch
from ownwords.score.relevance import Query
from ownwords.tasks.fuse.cutting import Cutter, scored
from ownwords.tasks.fuse.drafts import Draft, lateness
from ownwords.tasks.fuse.inputs import LONGEST_IN_LADDER, Reports
from ownwords.tasks.fuse.joiner import Joiner
from ownwords.tasks.fuse.rendering import Kept, kept_by, rendered
from ownwords.tasks.fuse.result import Fusion
from ownwords.tasks.fuse.union import Union
from ownwords.text.terms import content_terms, terms

CUT = "The union is over the budget, so some of its details were cut."
_CAUTION = 12.0  # for harm, against one word


def united(reports: Reports, joiner: Joiner, limits: Sequence[Limit]) -> Fusion:
    options, union = reports.request.options, Union(reports, joiner)
    drafts = _in_order(reports, union.drafts)
    warning = union.pairs.warning(reports, "both stay")
    whole = [Kept(x, x.tokens, joiner.curve.confidence(x.harm)) for x in drafts]
    best = replace(rendered(reports, " ".join(x.text for x in drafts), whole), warning=warning)
    phrases = Phrases([each.sentence for each in drafts], options)
    fits = all(limit.holds(best.text) for limit in limits)
    if fits and not (phrases.dropped or options["alternatives"] or options["ladder"]):
        return best

    search = _search(reports, joiner, union, drafts, phrases)

    def render(output: Output) -> Fusion:
        return rendered(reports, output.text, kept_by(output, search, drafts))

    output = search.best(limits)
    if not fits or phrases.dropped:
        if output is None and reports.clock.deadline.passed:
            raise timed_out(reports.clock.time_limit)
        if output is None:
            raise infeasible(search, limits, phrases, best.text, options)
        best = replace(
            render(output), warning=" ".join(filter(None, [warning, CUT * (not fits)])) or None
        )
    if count := options["alternatives"]:
        outputs = variety.alternatives(search, limits, output) if output else ()
        others = (render(each) for each in outputs if each.text != best.text)
        best = replace(best, alternatives=(best, *islice(others, count - 1)))
    if options["ladder"]:
        longest = min((x.high for x in limits if x.unit is WORDS), default=LONGEST_IN_LADDER)
        longest = min(longest, sum(each.size for each in drafts))
        best = replace(best, ladder=tuple(map(render, variety.ladder(search, limits, longest))))
    return best


def _in_order(reports: Reports, drafts: Sequence[Draft]) -> list[Draft]:
    """The sentences of one input stay together and in their order."""
    inputs: dict[int, list[Draft]] = defaultdict(list)
    for draft in drafts:
        insort(inputs[reports.numbers[draft.host]], draft, key=lambda each: each.host)
    return [draft for own in sorted(inputs.values(), key=lateness) for draft in own]


def _search(
    reports: Reports, joiner: Joiner, union: Union, drafts: Sequence[Draft], phrases: Phrases
) -> OutputSearch:
    """Every sentence stays, with a word that no other has and the words on which two disagree."""
    options, editor = reports.request.options, joiner.model.editor
    query = Query(options["query"], reports.analyser) if options["query"] else None
    disputed = {word for words in union.pairs.disputed.values() for word in words}
    stems = [content_terms(terms(each.sentence), each.sentence.language) for each in drafts]
    counts, problems = Counter(chain(*stems)), []
    for draft, clauses in zip(reports.clock.in_time(drafts), phrases.clauses, strict=True):
        needed: list[Clause] = [
            (token,) for token in draft.tokens if draft.origins[token - 1] in disputed
        ]
        own = tuple(t for t, stem in enumerate(terms(draft.sentence)) if counts[stem] == 1)
        needed += [own] if own and len(drafts) > 1 else []
        problem = Cutter(editor, options).problem(draft, [*clauses, *needed])
        worth = problem.prices(WORDS) + (query.relevance(draft.analysis)[0] if query else 0)
        problems.append(replace(scored(problem, worth.astype("f4"), _CAUTION), required=True))
    return OutputSearch(problems, editor.decoder(None), reports.clock.deadline)
