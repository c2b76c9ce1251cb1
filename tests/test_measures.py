from pathlib import Path

import pytest
from conftest import records, write_rows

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


def test_content_words_are_counted_by_class(run):
    row = {"text": "The old dog quickly ate a bone .", "references": ["The old dog ate a bone ."]}
    test = write_rows(Path("test.jsonl"), [row])
    ours = write_rows(Path("ours.jsonl"), [{"text": "dog quickly ate ."}])
    [figures] = records(run("evaluate", "compress", test, "--predictions", ours, "--json")[1])
    assert (figures["noun_precision"], figures["noun_recall"]) == (100, 50)
    assert (figures["content_precision"], figures["content_recall"]) == (66.67, 50)
    assert (figures["adverb_precision"], figures["adjective_recall"]) == (0, 0)
    assert "adverb_recall" not in figures


def test_against_gives_both_paired_tests(run):
    words = list("abcdefg")
    test = write_rows(
        Path("test.jsonl"), [{"text": "a b c d e f g h", "references": [" ".join(words)]}] * 6
    )
    ours = write_rows(Path("ours.jsonl"), [{"text": " ".join(words)}] * 6)
    wrong = [{"text": " ".join(["x"] * k + words[k:])} for k in range(1, 7)]
    command = ["evaluate", "compress", test, "--predictions", ours, "--against"]
    [figures] = records(run(*command, write_rows(Path("theirs.jsonl"), wrong), "--json")[1])
    result = figures["against"]["thesis_f1_1"]
    assert (result["ours"], result["theirs"]) == pytest.approx((100, 50))
    assert result["wilcoxon_p"] == pytest.approx(2 / 2**6)
    assert result["t_test_p"] == pytest.approx(0.00593, abs=1e-5)  # t = 4.583 on 5 degrees
    assert "+0.00           1         1" in run(*command, ours)[1]
