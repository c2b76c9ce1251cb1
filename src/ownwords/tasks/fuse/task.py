"""`fuse`, from a group of sentences to result."""

from dataclasses import replace

from ownwords.decode.catalogue import Decoder
from ownwords.errors import BadInputError
from ownwords.pipeline.batch import Batch
from ownwords.pipeline.declaration import passed_on
from ownwords.pipeline.document import analyse
from ownwords.pipeline.limits import check_tokenizer, limits_of
from ownwords.pipeline.request import Request
from ownwords.pipeline.scoring import check_confidence
from ownwords.score.fusion_model import FusionModel
from ownwords.score.linear.fusion import LinearFusionScorer
from ownwords.tasks.compress.options import CompressOptions
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.compress.task import compress
from ownwords.tasks.fuse.grafting import Grafting
from ownwords.tasks.fuse.inputs import Reports, is_grafted, read
from ownwords.tasks.fuse.joiner import Joiner
from ownwords.tasks.fuse.markup import in_plain_words
from ownwords.tasks.fuse.options import FuseOptions
from ownwords.tasks.fuse.result import Fusion
from ownwords.tasks.fuse.setting import united
from ownwords.tasks.fuse.splicing import spliced


def check(request: Request[FuseOptions]) -> None:
    check_tokenizer(request.options)
    _decoder_for(request.models.fusion_model, request.options)


def fuse(requests: Batch[Request[FuseOptions]]) -> Batch[Fusion]:
    return in_plain_words(requests, lambda plain: analyse(plain.then(read)).then(_solve))


def _solve(reports: Reports) -> Fusion:
    return _with_unused(_fusion(reports), len(reports.request["sentences"]))


def _fusion(reports: Reports) -> Fusion:
    request = reports.request
    model, options = request.models.fusion_model, request.options
    decoder = _decoder_for(model, options)
    if len(reports.texts) < 2:
        return _compressed(request, reports.texts)
    limits = limits_of(" ".join(request["sentences"]), options)
    if not is_grafted(model, options):
        return spliced(reports, decoder, limits)
    joiner = Joiner(model.joins, options["verbatim"], options["keep_attribution"])
    if options["union"]:
        return united(reports, joiner, limits)
    return Grafting(reports, joiner, limits).fusion()


def _with_unused(fusion: Fusion, inputs: int) -> Fusion:
    def each(others: tuple[Fusion, ...] | None) -> tuple[Fusion, ...] | None:
        return others and tuple(_with_unused(other, inputs) for other in others)

    unused = tuple(sorted(set(range(inputs)) - {span[0] for span in fusion.spans}))
    return replace(
        fusion, unused=unused, alternatives=each(fusion.alternatives), ladder=each(fusion.ladder)
    )


def _decoder_for(model: FusionModel, options: FuseOptions) -> Decoder:
    if options["explain"] and (
        options["union"] or not isinstance(model.scorer, LinearFusionScorer)
    ):
        raise BadInputError(
            "explain lists features, which only a linear model has. Train one with "
            "ownwords train fuse --scorer linear."
        )
    if options["union"] and (options["decoder"] or not model.is_shipped):
        raise BadInputError("union joins with the shipped models, so it takes no decoder or model.")
    subject = "a fusion without guards, or with a decoder or model of your choice,"
    check_confidence(options, is_grafted(model, options), subject)
    return model.decoder(options["decoder"])


def _compressed(request: Request[FuseOptions], texts: dict[str, int]) -> Fusion:
    """The fusion of one text, or of none."""
    if not texts:
        return Fusion("", (), optimal=True, tree=() if request.options["tree"] else None)
    [(text, number)] = texts.items()
    options = passed_on(CompressOptions, request.options, decoder=None, explain=False)
    is_repeated = sum(bool(sentence.strip()) for sentence in request["sentences"]) > 1
    if (is_repeated or request.options["union"]) and not limits_of(text, options):  # it all stays
        options["chars"], options["chars_unit"] = len(text), "code-points"
    alone = Request(request.open_models, {"text": text}, options)
    return _from_compression(alone.answered_by(compress), number)


def _from_compression(result: Compression, number: int) -> Fusion:
    def each(results: tuple[Compression, ...] | None) -> tuple[Fusion, ...] | None:
        return None if results is None else tuple(_from_compression(r, number) for r in results)

    return Fusion(
        result.text,
        tuple((number, *span) for span in result.spans),
        result.score,
        result.optimal,
        result.gap,
        None if result.tree is None else tuple((number, *token) for token in result.tree),
        alternatives=each(result.alternatives),
        ladder=each(result.ladder),
        confidence=result.confidence,
    )
