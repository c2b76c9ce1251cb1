"""A text with its options checked against it, split into sentences if it may have to be cut."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ownwords.constraints.abbreviations import Definition, definitions
from ownwords.decode.catalogue import Decoder
from ownwords.errors import BadInputError, TooLargeError
from ownwords.formats.conllu import parse_sentence
from ownwords.formats.markup import as_document
from ownwords.pipeline import document as stages
from ownwords.pipeline.document import Clock
from ownwords.pipeline.limits import Limit, limits_of
from ownwords.pipeline.phrases import Phrases
from ownwords.pipeline.problem import Problem
from ownwords.pipeline.protection import protected_spans
from ownwords.pipeline.request import Request
from ownwords.pipeline.scoring import check_confidence
from ownwords.score.grounding import given_graph
from ownwords.score.linear.compression import LinearScorer
from ownwords.score.model import CompressionModel
from ownwords.tasks.compress.bans import ban, banned_spans
from ownwords.tasks.compress.layout import Layout
from ownwords.tasks.compress.meaning import Meaning
from ownwords.tasks.compress.options import CompressOptions
from ownwords.text.document import Block, Document, plain
from ownwords.text.graph import Graph
from ownwords.text.language import Language
from ownwords.text.parse import Parse
from ownwords.text.sentences import MOST_TOKENS
from ownwords.text.spans import Span
from ownwords.text.tokens import Sentence, tokenize

if TYPE_CHECKING:
    from ownwords.score.framenet.parser import FrameParser

MOST_CHARACTERS = 2_000_000
MOST_WORDS_WITH_VARIETY = 1_000  # a ladder's size is the square of the text's
MOST_WORDS_WITH_GRAPH = 20_000  # every sentence's analysis is held at once


class Cut(NamedTuple):
    """What a result says of one sentence's output."""

    spans: list[Span]
    confidence: float | None
    doubts: list[Span]


@dataclass(kw_only=True)
class Text(stages.Document):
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
    frame_parser: "FrameParser | None" = None
    layout: Layout | None = None  # plain text needs none
    definitions: Sequence[Definition] = ()
    meaning: Meaning | None = None
    problems: Sequence[Problem] = ()  # fewer than the sentences, if time ran out
    cuts: dict[tuple[int, ...], Cut] = field(default_factory=dict)  # a ladder's rungs share them

    def placed(self, sentence: int, span: Span) -> Span:
        """Where a stretch of a sentence stands in the text."""
        return self.layout.marked[sentence].block.source_span(span) if self.layout else span

    @property
    def stays_whole(self) -> bool:
        return self.fits and not self.phrases.dropped

    @property
    def may_stay_whole(self) -> bool:
        return (self.fits or not self.limits) and not self.phrases.dropped

    @property
    def needs_scores(self) -> bool:
        has_parts = bool(self.sentences or self.layout)
        return has_parts and (not self.stays_whole or _wants_variety(self.options))

    @property
    def is_streamed(self) -> bool:
        return not self.needs_scores or super().is_streamed

    @property
    def has_what_must_stay(self) -> bool:
        """Time may have run out before that was scored."""
        if self.layout is None:
            return len(self.problems) > max(self.phrases.required, default=0)
        unscored = range(len(self.problems), len(self.sentences))
        lacks = any(k in self.phrases.required or self.layout.marked[k].kept for k in unscored)
        return bool(self.layout.leaves) and not lacks and bool(self.problems or not unscored)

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
    if options["reorder"] and (options["protect"] or options["protect_spans"]):
        raise BadInputError("What is protected keeps its order, so it cannot go with reorder.")
    check_confidence(options, not options["reorder"], "reorder")
    check_confidence(options, model.has_confidence, "this model or style")
    return model.decoder(options["decoder"], options["psi"], options["reorder"])


def read(request: Request[CompressOptions]) -> Text:
    given, options, model = request["text"], request.options, request.models.model
    model, text = (
        model.in_style(options["style"]),
        given.text if isinstance(given, Document) else given,
    )
    _check_text(text, options)
    [protected] = protected_spans([text], options)
    banned = banned_spans(text, options["drop_spans"])
    decoder, limits = decoder_for(model, options), limits_of(text, options)
    graph = given_graph(text, options["frames"], options["amr"])
    wants_graph = graph is not None or bool(options["keep_frame"]) or "graph" in decoder.parts
    wants_graph |= bool(options["frame_source"])
    if wants_graph:
        _check_words(text, MOST_WORDS_WITH_GRAPH, "frames or AMR")
    needs_frames = wants_graph and graph is None
    frame_parser = request.models.frame_parser(options["frame_source"]) if needs_frames else None
    fits = bool(limits) and all(limit.holds(text) for limit in limits)
    asks_more = options["drop"] or options["tree"] or _wants_variety(options) or wants_graph
    clock = Clock.start(options["time_limit"])
    sentences, parse, layout, defined = list[Sentence](), None, None, list[Definition]()
    if text.strip() and (asks_more or banned or not fits):
        document = _document(given, options, model.language).protecting(protected)
        placed, parse = _sentences(document, options, model.language, clock)
        sentences = [sentence for _, sentence in placed]
        defined = definitions(sentences) if options["guards"] else []
        is_plain = document.is_plain and not (defined and len(sentences) > 1)
        layout = None if is_plain else Layout(document, placed)
    phrases = Phrases(sentences, options)
    if layout:
        layout.find(options["keep"], options["drop"], phrases, model.language)
    if banned:
        ban(banned, document, placed, phrases, layout)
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
        phrases=phrases,
        given_parse=parse,
        given_graph=graph,
        wants_graph=wants_graph and bool(sentences),
        frame_parser=frame_parser,
        layout=layout,
        definitions=defined,
    )


def _wants_variety(options: CompressOptions) -> bool:
    return options["ladder"] or bool(options["alternatives"])


def _document(given: str | Document, options: CompressOptions, language: Language) -> Document:
    """A parse or a graph that the user brought is of the text as it is typed."""
    is_analysed = any(x is not None for x in (options["conllu"], options["amr"], options["frames"]))
    if is_analysed or options["reorder"]:
        return plain(given.text if isinstance(given, Document) else given)
    document = as_document(given, language, options["pretokenized"])
    if options["guards"]:
        return document.protecting(document.placeholders)
    # With no other speaker, a label is no structure, and only the guards would keep it.
    is_one_turn = [(x.kind, bool(x.marks or x.escapes)) for x in document.blocks] == [
        ("turn", False)
    ]
    return plain(given) if is_one_turn and isinstance(given, str) else document


def _sentences(
    document: Document, options: CompressOptions, language: Language, clock: Clock
) -> tuple[list[tuple[Block, Sentence]], Parse | None]:
    """With the parse of the only sentence, if the user brought one."""
    text, conllu, pretokenized = document.text, options["conllu"], options["pretokenized"]
    if conllu is None and options["amr"] is None:  # each is of one sentence
        prose = (block for block in document.blocks if block.is_prose)
        sentences = ((x, each) for x in prose for each in x.sentences(language, pretokenized))
        return list(clock.in_time(sentences)), None
    parsed = None if conllu is None else parse_sentence(conllu, text, pretokenized, language)
    sentence = (
        parsed.sentence if parsed else tokenize(text, pretokenized=pretokenized, language=language)
    )
    if len(sentence) > MOST_TOKENS:
        raise TooLargeError(
            f"The sentence has {len(sentence)} tokens, and the limit is {MOST_TOKENS}."
        )
    return [(document.blocks[0], sentence)], parsed.parse if parsed else None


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
