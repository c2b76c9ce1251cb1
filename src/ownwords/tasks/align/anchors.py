"""What two texts have word for word, found as a diff finds it, with no model.

The surest matches are tied first, and each narrows the search for the next. A word or two that
the texts may share by chance are left to the model.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable, Sequence
from itertools import groupby, pairwise

from rapidfuzz.distance import Indel, Levenshtein

from ownwords.pipeline.document import Clock
from ownwords.tasks.align.lookup import Lookup
from ownwords.tasks.align.version import FREE, Version, backbone

_SURE_RUN = 4  # tokens in a row that are no accident, where they stand in order
_SURE_EDGE = 3  # the same, at the start or end of what is compared
_UNIQUE_RUN = 6  # the same, anywhere, if each text has them once
_ALIKE = 0.7  # the share of their tokens that a sentence and its edit have in common
_RIVALS = 4
_EDITED = 0.9  # the share of a short text that is anchored, if it was edited and not paraphrased


def anchor(source: Version, target: Version, clock: Clock) -> None:
    """Fills in the `twin` of each."""
    _tie_same_sentences(source, target)
    # Where two sentences are as near as each other, their places decide, not the longer run.
    undecided = _tie_edited_sentences(source, target, clock)
    _tie_unique_runs(source, target, undecided)
    _tie_rest_of_sentences(source, target)
    steps = _tie_between_anchors, _tie_moved_sentences, _tie_unique_runs, _tie_between_anchors
    for step in clock.in_time(steps):
        step(source, target)
    _slide_gaps(source, target)
    _slide_gaps(target, source)


def free_a_paraphrase(source: Version, target: Version) -> None:
    """In a short text that was much reworded, the model links better than a diff does. Only the
    sentences that are unchanged stay anchored."""
    if len(source) - source.twin.count(FREE) < _EDITED * min(len(source), len(target)):
        for k, tokens in enumerate(source.tokens_of):
            if not source.is_unchanged(k):
                untie(source, target, tokens)


def untie(source: Version, target: Version, tokens: range) -> None:
    for i in tokens:
        if (j := source.twin[i]) != FREE:
            source.twin[i] = target.twin[j] = FREE


def _tie(source: Version, target: Version, ours: Iterable[int], theirs: Iterable[int]) -> None:
    for i, j in zip(ours, theirs, strict=True):
        source.twin[i], target.twin[j] = j, i


def _said_once(version: Version) -> dict[tuple[str, ...], int]:
    """The sentences that can be told from all others by their words alone."""
    counts = Counter(version.wordings)
    return {
        wording: k
        for k in version.untouched()
        if counts[wording := version.wordings[k]] == 1 and _has_letters(wording)
    }


def _has_letters(wording: Sequence[str]) -> bool:
    """The number of an item in a list does not say which item it is."""
    return any(map(str.isalpha, "".join(wording)))


def _tie_same_sentences(source: Version, target: Version) -> None:
    theirs = _said_once(target)
    for wording, k in _said_once(source).items():
        if wording in theirs:
            _tie(source, target, source.tokens_of[k], target.tokens_of[theirs[wording]])


def _tie_edited_sentences(source: Version, target: Version, clock: Clock) -> set[int]:
    """Those that are each other's nearest, with no rival as near, wherever they stand.
    Returns the source sentences that were near to several."""
    ours, theirs = _said_once(source), _said_once(target)
    lookup = Lookup(source, target, {m: pairwise(wording) for wording, m in theirs.items()})
    repeated = {*target.wordings}.intersection(source.wordings)
    offers = [
        (Indel.normalized_similarity(wording, target.wordings[m]), k, m)
        for wording, k in clock.in_time(ours.items())
        for m in lookup.sharing(k, pairwise(wording), _RIVALS)
        if repeated.isdisjoint([wording, target.wordings[m]])
    ]
    seen: set[int] = set()  # a target sentence m is ~m
    for likeness, group in groupby(sorted(offers, reverse=True), key=lambda offer: offer[0]):
        equals = [(k, ~m) for _, k, m in group]
        counts = Counter(sentence for pair in equals for sentence in pair)
        for k, m in equals:
            if likeness >= _ALIKE and counts[k] == counts[m] == 1 and seen.isdisjoint([k, m]):
                _tie_by_diff(source, target, source.tokens_of[k], target.tokens_of[~m])
        seen.update(counts)
    return {k for likeness, k, _ in offers if likeness >= _ALIKE}.intersection(source.untouched())


def _tie_rest_of_sentences(source: Version, target: Version) -> None:
    """What follows or precedes an anchor within its sentence, which may have moved with it."""
    for step in (1, -1):
        for i, j in [(i, j) for i, j in enumerate(source.twin) if j != FREE]:
            if source.is_free(i + step) and target.is_free(j + step):
                ours, theirs = _rest(source, i, step), _rest(target, j, step)
                if len(ours) <= 1 < len(theirs):  # two sentences were joined
                    ours += _rest(source, i + step * len(ours), step, is_next=True)
                elif len(theirs) <= 1 < len(ours):
                    theirs += _rest(target, j + step * len(theirs), step, is_next=True)
                _tie_by_diff(source, target, ours, theirs)


def _rest(version: Version, token: int, step: int, is_next: bool = False) -> list[int]:
    """The free tokens beyond this one, to the end of its sentence, or of the next token's."""
    rest, at = [], token + step
    while version.is_free(at) and (
        version.sentence_of[at] == version.sentence_of[token + step * is_next]
    ):
        rest.append(at)
        at += step
    return rest


def _tie_between_anchors(source: Version, target: Version) -> None:
    for (i, j), (k, m) in pairwise(backbone(source, target)):
        if k - i > 1 and m - j > 1:
            _tie_by_diff(source, target, source.free(range(i + 1, k)), target.free(range(j + 1, m)))


def _tie_by_diff(
    source: Version, target: Version, ours: Sequence[int], theirs: Sequence[int]
) -> None:
    """A short run is trusted if it is as long as the edits on both sides of it."""
    ids: dict[str, int] = {}
    first = [ids.setdefault(source.words[i], len(ids)) for i in ours]
    second = [ids.setdefault(target.words[j], len(ids)) for j in theirs]
    # With a hint, the search keeps to a band as wide as the texts differ.
    blocks = Levenshtein.editops(first, second, score_hint=32).as_matching_blocks()
    runs = [(0, 0, 0), *((block.a, block.b, block.size) for block in blocks)]
    edits = [max(c - a - size, d - b - size) for (a, b, size), (c, d, _) in pairwise(runs)]
    for (a, b, size), around in zip(runs[1:], pairwise(edits), strict=False):
        if size >= min(_SURE_RUN if all(around) else _SURE_EDGE, max(around)):
            _tie(source, target, ours[a : a + size], theirs[b : b + size])


def _tie_moved_sentences(source: Version, target: Version) -> None:
    """The repeated ones that their place did not settle."""
    waiting = defaultdict(list)
    for m in reversed(target.untouched()):
        waiting[target.wordings[m]].append(m)
    for k in source.untouched():
        wording = source.wordings[k]
        if waiting.get(wording) and _has_letters(wording):
            _tie(source, target, source.tokens_of[k], target.tokens_of[waiting[wording].pop()])


def _tie_unique_runs(source: Version, target: Version, but_for: Container[int] = ()) -> None:
    """Longest first. A run stops where both texts start a sentence."""
    ours, theirs = _unique_runs(source), _unique_runs(target)
    seeds = {(i, theirs[words]) for words, i in ours.items() if words in theirs}
    runs = []
    for i, j in seeds:
        if (i - 1, j - 1) not in seeds:
            size = 1
            while (i + size, j + size) in seeds:
                size += 1
            runs.append((-size, i, j))

    def matches(i: int, j: int) -> bool:
        return source.is_free(i) and target.is_free(j) and source.words[i] == target.words[j]

    def is_break(i: int, j: int) -> bool:
        return source.starts_sentence(i) and target.starts_sentence(j)

    for size, i, j in sorted(runs):
        middle = (_UNIQUE_RUN - size) // 2
        i, j = i + middle, j + middle
        if matches(i, j) and source.sentence_of[i] not in but_for:
            before, after = 0, 1
            while matches(i - before - 1, j - before - 1) and not is_break(i - before, j - before):
                before += 1
            while matches(i + after, j + after) and not is_break(i + after, j + after):
                after += 1
            _tie(source, target, range(i - before, i + after), range(j - before, j + after))


def _unique_runs(version: Version) -> dict[Hashable, int]:
    """Where each run of free tokens starts, if it lies within a sentence and occurs once."""
    starts: dict[Hashable, int] = {}
    for tokens in version.tokens_of:
        free = version.free(tokens)
        for first, last in zip(free, free[_UNIQUE_RUN - 1 :], strict=False):
            if last - first < _UNIQUE_RUN:
                words = tuple(version.words[first : last + 1])
                starts[words] = FREE if words in starts else first
    return {words: first for words, first in starts.items() if first != FREE}


def _slide_gaps(ours: Version, theirs: Version) -> None:
    """Words that one text lacks can often be placed in several ways. Choose the most natural."""
    twin, words = ours.twin, ours.words

    def is_tied(token: int, other: int) -> bool:
        return 0 <= token < len(ours) and other >= 0 and twin[token] == other

    end = 0
    while end < len(ours):
        start = end
        while ours.is_free(end):
            end += 1
        if start == end:
            end += 1
            continue
        place = twin[start - 1] + 1 if start else 0  # the token of theirs that follows the gap
        if place != (twin[end] if end < len(ours) else len(theirs)):
            continue
        left = right = 0
        while is_tied(start + left - 1, place + left - 1) and (
            words[start + left - 1] == words[end + left - 1]
        ):
            left -= 1
        while is_tied(end + right, place + right) and words[start + right] == words[end + right]:
            right += 1
        merits = {
            shift: ours.break_before(start + shift)
            + ours.break_before(end + shift)
            + 2 * (shift == left and ours.is_free(start + left - 1))  # it joins another change
            + 2 * (shift == right and ours.is_free(end + right))
            for shift in range(right, left - 1, -1)
        }
        shift = max(merits, key=merits.__getitem__)
        twin[start + shift : end + shift] = [FREE] * (end - start)
        moved = range(start, start + shift) if shift > 0 else range(end + shift, end)
        _tie(ours, theirs, moved, range(place + min(shift, 0), place + max(shift, 0)))
        end += max(shift, 0)
