"""`summarize` as a document compressor for LangChain."""

from collections.abc import Sequence
from typing import Any

from ownwords.extras import require
from ownwords.integrations.retrieved import check_keywords, shortened

require("langchain", "ownwords.integrations.langchain")

from langchain_core.callbacks import Callbacks  # noqa: E402
from langchain_core.documents import BaseDocumentCompressor, Document  # noqa: E402


class OwnwordsCompressor(BaseDocumentCompressor, extra="allow"):
    """Fits the documents together to one budget, keeping what answers the query.

    Its keywords are those of `ownwords.summarize`. Documents keep their order, id and metadata.
    """

    relevance_key: str | None = None
    """If given, each document's relevance is added to its metadata under this key."""

    def __init__(self, **keywords: Any) -> None:
        super().__init__(**keywords)
        check_keywords(self.model_extra or {})

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> Sequence[Document]:
        texts = [document.page_content for document in documents]
        return [
            documents[k].model_copy(
                update={"page_content": text, "metadata": documents[k].metadata | added}
            )
            for k, text, added in shortened(
                texts, query, self.model_extra or {}, self.relevance_key
            )
        ]
