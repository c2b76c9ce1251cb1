import pytest
from langchain_core.documents import BaseDocumentCompressor, Document
from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import MetadataMode, NodeWithScore, TextNode
from test_context import PASSAGES, WHO

import ownwords
from ownwords.integrations.langchain import OwnwordsCompressor
from ownwords.integrations.llama_index import OwnwordsPostprocessor

KEYWORDS = {"words": 12, "min_relevance": 0.3}


def documents():
    return [Document(text, id=f"d{k}", metadata={"page": k}) for k, text in enumerate(PASSAGES)]


def nodes():
    return [
        NodeWithScore(node=TextNode(text=text, id_=f"d{k}", metadata={"page": k}), score=k / 10)
        for k, text in enumerate(PASSAGES)
    ]


def test_langchain_gets_its_documents_back_shorter(engine):
    compressor, given = OwnwordsCompressor(**KEYWORDS), documents()
    assert isinstance(compressor, BaseDocumentCompressor)
    answer, empty = compressor.compress_documents(given, WHO)
    assert answer.page_content == engine.summarize(PASSAGES, query=WHO, **KEYWORDS).text
    assert (answer.id, answer.metadata, empty) == ("d0", {"page": 0}, given[2])
    assert given == documents() and compressor.compress_documents([], WHO) == []


def test_llama_index_gets_copies_of_its_nodes_with_their_scores():
    postprocessor, given = OwnwordsPostprocessor(relevance_key="sure", **KEYWORDS), nodes()
    assert isinstance(postprocessor, BaseNodePostprocessor)
    answer, empty = postprocessor.postprocess_nodes(given, query_str=WHO)
    assert "Munro" in answer.text and len(answer.text.split()) <= 12
    assert (answer.node_id, answer.score, answer.metadata["page"]) == ("d0", 0, 0)
    assert answer.metadata["sure"] > 0.3 and "sure" not in answer.get_content(MetadataMode.LLM)
    assert empty == given[2] and given == nodes()


def test_without_a_query_each_node_has_only_its_own_words():
    kept = OwnwordsPostprocessor(words=40, min_relevance=0.3).postprocess_nodes(nodes())
    assert 20 < sum(len(each.text.split()) for each in kept) <= 40
    for each in kept:
        assert set(each.text.split()) <= set(PASSAGES[each.metadata["page"]].split())


@pytest.mark.parametrize("adapter", [OwnwordsCompressor, OwnwordsPostprocessor])
@pytest.mark.parametrize("keywords", [{"wrods": 5}, {"words": -1}])
def test_a_bad_keyword_is_refused_at_once(adapter, keywords):
    with pytest.raises((ownwords.BadInputError, TypeError), match=next(iter(keywords))):
        adapter(**keywords)
