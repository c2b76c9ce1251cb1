"""The `ownwords` pipeline component.

spaCy imports this module for all its users, so the models' code waits for `add_pipe`.
"""

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ownwords.integrations import spacy_attributes
from ownwords.integrations.engines import engine_for
from ownwords.steps import finish
from ownwords.tasks import checks
from ownwords.tasks.compress.options import Options
from ownwords.workers import in_order


class Component:
    """Compresses each Doc as one item, and then each of its sentences as an item of its own."""

    def __init__(self, nlp: Language, config: dict[str, Any]) -> None:
        from ownwords.tasks.verbs import attempt, compressing

        self._nlp, self._config = nlp, config
        keywords = dict(config)
        self._jobs = checks.count("jobs", keywords.pop("jobs"))
        self._sentences = checks.flag("sentences", keywords.pop("sentences"))
        self._settings = json.dumps(keywords, sort_keys=True)
        model, encoder = keywords.pop("model"), keywords.pop("encoder")
        Options.of(keywords).word_budget(1)  # refuses `exact` with no budget, before any Doc
        run = compressing(engine_for("compress", model, encoder), keywords)
        self._compress = lambda text: finish(attempt(run, {"text": text}))
        spacy_attributes.register_compressor(self._settings, self._compress)
        spacy_attributes.register_attributes()

    def __getstate__(self) -> tuple[Language, dict[str, Any]]:
        """Another process opens the model for itself."""
        return self._nlp, self._config

    def __setstate__(self, state: tuple[Language, dict[str, Any]]) -> None:
        Component.__init__(self, *state)

    def __call__(self, doc: Doc) -> Doc:
        spacy_attributes.assign_settings(doc, self._settings)
        spacy_attributes.compressed(doc, self._compress)
        if not (doc.has_annotation("SENT_START") or self._pipeline_splits_sentences()):
            _mark_sentences(doc, self._config["pretokenized"])
        if self._sentences and doc.has_annotation("SENT_START"):
            for sentence in doc.sents:
                spacy_attributes.compressed(sentence, self._compress)
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int | None = None) -> Iterator[Doc]:
        """Lazy and in order, on `jobs` threads. Docs are not batched."""
        return in_order(self, docs, self._jobs)

    def _pipeline_splits_sentences(self) -> bool:
        """If so, marks of ours would bind a parser that comes later."""
        metas = map(self._nlp.get_pipe_meta, self._nlp.pipe_names)
        return any("token.is_sent_start" in meta.assigns for meta in metas)


def _mark_sentences(doc: Doc, pretokenized: bool) -> None:
    from ownwords.text.sentences import split_sentences

    offsets = [token.idx for token in doc]
    sentences = split_sentences(doc.text, pretokenized=pretokenized)
    later = [bisect_right(offsets, sentence.spans[0][0]) - 1 for sentence in sentences][1:]
    # Through an array, since setting one token's mark takes time linear in the Doc's length.
    marks: Any = doc.to_array("SENT_START").astype("int64")
    marks[:] = -1
    marks[[0, *later]] = 1
    doc.from_array("SENT_START", marks.astype("uint64"))


@Language.factory("ownwords", assigns=["doc._.compressed", "span._.compressed"])
def make_component(
    nlp: Language,
    name: str,
    words: int | None = None,
    rate: float | None = None,
    chars: int | None = None,
    tokens: int | None = None,
    tokenizer: str | None = None,
    exact: bool = False,
    style: str = "edit",
    guards: bool = True,
    keep_attribution: bool = False,
    keep: str | list[str] | None = None,
    drop: str | list[str] | None = None,
    keep_frame: str | list[str] | None = None,
    query: str | None = None,
    ellipsis: bool = False,
    alternatives: int | None = None,
    ladder: bool = False,
    pretokenized: bool = False,
    verbatim: bool = False,
    tree: bool = False,
    time_limit: float | None = None,
    decoder: str | None = None,
    reorder: bool = False,
    psi: float | None = None,
    explain: bool = False,
    model: str | None = None,
    encoder: str | None = None,
    sentences: bool = True,
    jobs: int = 1,
) -> Component:
    """spaCy reads the settings that a config may have from this signature."""
    config = {key: value for key, value in locals().items() if key not in ("nlp", "name")}
    return Component(nlp, config)
