import numpy as np
import pytest
import torch

import ownwords
from ownwords.score.reader.model import Reader
from ownwords.score.reader.questions import RELATIONS, SECOND, Questions, Role
from ownwords.text.tokens import tokenize
from ownwords.training.reader.export import write_reader
from ownwords.training.reader.network import ReaderNetwork
from ownwords.training.reader.train import UNKNOWN, Example, teach

WORDS = ["the", "vote", "plan", "passed", "failed", "today"]
PIECES = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", "▁", ".", *(f"▁{word}" for word in WORDS)]
VOCABULARY = [(piece, -1.0) for piece in PIECES]


@pytest.fixture(scope="module")
def reader(engine):
    return engine.fusion_model.joins.reader


def test_a_question_marks_what_is_shared_and_what_was_moved():
    donor, joined = tokenize("the plan passed today"), tokenize("the vote passed today")
    question = Questions(VOCABULARY).graft(donor, [4], joined, [4])
    roles = [Role.SHARED, Role.OWN, Role.SHARED, Role.MOVED]
    assert question.roles[question.firsts].tolist() == [*roles, *(x + SECOND for x in roles)]
    assert [PIECES[k] for k in question.pieces[:3]] == ["[CLS]", "▁the", "▁plan"]


def test_what_is_taught_is_what_the_stored_reader_answers(tmp_path):
    torch.manual_seed(0)
    network, questions = ReaderNetwork(len(PIECES), layers=1), Questions(VOCABULARY)
    torch.nn.init.normal_(network.distances)
    first = tokenize("the vote passed.")
    lessons = {"same": "the vote passed today.", "clash": "the vote failed" + " today" * 45}
    asked = {label: questions.pair(first, tokenize(text)) for label, text in lessons.items()}
    examples = [
        Example(x.pieces, x.roles, RELATIONS.index(label), np.full((len(x.pieces), 2), UNKNOWN))
        for label, x in asked.items()
    ]
    teach(network, examples, epochs=40)
    write_reader(network, VOCABULARY, tmp_path, {})
    stored = Reader(tmp_path)
    for label, question in asked.items():
        given = stored.relation(first, tokenize(lessons[label]))
        whole, words = network.eval()(*(torch.from_numpy(x)[None] for x in question[:2]))
        assert getattr(given, label) > 0.5
        assert given[:4] == pytest.approx(whole[0, :4].softmax(0).tolist(), abs=0.01)
        new = np.concatenate([side[1:-1] for side in given.new])
        assert new == pytest.approx(words[0, question.firsts, 0].sigmoid().tolist(), abs=0.01)


@pytest.mark.parametrize(
    ("other", "relation"),
    [
        ("A night-time blaze gutted the old paper mill in Harlow.", "same"),
        ("The old paper mill in Harlow escaped the fire unharmed.", "clash"),
        ("A flood destroyed a new shoe factory in Derby last spring.", "apart"),
    ],
)
def test_the_shipped_reader_relates_sentences_in_other_words(reader, other, relation):
    given = reader.relation(
        tokenize("Fire destroyed the old paper mill in Harlow."), tokenize(other)
    )
    assert getattr(given, relation) == max(given[:4])


def test_the_shipped_reader_finds_the_new_words(reader):
    other = tokenize("A blaze gutted the mill on Sunday.")
    new = reader.relation(tokenize("Fire destroyed the mill."), other).new[1]
    assert [word for word, x in zip(other.words, new, strict=True) if x > 0.5][-1:] == ["Sunday"]
    assert max(new[:6]) < 0.5


def test_any_characters_can_be_read(engine):
    odd = ["The bridge \ud800 fell 🌉 into 河 on Monday.", f"The bridge fell, {'x' * 5000}."]
    assert engine.fuse(odd, union=True).unused == ()


def test_a_damaged_reader_is_refused(tmp_path):
    write_reader(ReaderNetwork(len(PIECES), layers=1), VOCABULARY, tmp_path, {})
    (tmp_path / "pieces.json").write_text("[]")
    with pytest.raises(ownwords.ModelError, match="damaged"):
        Reader(tmp_path)
