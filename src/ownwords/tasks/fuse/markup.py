"""A fusion joins words from several texts, so it takes their prose without its markup."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from ownwords.formats.markup import read_document
from ownwords.pipeline.batch import Batch
from ownwords.pipeline.request import Request
from ownwords.pipeline.values import strings
from ownwords.tasks.fuse.inputs import MOST_CHARACTERS
from ownwords.tasks.fuse.options import FuseOptions
from ownwords.tasks.fuse.result import Fusion
from ownwords.text.prose import Prose

Requests = Batch[Request[FuseOptions]]


def in_plain_words(requests: Requests, fuse: Callable[[Requests], Batch[Fusion]]) -> Batch[Fusion]:
    read = list(requests.then(_without_markup))
    fusions = fuse(Batch(x if isinstance(x, Exception) else x[0] for x in read))
    return Batch(
        fusion
        if isinstance(fusion, Exception) or isinstance(x, Exception)
        else _placed(fusion, x[1])
        for fusion, x in zip(fusions, read, strict=True)
    )


def _without_markup(
    request: Request[FuseOptions],
) -> tuple[Request[FuseOptions], dict[int, Prose]]:
    """With the prose of each input that had any. One input alone is compressed, markup and all."""
    texts, changed = strings("sentences", request["sentences"]), dict[int, Prose]()
    is_alone = sum(bool(text.strip()) for text in texts) < 2
    if is_alone or request.options["pretokenized"] or sum(map(len, texts)) > MOST_CHARACTERS:
        return request, changed
    for k, text in enumerate(texts):
        document = read_document(text, request.models.fusion_model.language)
        if not document.is_plain and (prose := Prose(document)).text.split() != text.split():
            changed[k] = prose
    plain = [changed[k].text if k in changed else text for k, text in enumerate(texts)]
    return replace(request, row={**request.row, "sentences": plain}), changed


def _placed(fusion: Fusion, changed: Mapping[int, Prose]) -> Fusion:
    """With offsets into the inputs as they were typed."""

    def located(k: int, start: int, end: int) -> list[tuple[int, int]]:
        return changed[k].located((start, end)) if k in changed else [(start, end)]

    def each(others: tuple[Fusion, ...] | None) -> tuple[Fusion, ...] | None:
        return others and tuple(_placed(other, changed) for other in others)

    if not changed:
        return fusion
    tree = fusion.tree and tuple(
        (k, own[0][0], own[-1][1], head)
        for k, start, end, head in fusion.tree
        for own in [located(k, start, end)]
    )
    return replace(
        fusion,
        spans=tuple((span[0], *own) for span in fusion.spans for own in located(*span)),
        tree=tree,
        alternatives=each(fusion.alternatives),
        ladder=each(fusion.ladder),
    )
