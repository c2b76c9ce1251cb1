import inspect
import pickle
import subprocess
import sys

import pytest
from conftest import COUNCIL

import ownwords
from ownwords.tasks.compress.options import CompressOptions

spacy = pytest.importorskip("spacy")
from spacy.tokens import Doc, DocBin  # noqa: E402

FERRY = "The old ferry to the island will not run on Sunday because of the strong winds."
BOTH = f"{COUNCIL} {FERRY}"


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("ownwords", config=config)
    return nlp


def by_sentence(doc):
    return [sentence._.compressed for sentence in doc.sents]


def test_the_doc_and_each_sentence_get_the_whole_budget(engine):
    doc = pipeline(words=9)(BOTH)
    whole = engine.compress(BOTH, words=9)
    assert doc._.compressed == f"{doc._.compressed}" == doc._.compressed.text == whole.text
    assert doc._.compressed.to_record() == whole.to_record()
    assert (doc._.compressed.optimal, doc._.compressed.error) == (whole.optimal, None)
    alone = [engine.compress(text, words=9) for text in (COUNCIL, FERRY)]
    assert [(c, c.spans) for c in by_sentence(doc)] == [(a.text, a.spans) for a in alone]


def test_any_span_is_compressed_when_asked(engine):
    span = pipeline(words=7, sentences=False)(FERRY)[:11]
    assert span._.compressed == engine.compress(span.text, words=7).text


@pytest.mark.parametrize("place", [{"first": True}, {"last": True}])
def test_the_pipelines_own_sentences_are_left_alone(place, engine):
    nlp = pipeline(words=7)
    nlp.add_pipe("sentencizer", config={"punct_chars": [";"]}, **place)
    first = f"{BOTH[:-1]};"
    expected = [engine.compress(first, words=7).text, "it rained."]
    assert by_sentence(nlp(f"{first} it rained.")) == expected


@pytest.mark.parametrize("text", ["", " ", "\n\n Hi.  \n\nBye \U0001f600. "])
def test_odd_texts_that_fit_come_back_unchanged(text):
    doc = pipeline(words=7)(text)
    assert doc._.compressed == text
    assert by_sentence(doc) == [sentence.text for sentence in doc.sents]


def test_the_config_has_every_option_that_is_not_about_one_text():
    from ownwords.integrations.spacy_component import make_component

    missing = set(CompressOptions.__annotations__) - set(
        inspect.signature(make_component).parameters
    )
    assert missing == {"conllu", "frames", "amr", "protect_spans", "drop_spans"}


def test_the_default_config_is_that_of_compress(engine):
    assert pipeline()(BOTH)._.compressed.to_record() == engine.compress(BOTH).to_record()


def test_trees_ladders_and_alternatives_are_within_reach(engine):
    options = {"words": 7, "tree": True, "ladder": True, "alternatives": 2}
    found, expected = pipeline(**options)(COUNCIL)._.compressed, engine.compress(COUNCIL, **options)
    found = pickle.loads(pickle.dumps(found))
    assert found.tree == expected.tree
    assert [(r, r.spans) for r in found.ladder] == [(r.text, r.spans) for r in expected.ladder]
    assert list(found.alternatives) == [other.text for other in expected.alternatives]


@pytest.mark.parametrize(
    ("config", "named"),
    [
        ({"words": 0}, "words"),
        ({"words": "many"}, "words"),
        ({"word": 7}, "word"),
        ({"exact": True}, "word budget"),
        ({"tokens": 7}, "tokenizer"),
        ({"decoder": "best"}, "best"),
        ({"jobs": 0}, "jobs"),
        ({"model": "no-model"}, "no-model"),
        ({"encoder": "no-encoder"}, "no-encoder"),
    ],
)
def test_a_bad_config_is_refused_by_add_pipe(config, named):
    with pytest.raises((ValueError, ownwords.ModelError), match=named):
        pipeline(**config)


@pytest.mark.parametrize(("jobs", "processes"), [(1, 1), (2, 1), (1, 2)])
def test_a_failed_doc_does_not_stop_a_pipe(jobs, processes, engine):
    options = {"words": 7, "keep": "after a long and angry debate, did not approve"}
    nlp = pipeline(jobs=jobs, **options)
    docs = list(nlp.pipe([FERRY, COUNCIL, FERRY], n_process=processes, batch_size=1))
    good, error = engine.compress_many([FERRY, COUNCIL], **options)
    assert [doc._.compressed for doc in docs] == [good.text, "", good.text]
    failed = docs[1]._.compressed
    assert isinstance(failed.error, ownwords.InfeasibleError)
    assert (failed.to_record(), failed.error.minimum) == (error.to_record(), error.minimum)
    assert not failed.optimal


def test_two_pipelines_do_not_interfere(engine):
    short, long = (pipeline(words=words, sentences=False) for words in (6, 11))
    docs = short(BOTH), long(BOTH)
    for doc, words in zip(docs, (6, 11), strict=True):
        assert by_sentence(doc)[1] == engine.compress(FERRY, words=words).text
    assert by_sentence(long(docs[0])) == by_sentence(docs[1])
    assert spacy.blank("en")(BOTH)._.compressed is None


def test_a_pipeline_survives_the_disk_and_pickle(tmp_path, engine):
    options = {"words": 7, "keep": ["ferry", "$5"], "drop": "old", "query": "2024"}
    nlp = pipeline(**options)
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert copy(FERRY)._.compressed == engine.compress(FERRY, **options).text


def test_results_follow_a_doc_that_is_saved_or_cut():
    nlp = pipeline(words=7)
    doc = nlp(BOTH)
    copy = Doc(nlp.vocab).from_bytes(doc.to_bytes())
    assert (copy._.compressed, by_sentence(copy)) == (doc._.compressed, by_sentence(doc))
    second = list(doc.sents)[1]
    assert second.as_doc(copy_user_data=True)._.compressed == second._.compressed


def test_saved_docs_are_read_with_no_model_and_spacy_starts_without_one(tmp_path):
    doc = pipeline(words=7)(BOTH)
    DocBin(docs=[doc], store_user_data=True).to_disk(tmp_path / "docs.spacy")
    program = """
import sys, spacy
nlp = spacy.blank("en")
assert nlp.has_factory("ownwords") and not spacy.tokens.Doc.has_extension("compressed")
from ownwords.integrations.spacy_attributes import register_attributes
register_attributes()
[doc] = spacy.tokens.DocBin().from_disk(sys.argv[1]).get_docs(nlp.vocab)
print(doc._.compressed, *(s._.compressed for s in doc.sents), doc[:3]._.compressed, sep="\\n")
assert not {"ownwords.engine", "numba", "onnxruntime"} & set(sys.modules)
"""
    command = [sys.executable, "-c", program, tmp_path / "docs.spacy"]
    lines = subprocess.check_output(command, text=True).splitlines()
    assert lines == [doc._.compressed, *by_sentence(doc), "None"]
