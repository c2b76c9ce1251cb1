"""A text with its options checked against it, split into sentences if it may have to be cut."""

from collections.abc import Sequence
from dataclasses import dataclass

from ownwords.decode.catalogue import Decoder
from ownwords.errors import BadInputError, TooLargeError
from ownwords.formats.conllu import parse_sentence
from ownwords.pipeline.document import Clock, Document
from ownwords.pipeline.limits import Limit, limits_of
from ownwords.pipeline.phrases import Phrases
from ownwords.pipeline.problem import Problem
from ownwords.pipeline.request import Request
from ownwords.pipeline.scoring import check_confidence
from ownwords.score.grounding import given_graph
from ownwords.score.linear.compression import LinearScorer
from ownwords.score.model import CompressionModel
from ownwords.tasks.compress.meaning import Meaning
from ownwords.tasks.compress.options import CompressOptions
from ownwords.text.graph import Graph
from ownwords.text.language import Language
from ownwords.text.parse import Parse
from ownwords.text.sentences import MOST_TOKENS, split_sentences
from ownwords.text.tokens import Sentence, tokenize

MOST_CHARACTERS = 2_000_000
MOST_WORDS_WITH_VARIETY = 1_000  # a ladder's size is the square of the text's
MOST_WORDS_WITH_GRAPH = 20_000  # every sentence's analysis is held at once


@dataclass(kw_only=True)
class Text(Document):
    """It has no sentences if it is blank, or fits and nothing more was asked."""

    text: str
    options: CompressOptions
    model: CompressionModel
    decoder: Decoder
    limits: list[Limit]
    fits: bool  # it has a budget, and is within it
    phrases: Phrases
    given_parse: Parse | None
    given_graph: Graph | None
    wants_graph: bool
    meaning: Meaning | None = None
    problems: Sequence[Problem] = ()  # fewer than the sentences, if time ran out

    @property
    def stays_whole(self) -> bool:
        return self.fits and not self.phrases.dropped

    @property
    def may_stay_whole(self) -> bool:
        return (self.fits or not self.limits) and not self.phrases.dropped

    @property
    def needs_scores(self) -> bool:
        return bool(self.sentences) and (not self.stays_whole or _wants_variety(self.options))

    @property
    def is_streamed(self) -> bool:
        return not self.needs_scores or super().is_streamed

    @property
    def is_all_scored(self) -> bool:
        return len(self.problems) == len(self.sentences)


def decoder_for(model: CompressionModel, options: CompressOptions) -> Decoder:
    """Raises for options that cannot go together, or with this model."""
    if options["explain"] and not isinstance(model.scorer, LinearScorer):
        raise BadInputError(
            "explain lists features, which only a linear model has. Train one with "
            "ownwords train compress --scorer linear."
        )
    if options["reorder"] and options["ellipsis"]:
        raise BadInputError(
            "An ellipsis marks a cut in the input's order, so it cannot go with reorder."
        )
    check_confidence(options, not options["reorder"], "reorder")
    check_confidence(options, model.has_confidence, "this model or style")
    return model.decoder(options["decoder"], options["psi"], options["reorder"])


def read(request: Request[CompressOptions]) -> Text:
    text, options, model = request["text"], request.options, request.models.model
    model = model.in_style(options["style"])
    _check_text(text, options)
    decoder, limits = decoder_for(model, options), limits_of(text, options)
    graph = given_graph(text, options["frames"], options["amr"])
    wants_graph = graph is not None or bool(options["keep_frame"]) or "graph" in decoder.parts
    if wants_graph:
        _check_words(text, MOST_WORDS_WITH_GRAPH, "frames or AMR")
    fits = bool(limits) and all(limit.holds(text) for limit in limits)
    asks_more = options["drop"] or options["tree"] or _wants_variety(options) or wants_graph
    clock = Clock.start(options["time_limit"])
    needs_reading = text.strip() and (asks_more or not fits)
    sentences, parse = (
        _sentences(text, options, model.language, clock) if needs_reading else ([], None)
    )
    return Text(
        analyser=model.analyser,
        sentences=sentences,
        clock=clock,
        text=text,
        options=options,
        model=model,
        decoder=decoder,
        limits=limits,
        fits=fits,
        phrases=Phrases(sentences, options),
        given_parse=parse,
        given_graph=graph,
        wants_graph=wants_graph and bool(sentences),
    )


def _wants_variety(options: CompressOptions) -> bool:
    return options["ladder"] or bool(options["alternatives"])


def _sentences(
    text: str, options: CompressOptions, language: Language, clock: Clock
) -> tuple[list[Sentence], Parse | None]:
    """With the parse of the only sentence, if the user brought one."""
    conllu, pretokenized = options["conllu"], options["pretokenized"]
    if conllu is None and options["amr"] is None:  # each is of one sentence
        sentences = split_sentences(text, pretokenized=pretokenized, language=language)
        return list(clock.in_time(sentences)), None
    parsed = None if conllu is None else parse_sentence(conllu, text, pretokenized, language)
    sentence = (
        parsed.sentence if parsed else tokenize(text, pretokenized=pretokenized, language=language)
    )
    if len(sentence) > MOST_TOKENS:
        raise TooLargeError(
            f"The sentence has {len(sentence)} tokens, and the limit is {MOST_TOKENS}."
        )
    return [sentence], parsed.parse if parsed else None


def _check_text(text: object, options: CompressOptions) -> None:
    if not isinstance(text, str):
        kind = "null" if text is None else type(text).__name__
        raise BadInputError(f'"text" must be a string, not {kind}.')
    if len(text) > MOST_CHARACTERS:
        raise TooLargeError(
            f"The text has {len(text):,} characters, and the limit for one item is "
            f"{MOST_CHARACTERS:,}. Split it, for example into paragraphs."
        )
    if _wants_variety(options):
        _check_words(text, MOST_WORDS_WITH_VARIETY, "a ladder or alternatives")


def _check_words(text: str, limit: int, purpose: str) -> None:
    if (words := len(text.split())) > limit:
        raise TooLargeError(
            f"The text has {words:,} words, and the limit for {purpose} is {limit:,}. "
            "Split it, for example into paragraphs."
        )
