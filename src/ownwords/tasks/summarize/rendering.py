"""Chosen cuts, or the unchanged text, as a summary with all that its record tells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ownwords.pipeline.limits import usage_of
from ownwords.score.confidence import least_confidence
from ownwords.tasks.summarize.focus import Focus
from ownwords.tasks.summarize.layout import Layout
from ownwords.tasks.summarize.passages import Passage
from ownwords.tasks.summarize.reading import Collection
from ownwords.tasks.summarize.result import Part, Summary
from ownwords.tasks.summarize.selection import Selection


@dataclass(frozen=True)
class Rendering:
    collection: Collection
    layout: Layout
    focus: Focus | None
    certain: float | None  # the confidence of what is not cut

    def unchanged(self) -> Summary:
        summary, gap = self.collection.unchanged, 1 if self.collection.ready_split else 2
        texts, start = {}, 0
        for source, _, size in summary.spans:
            texts[source], start = summary.text[start : start + size], start + size + gap
        summary = replace(summary, confidence=self.certain)
        return self._described(summary, texts, self.collection.passages)

    def of(self, chosen: Selection | None) -> Summary:
        """With no selection, it has only the messages that stay whole."""
        cuts = list(chosen.cuts.values()) if chosen else []
        doubts = sorted(
            (cut.passage.source, *span)
            for cut in cuts
            for doubt in cut.doubts
            for span in cut.passage.block.located(doubt)
        )
        summary = Summary(
            *self.layout.write(cuts),
            round(chosen.score, 4) if chosen else None,
            optimal=False,
            confidence=least_confidence([self.certain, *(cut.confidence for cut in cuts)]),
            doubts=tuple(doubts) or None,
        )
        texts = {k: text for k, (text, _) in self.layout.by_document(cuts).items()}
        # A fused sentence has words of several documents, and a part has only its own.
        givers = ({passage for passage, _ in cut.tokens} for cut in cuts)
        for passage in (passage for each in givers if len(each) > 1 for passage in each):
            own = (span for source, *span in summary.spans if source == passage.source)
            texts[passage.source] = " ".join(passage.document.text[a:b].strip() for a, b in own)
        passages = sorted((cut.passage for cut in cuts), key=lambda each: each.number)
        return self._described(summary, texts, passages)

    def _described(
        self, summary: Summary, texts: Mapping[int, str], passages: Sequence[Passage]
    ) -> Summary:
        collection, focus = self.collection, self.focus
        options, chat = collection.request.options, collection.chat
        by_source = groupby(passages, lambda each: each.source)
        relevance = {k: focus.relevance_of(list(own)) for k, own in by_source} if focus else {}
        parts = tuple(Part(k, texts[k], relevance.get(k)) for k in sorted(texts))
        answered = focus.is_answered if focus else False if options["query"] else None
        unanswered = "Nothing in the text seems to answer the query." if answered is False else None
        return replace(
            summary,
            parts=parts,
            messages=chat.left_of(parts) if chat else None,
            answered=answered,
            warning=(focus and focus.shortcoming) or unanswered,
            usage=usage_of(collection.unchanged.text, summary.text, options),
        )
