"""`align`, from two texts to result."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ownwords.arrays import Ints
from ownwords.decode.alignment.problem import Matching
from ownwords.errors import BadInputError, TooLargeError
from ownwords.pipeline.batch import Batch
from ownwords.pipeline.document import Clock, Document, analyse
from ownwords.pipeline.request import Request
from ownwords.pipeline.values import shown
from ownwords.score.alignment_model import AlignmentModel
from ownwords.score.analyser import Analysis
from ownwords.score.side import Side
from ownwords.tasks.align.anchors import anchor, free_a_paraphrase, untie
from ownwords.tasks.align.lines import with_lines_apart
from ownwords.tasks.align.linking import Decoded, Window, decode, merged
from ownwords.tasks.align.markup import marked_sentences
from ownwords.tasks.align.notes import Fact, Facts, Notes
from ownwords.tasks.align.options import AlignOptions
from ownwords.tasks.align.result import Alignment
from ownwords.tasks.align.version import Version
from ownwords.tasks.align.windows import WHOLE, windows
from ownwords.text.language import Language
from ownwords.text.sentences import split_sentences

MOST_TOKENS, MOST_CHARACTERS = 250_000, 2_000_000  # a side
_SENTENCES_HELD = 32  # with their arrays, on each side of a long pair


@dataclass(kw_only=True)
class _Pair(Document):
    """Its sentences are the source's and then the target's, if they are scored as one grid."""

    model: AlignmentModel
    options: AlignOptions
    source: Version
    target: Version
    twins: tuple[Sequence[int], Sequence[int]]  # as the diff found them


class _Reader:
    """Analyses a text's sentences as they are needed, and keeps only the latest arrays."""

    def __init__(self, version: Version, model: AlignmentModel, ready: Sequence[Analysis]) -> None:
        self._version, self._model, self._ready = version, model, ready
        self._analysis = lru_cache(_SENTENCES_HELD)(self._analyse)
        self._facts: dict[int, list[Fact]] = {}
        self._read: set[int] = set()

    def side(self, sentences: Sequence[int]) -> tuple[Side, Ints]:
        tokens = [token for k in sentences for token in self._version.tokens_of[k]]
        return Side.of(list(map(self._analysis, sentences))), np.array(tokens)

    def facts(self, clock: Clock) -> dict[int, list[Fact]]:
        """A changed sentence that was in no window is read now, if it has an anchor."""
        version = self._version
        unread = set(range(len(version.sentences))).difference(self._read, version.untouched())
        for k in clock.in_time(unread):
            if not version.is_unchanged(k):
                self._analyse(k)
        return self._facts

    def _analyse(self, k: int) -> Analysis:
        sentence = self._version.sentences[k]
        analysis = self._ready[k] if self._ready else self._model.analyser.analyse(sentence)
        language: Facts = sentence.language.part("facts")
        for own, token in enumerate(self._version.tokens_of[k], 1):
            if found := language.facts(sentence, analysis.parse, own):
                self._facts[token] = found
        self._read.add(k)
        return analysis


def check(request: Request[AlignOptions]) -> None:
    request.models.alignment_model.parts(request.options["decoder"], request.options["possible"])


def align(requests: Batch[Request[AlignOptions]]) -> Batch[Alignment]:
    return analyse(requests.then(_read)).then(_solve)


def _read(request: Request[AlignOptions]) -> _Pair:
    options, model = request.options, request.models.alignment_model
    clock = Clock.start(options["time_limit"])
    source, target = (
        _version(name, request[name], options, model.language, clock)
        for name in ("source", "target")
    )
    is_whole = _differ(source, target) and max(len(source), len(target)) <= WHOLE
    if _differ(source, target):
        anchor(source, target, clock)
    twins = tuple(source.twin), tuple(target.twin)
    # Models are trained on pairs of sentences, and may have learned not to link identical words.
    if is_whole and (model.is_linear or len(source.sentences) == len(target.sentences) == 1):
        untie(source, target, range(len(source)))
    elif is_whole:
        free_a_paraphrase(source, target)
    return _Pair(
        analyser=model.analyser,
        sentences=[*source.sentences, *target.sentences] if is_whole else [],
        clock=clock,
        model=model,
        options=options,
        source=source,
        target=target,
        twins=twins,
    )


def _solve(pair: _Pair) -> Alignment:
    model, options, source, target = pair.model, pair.options, pair.source, pair.target
    parts, clock = model.parts(options["decoder"], options["possible"]), pair.clock
    if not _differ(source, target):
        same = tuple((k, k) for k in range(min(len(source), len(target))))
        phrases = tuple((k, k + 1, k, k + 1) for k, _ in same)
        return Alignment(same, phrases, same, source.spans, target.spans, optimal=True)
    analyses, in_source = list(clock.in_time(pair.analyses)), len(source.sentences)
    ours = _Reader(source, model, analyses[:in_source])
    theirs = _Reader(target, model, analyses[in_source:])

    def decoded(in_source: Sequence[int], in_target: Sequence[int]) -> Decoded:
        (first, rows), (second, columns) = ours.side(in_source), theirs.side(in_target)
        longest = options["max_phrase"] or model.max_phrase
        grid = model.scorer.score(first, second, parts, longest, options["possible"])
        return decode(Window(first, second, rows, columns, grid), source, target, clock.deadline)

    if analyses:
        found = decoded(range(in_source), range(len(target.sentences))).matching
    else:
        each = (decoded([k], window) for k, window in clock.in_time(windows(source, target)))
        found = merged(each, source, target, by_links="link" in parts)
    notes = (
        Notes(pair.twins[0], source.sentence_of, ours.facts(clock)),
        Notes(pair.twins[1], target.sentence_of, theirs.facts(clock)),
    )
    return _result(found, pair, notes)


def _result(found: Matching, pair: _Pair, notes: tuple[Notes, Notes]) -> Alignment:
    return Alignment(
        tuple(found.links),
        tuple(found.phrases),
        tuple(found.edges),
        pair.source.spans,
        pair.target.spans,
        round(found.score, 4),
        optimal=found.optimal,
        gap=None if found.gap is None else round(found.gap, 4),
        _notes=notes,
    )


def _differ(source: Version, target: Version) -> bool:
    """Is there anything to decide? Not if a side is empty."""
    return bool(source.words and target.words) and source.words != target.words


def _version(
    name: str, text: object, options: AlignOptions, language: Language, clock: Clock
) -> Version:
    if not isinstance(text, str):
        raise BadInputError(f'"{name}" must be a string, not {shown(text):.40}.')
    _check_size(name, len(text), MOST_CHARACTERS, "characters")
    _check_size(name, len(text.split()), MOST_TOKENS, "tokens or more")  # before the slow count
    if options["pretokenized"]:
        sentences = split_sentences(text, pretokenized=True, longest=WHOLE, language=language)
    else:
        sentences = marked_sentences(text, WHOLE, language)
    version = Version(clock.in_time(with_lines_apart(sentences)))
    _check_size(name, len(version), MOST_TOKENS, "tokens")
    return version


def _check_size(name: str, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise TooLargeError(
            f"The {name} has {size:,} {unit}, and the limit is {limit:,}. Align it in sections."
        )
