"""`summarize` as a node postprocessor for LlamaIndex."""

from typing import Any

from ownwords.extras import require
from ownwords.integrations.retrieved import check_keywords, shortened

require("llama-index", "ownwords.integrations.llama_index")

from llama_index.core.postprocessor.types import BaseNodePostprocessor  # noqa: E402
from llama_index.core.schema import MetadataMode, NodeWithScore, QueryBundle  # noqa: E402


class OwnwordsPostprocessor(BaseNodePostprocessor, extra="allow"):
    """Fits the nodes together to one budget, keeping what answers the query.

    Its keywords are those of `ownwords.summarize`. Nodes keep their order, id, score and metadata,
    and are copied, so that an index in memory keeps its text.
    """

    relevance_key: str | None = None
    """If given, each node's relevance is added to its metadata under this key."""

    def __init__(self, **keywords: Any) -> None:
        super().__init__(**keywords)
        check_keywords(self.model_extra or {})

    @classmethod
    def class_name(cls) -> str:
        return "OwnwordsPostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        texts = [each.node.get_content(MetadataMode.NONE) for each in nodes]
        query = query_bundle.query_str if query_bundle else None
        kept = []
        for k, text, added in shortened(texts, query, self.model_extra or {}, self.relevance_key):
            node = nodes[k].node.model_copy(deep=True)
            if text != texts[k]:
                node.set_content(text)
            node.metadata |= added
            node.excluded_llm_metadata_keys += added
            kept.append(NodeWithScore(node=node, score=nodes[k].score))
        return kept
