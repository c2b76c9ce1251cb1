"""Which neural heads a set of rows trains: the one that edits, the one for news, or both."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ownwords.errors import BadInputError
from ownwords.formats.pairs import Pair
from ownwords.formats.verdicts import Edited
from ownwords.score.analyser import Analyser
from ownwords.score.encoder import Encoder
from ownwords.score.manifest import read_manifest
from ownwords.score.model import DEFAULT_MODEL, NEWS_MODEL, analyser_of, news_model_of
from ownwords.training.editing.train import train_editing
from ownwords.training.neural.loop import Schedule
from ownwords.training.news.train import train_compression
from ownwords.training.reporting import Reporter


def train_heads(
    rows: Sequence[Edited],
    dev_rows: Sequence[Edited],
    *,
    starts: Sequence[Path],
    analyser: Path | None,
    large: bool,
    teacher: Path | None,
    encoder: Encoder,
    output: Path,
    cache: Path,
    schedule: Schedule,
    corpora: list[str],
    reporter: Reporter,
) -> None:
    """With `analyser` a head is new. Otherwise it goes on from `starts`, or a shipped one."""
    edits = [row for row in rows if row.style == "edit"]
    if not (starts or analyser):
        starts = [DEFAULT_MODEL if edits else NEWS_MODEL]
    kinds = {start: read_manifest(start, "compress").get("scorer") for start in starts}
    for start, kind in kinds.items():
        if kind not in ("editing", "neural"):
            raise BadInputError(f"--from needs a neural model, and {start} is not one.")
    if teacher and read_manifest(teacher, "compress").get("scorer") != "editing":
        raise BadInputError(f"--teacher needs a model like accurate, and {teacher} is not one.")

    def analyser_for(models: Sequence[Path]) -> Analyser:
        folders = [analyser] if analyser else list(map(analyser_of, models))
        if len({str(read_manifest(folder, "analyse")["files"]) for folder in folders}) > 1:
            raise BadInputError("The models given to --from must have the same analyser.")
        return Analyser(folders[0], encoder)

    for_news = partial(train_compression, cache=cache, schedule=schedule, corpora=corpora)
    news_starts = [news_model_of(s) if kinds[s] == "editing" else s for s in starts]
    if "neural" in kinds.values() or not (edits or starts):  # that head has every style
        if teacher or large:
            raise BadInputError("--teacher and --large are for rows in the edit style.")
        pairs, dev, own = _pairs(rows), _pairs(dev_rows), analyser_for(news_starts)
        for_news(pairs, dev, analyser=own, starts=news_starts, output=output, reporter=reporter)
        return
    if edits:
        train_editing(
            edits,
            [row for row in dev_rows if row.style == "edit"],
            analyser=analyser_for(starts),
            starts=starts,
            large=large,
            teacher=teacher,
            output=output,
            cache=cache,
            schedule=schedule,
            corpora=corpora,
            reporter=reporter,
        )
    else:
        _copy(starts[0], output)
        _copy(analyser_of(starts[0]), output / "analyser")
    if others := _pairs([row for row in rows if row.style != "edit"]):
        dev, own = _pairs([r for r in dev_rows if r.style != "edit"]), analyser_for(news_starts)
        folder = output / "news"
        for_news(others, dev, analyser=own, starts=news_starts, output=folder, reporter=reporter)
    elif starts and news_starts[0] != NEWS_MODEL:
        _copy(news_starts[0], output / "news")


def _pairs(rows: Sequence[Edited]) -> list[Pair]:
    return [Pair(row.text, list(row.versions), row.style) for row in rows if row.versions]


def _copy(source: Path, target: Path) -> None:
    if source.resolve() != target.resolve():
        shutil.copytree(source, target, dirs_exist_ok=True)
