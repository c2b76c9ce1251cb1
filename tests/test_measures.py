import pytest
from conftest import write_rows

from ownwords import BadInputError
from ownwords.evaluation.compression import measure, read_predictions, reference_length
from ownwords.evaluation.overlap import thesis_f1, word_f1
from ownwords.formats.pairs import Pair


def test_thesis_f1_matches_a_repeat_once_and_minds_case():
    assert thesis_f1("the cat the", ["the cat the"], 1) == pytest.approx(2 / 3)
    assert thesis_f1("The cat", ["the cat"], 1) == 0.5


def test_word_f1_matches_repeats_and_ignores_case_and_marks():
    assert word_f1("The cat, the dog.", ["the cat the dog"], 2) == 1


def test_precision_and_recall_are_averaged_before_they_are_combined():
    precision, recall = (1 / 2 + 1) / 2, (1 + 2 / 4) / 2
    assert thesis_f1("a b", ["a", "a b c d"], 1) == 2 * precision * recall / (precision + recall)


def test_the_length_is_the_median_references():
    assert reference_length(Pair("", ["a b c d", "a", "a b"])) == 2


def test_a_failed_item_scores_nothing_and_the_reference_everything(engine):
    pair = Pair("The old dog ran home.", ["The dog ran."])
    failed, perfect = measure(engine, [pair, pair], [{"error": {}}, {"text": "The dog ran."}])
    assert (failed["reparse_f1"], failed["word_f1_1"], failed["failed"]) == (0, 0, 1)
    assert (perfect["reparse_f1"], perfect["word_f1_3"]) == (1, 1)


def test_predictions_are_matched_by_id(tmp_path):
    pairs = [Pair("x", ["x"], id=name) for name in "ab"]
    path = write_rows(tmp_path / "p.jsonl", [{"id": name, "text": name} for name in "ba"])
    assert [record["text"] for record in read_predictions(path, pairs)] == ["a", "b"]
    with pytest.raises(BadInputError, match="lacks 1"):
        read_predictions(path, [*pairs, Pair("x", ["x"], id="c")])
