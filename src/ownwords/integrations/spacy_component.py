"""The `ownwords` pipeline component.

spaCy imports this module for all its users, so the models' code waits for `add_pipe`.
"""

import json
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from inspect import Parameter, signature
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ownwords.engines import engine_for
from ownwords.integrations import spacy_attributes
from ownwords.pipeline.declaration import checked, declared, with_parameters
from ownwords.pipeline.values import COUNT, FLAG, PHRASES
from ownwords.tasks.compress.options import CompressOptions
from ownwords.tasks.verbs import COMPRESS
from ownwords.text import language as languages
from ownwords.workers import in_order

_SETTINGS = {name: x for name, x in declared(CompressOptions).items() if not x.is_of_one_text}


class Component:
    """Compresses each Doc as one item, and then each of its sentences as an item of its own."""

    def __init__(self, nlp: Language, config: dict[str, Any]) -> None:
        from ownwords.pipeline.limits import word_budget

        self._nlp, self._config = nlp, config
        keywords = dict(config)
        self._jobs = COUNT.check("jobs", keywords.pop("jobs"))
        self._sentences = FLAG.check("sentences", keywords.pop("sentences"))
        self._settings = json.dumps(keywords, sort_keys=True)
        model, encoder = keywords.pop("model"), keywords.pop("encoder")
        word_budget(1, checked(CompressOptions, keywords))  # refuses `exact` alone, before any Doc
        engine = engine_for(COMPRESS.task, model, encoder)
        self._language = engine.language
        runner = COMPRESS.over(lambda: engine, keywords)
        self._compress = lambda text: next(runner.many([{"text": text}]))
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
            _mark_sentences(doc, self._config["pretokenized"], self._language)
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


def _mark_sentences(doc: Doc, pretokenized: bool, language: languages.Language) -> None:
    from ownwords.text.sentences import split_sentences

    offsets = [token.idx for token in doc]
    sentences = split_sentences(doc.text, pretokenized=pretokenized, language=language)
    later = [bisect_right(offsets, sentence.spans[0][0]) - 1 for sentence in sentences][1:]
    # Through an array, since setting one token's mark takes time linear in the Doc's length.
    marks: Any = doc.to_array("SENT_START").astype("int64")
    marks[:] = -1
    marks[[0, *later]] = 1
    doc.from_array("SENT_START", marks.astype("uint64"))


def _with_settings(factory: Callable[..., Component]) -> Callable[..., Component]:
    """spaCy reads the settings that a config may have from the factory's signature."""
    settings = [
        Parameter(
            name,
            Parameter.POSITIONAL_OR_KEYWORD,
            default=option.shown_default,
            annotation=option.kind.type | (str if option.kind is PHRASES else None) | None,
        )
        for name, option in _SETTINGS.items()
    ]
    *own, _ = signature(factory).parameters.values()
    return with_parameters(factory, [*own, *settings])


@Language.factory("ownwords", assigns=["doc._.compressed", "span._.compressed"])
@_with_settings
def make_component(
    nlp: Language,
    name: str,
    model: str | None = None,
    encoder: str | None = None,
    sentences: bool = True,
    jobs: int = 1,
    **options: Any,
) -> Component:
    defaults = {name: option.shown_default for name, option in _SETTINGS.items()}
    own = {"model": model, "encoder": encoder, "sentences": sentences, "jobs": jobs}
    return Component(nlp, defaults | options | own)
