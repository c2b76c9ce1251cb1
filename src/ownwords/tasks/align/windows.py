"""For long texts: the few target sentences that each changed source sentence is compared with."""

from collections import Counter
from collections.abc import Iterator

from ownwords.tasks.align.lookup import Lookup
from ownwords.tasks.align.version import FREE, Version
from ownwords.text.terms import content_terms, terms

WHOLE = 130  # tokens a side that are scored as one grid
_MOST_SENTENCES, _MOST_TOKENS = 4, 160
_RIVALS = 6
_ENOUGH_TERMS = 2  # shared with one more sentence, to make it worth comparing


def windows(source: Version, target: Version) -> Iterator[tuple[int, list[int]]]:
    """Each is given the sentences that it has anchors in, and then those that have its other
    words. One that shares next to nothing is given those that stand in its place."""
    ours, theirs = _free_terms(source), _free_terms(target)
    lookup = Lookup(source, target, theirs)
    chosen = {}
    for k, tokens in enumerate(source.tokens_of):
        if source.is_unchanged(k):
            continue
        twins = [source.twin[i] for i in tokens if source.twin[i] != FREE]
        anchored = Counter(target.sentence_of[j] for j in twins)
        chosen[k] = [m for m, _ in anchored.most_common()]
        unmet = set(ours.get(k, ())).difference(*(theirs.get(m, ()) for m in anchored))
        for m in lookup.sharing(k, sorted(unmet), _RIVALS):
            if len(unmet & theirs[m]) >= (_ENOUGH_TERMS if chosen[k] else 1):
                chosen[k].append(m)
                unmet -= theirs[m]
    best = {k: found[0] for k, found in chosen.items() if found}
    claimed = set(best.values())
    for k, found in chosen.items():
        tokens, near = source.tokens_of[k], []
        if 2 * len(source.free(tokens)) > len(tokens):
            near = [lookup.expected[k], best.get(k - 1, -2) + 1, best.get(k + 1, 0) - 1]
        elif source.is_free(tokens[0]) or source.is_free(tokens[-1]):  # perhaps it was split
            near = [found[0] - 1] * source.is_free(tokens[0])
            near += [found[0] + 1] * source.is_free(tokens[-1])
        in_place = [m for m in near if m in theirs and (m not in claimed or not found)]
        window: list[int] = []
        size = 0
        for m in list(dict.fromkeys([*found[:2], *in_place, *found[2:]]))[:_MOST_SENTENCES]:
            size += len(target.tokens_of[m])
            if not window or size <= _MOST_TOKENS:
                window.append(m)
        if window:
            yield k, sorted(window)


def _free_terms(version: Version) -> dict[int, frozenset[str]]:
    """For each sentence with a token that is not anchored."""
    found = {}
    for k, (sentence, tokens) in enumerate(zip(version.sentences, version.tokens_of, strict=True)):
        if free := version.free(tokens):
            stems = terms(sentence)
            found[k] = content_terms((stems[t - tokens.start + 1] for t in free), sentence.language)
    return found
