"""What the adapters for LangChain and LlamaIndex share: retrieved passages, under one budget."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import ownwords
from ownwords.pipeline.declaration import checked
from ownwords.pipeline.options import LONGEST_QUERY
from ownwords.tasks.summarize.options import SummarizeOptions

_NOT_OPTIONS = ("model", "encoder", "jobs")


def check_keywords(keywords: Mapping[str, Any]) -> None:
    """When the adapter is made, and not at its first question."""
    checked(SummarizeOptions, {k: v for k, v in keywords.items() if k not in _NOT_OPTIONS})


def shortened(
    texts: Sequence[str], query: str | None, keywords: Mapping[str, Any], relevance_key: str | None
) -> Iterator[tuple[int, str, dict[str, float]]]:
    """Each passage that stays: its number, its text, and what to add to its metadata.

    One with no text, such as an image, stays as it is.
    """
    asked = (query or "")[-LONGEST_QUERY:]
    options = {**keywords, "query": asked} if any(map(str.isalnum, asked)) else dict(keywords)
    if not options.get("query"):
        # So that no sentence is fused from two passages.
        options |= {"min_relevance": None, "whole_sentences": True}
    summary = ownwords.summarize(texts, **options)
    if summary.warning and summary.answered is None:
        logging.getLogger("ownwords").warning(summary.warning)
    parts = {part.document: part for part in summary.parts or ()}
    for number, text in enumerate(texts):
        if not text.strip():
            yield number, text, {}
        elif part := parts.get(number):
            key, chance = relevance_key, part.relevance
            yield number, part.text, {key: chance} if key and chance is not None else {}
