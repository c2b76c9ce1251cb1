"""The sentences that a fusion is drawn from, in an order that does not depend on the user's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ownwords.constraints.phrases import occurrences
from ownwords.errors import TooLargeError
from ownwords.pipeline.document import Clock, Document
from ownwords.pipeline.request import Request
from ownwords.pipeline.values import strings
from ownwords.score.analyser import Analysis
from ownwords.score.fusion_model import FusionModel
from ownwords.score.group import Group
from ownwords.score.relevance import Query
from ownwords.tasks.fuse.options import FuseOptions
from ownwords.text.sentences import split_sentences

MOST_SENTENCES, MOST_CHARACTERS, LONGEST = 500, 200_000, 200
LONGEST_IN_LADDER = 40  # words, where there is no word budget
UNRELATED = "The sentences have nothing in common, so this is a compression of one of them."
_CHOSEN_SENTENCES, _CHOSEN_TOKENS = 5, 260


@dataclass(kw_only=True)
class Reports(Document):
    """With fewer than two texts there is nothing to fuse, and no sentence is read."""

    request: Request[FuseOptions]
    texts: dict[str, int]  # each that has words, sorted, with the place where it first stands
    numbers: list[int]  # that place, for each sentence


@dataclass(frozen=True)
class Inputs:
    group: Group
    numbers: list[int]  # the user's number for each sentence of the group
    is_whole: bool  # no sentence was left out


def is_grafted(model: FusionModel, options: FuseOptions) -> bool:
    """Otherwise a decoder searches the paths through all the sentences."""
    return options["union"] or (model.is_shipped and options["guards"] and not options["decoder"])


def read(request: Request[FuseOptions]) -> Reports:
    options, texts = request.options, _distinct(strings("sentences", request["sentences"]))
    clock, model = Clock.start(options["time_limit"]), request.models.fusion_model
    numbered = [
        (number, sentence)
        for text, number in (texts.items() if len(texts) > 1 else ())
        for sentence in split_sentences(
            text, pretokenized=options["pretokenized"], language=model.language
        )
    ]
    sentences = [sentence for _, sentence in numbered]
    _check("sentences", len(sentences), MOST_SENTENCES)
    _check("tokens in one sentence", max(map(len, sentences), default=0), LONGEST)
    return Reports(
        analyser=(model.joins.editor if is_grafted(model, options) else model).analyser,
        sentences=sentences,
        clock=clock,
        request=request,
        texts=texts,
        numbers=[number for number, _ in numbered],
    )


def _distinct(sentences: Sequence[str]) -> dict[str, int]:
    _check("characters", sum(map(len, sentences)), MOST_CHARACTERS)
    places = {text: k for k, text in reversed(list(enumerate(sentences))) if text.strip()}
    spaced_alike = {" ".join(text.split()): text for text in sorted(places, reverse=True)}
    return {text: places[text] for _, text in sorted(spaced_alike.items())}


def choose_inputs(reports: Reports, query: Query | None) -> Inputs:
    analyses = list(reports.clock.in_time(reports.analyses))
    chosen = sorted(most_central(analyses, reports.request.options["keep"], query))
    group = Group([analyses[k] for k in chosen])
    return Inputs(group, [reports.numbers[k] for k in chosen], len(chosen) == len(analyses))


def most_central(
    analyses: Sequence[Analysis], keep: Sequence[str], query: Query | None
) -> list[int]:
    """As many as the decoder can take, and always one for each phrase to keep."""
    means = np.array([each.layers[-1, 1:-1].mean(axis=0) for each in analyses])
    means /= np.linalg.norm(means, axis=1, keepdims=True)
    merit = means @ means.mean(axis=0)
    if query:
        merit += [query.relevance(each)[1] for each in analyses]
    ranked = np.argsort(-merit, kind="stable").tolist()
    holders = [{k for k in ranked if occurrences(analyses[k].sentence, phrase)} for phrase in keep]
    chosen: list[int] = []
    while holders := [held for held in holders if held and held.isdisjoint(chosen)]:
        chosen.append(max(ranked, key=lambda k: sum(k in held for held in holders)))
    _check(
        "tokens in the sentences with phrases to keep", _tokens(analyses, chosen), _CHOSEN_TOKENS
    )
    for k in ranked:
        has_room = (
            len(chosen) < _CHOSEN_SENTENCES and _tokens(analyses, [*chosen, k]) <= _CHOSEN_TOKENS
        )
        if has_room and k not in chosen:
            chosen.append(k)
    return chosen


def _tokens(analyses: Sequence[Analysis], chosen: list[int]) -> int:
    return sum(len(analyses[k].sentence) for k in chosen)


def _check(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise TooLargeError(
            f"The group has {size:,} {what}, and the limit is {limit:,}. Split it into smaller "
            "groups, parted by blank lines."
        )
