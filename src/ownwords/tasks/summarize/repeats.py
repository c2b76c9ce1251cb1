"""Sentences that say the same. A summary has one of them, or their fusion."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from ownwords.arrays import Floats
from ownwords.errors import OwnwordsError
from ownwords.pipeline.declaration import passed_on
from ownwords.pipeline.request import Request
from ownwords.tasks.fuse.options import FuseOptions
from ownwords.tasks.summarize.cuts import Candidate, Cut
from ownwords.tasks.summarize.options import SummarizeOptions
from ownwords.tasks.summarize.passages import Passage

_SHARED_STEMS, _COSINE = 0.5, 0.78
_LATEST, _CLOSEST = 100, 3  # groups looked at for each stem, and tested for each sentence
_MOST_FUSED = 3


def group_repeats(
    candidates: Sequence[Candidate], vector: Callable[[Passage], Floats]
) -> list[list[Candidate]]:
    """Each joins the group whose first sentence it repeats, or starts one."""
    groups: list[list[Candidate]] = []
    with_stem: dict[str, list[int]] = defaultdict(list)
    for candidate in candidates:
        stems = (
            sorted(candidate.passage.stems)
            if candidate.parse and candidate.passage.may_merge
            else []
        )
        shared = Counter(group for stem in stems for group in with_stem[stem][-_LATEST:])
        for group, count in shared.most_common(_CLOSEST):
            first = groups[group][0]
            if (
                count >= _SHARED_STEMS * (len(stems) + len(first.passage.stems)) / 2
                and _agree(candidate, first)
                and vector(candidate.passage) @ vector(first.passage) >= _COSINE
            ):
                groups[group].append(candidate)
                break
        else:
            for stem in stems:
                with_stem[stem].append(len(groups))
            groups.append([candidate])
    return groups


def _agree(one: Candidate, other: Candidate) -> bool:
    """Neither denies what the other says, and one has all the other's names and numbers."""
    language = one.passage.sentence.language
    specific, negation = (
        language.tags.PROPER_NOUN | language.tags.NUMERAL,
        language.lexicon.NEGATION,
    )
    denies = [not negation.isdisjoint(each.passage.sentence.lower) for each in (one, other)]
    ours, theirs = (
        {
            term
            for term, tag in zip(each.passage.terms, each.parse.tags, strict=True)
            if tag in specific
        }
        for each in (one, other)
        if each.parse
    )
    return denies[0] == denies[1] and (ours <= other.passage.stems or theirs <= one.passage.stems)


def fusions(
    request: Request[SummarizeOptions], group: Sequence[Candidate], chosen: Cut
) -> Iterator[Cut]:
    """Outputs that join the chosen sentence with its repeats, at its length and a little more."""
    from ownwords.tasks.fuse.task import fuse

    others = [each.passage for each in group if each.passage is not chosen.passage]
    passages, size = [chosen.passage, *others][:_MOST_FUSED], len(chosen.text.split())
    unset = {"rate": None, "chars": None, "tokens": None, "exact": False, "query": None}
    row = {"sentences": [passage.text for passage in passages]}
    for words in (size, size + 4, size + 10):
        options = passed_on(FuseOptions, request.options, words=words, **unset)
        try:
            fused = Request(request.open_models, row, options).answered_by(fuse)
        except OwnwordsError:  # then the sentence stands alone
            continue
        if len({k for k, _, _ in fused.spans}) > 1:
            starts = [passage.sentence.spans[0][0] for passage in passages]
            runs = [(passages[k], a + starts[k], b + starts[k]) for k, a, b in fused.spans]
            tokens = [
                (passage, token)
                for passage, start, end in runs
                for token, span in enumerate(passage.sentence.spans)
                if start <= span[0] < span[1] <= end
            ]
            first = min((run[0] for run in runs), key=lambda passage: passage.number)
            yield Cut(first, fused.text, runs, tokens, confidence=fused.confidence)
