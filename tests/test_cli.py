import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import COUNCIL, records, restore_ctrl_c, start, write_rows


def test_text_in_text_out_blank_lines_too(run, engine):
    Path("in.txt").write_text(f"{COUNCIL}\n\n  \nRain today.\n")
    short = engine.compress(COUNCIL, words=7).text
    assert run("compress", "in.txt", "--words", 7) == (0, f"{short}\n\n  \nRain today.\n", "")


def test_a_file_saved_on_windows_is_the_clean_file(run):
    Path("clean.txt").write_text(f"{COUNCIL}\n{COUNCIL}\n")
    Path("WINDOWS.TXT").write_bytes(f"\ufeff{COUNCIL}\r\n{COUNCIL}".encode())
    assert run("compress", "WINDOWS.TXT", "--json") == run("compress", "clean.txt", "--json")


def test_an_empty_file(run):
    Path("empty.txt").touch()
    assert run("compress", "empty.txt") == (0, "", "")


def test_a_broken_line_fails_alone(run):
    good = json.dumps({"id": "a", "text": COUNCIL, "words": 6, "other": 1}).encode()
    bad = [b"{oops", b'{"id": 2, "text": null}', b"[1]", b'{"text": "caf\xe9"}', b'{"txt": "x"}']
    Path("in.jsonl").write_bytes(b"\n".join([good, *bad, good]))
    status, out, err = run("compress", "in.jsonl", "--words", 12)
    first, *failed, last = records(out)
    assert status == 1
    assert first == last
    assert first["id"] == "a"
    assert len(first["text"].split()) <= 6
    assert [record["error"]["code"] for record in failed] == ["bad_input"] * 5
    assert failed[1]["id"] == 2
    assert [line.split(": ")[0] for line in err.splitlines()] == [
        f"in.jsonl:{n}" for n in range(2, 7)
    ]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--words", 0], "words"),
        (["--words", -3], "words"),
        (["--words", "many"], "--words"),
        (["--rate", 0], "rate"),
        (["--exact"], "--words"),
        (["--style", "poem"], "poem"),
        (["--decoder", "magic"], "dp-2gr-dep"),
        (["--format", "xml"], "xml"),
        (["--jobs", 0], "jobs"),
        (["--nonsense"], "--nonsense"),
        (["missing.txt"], "missing.txt"),
        (["--model", "nowhere"], "nowhere"),
        (["--encoder", "nowhere"], "--encoder DIR"),
        (["-o", "no/such/folder.txt"], "no/such/folder.txt"),
    ],
)
def test_usage_errors_take_one_line(run, arguments, named):
    status, out, err = run("compress", "-t", COUNCIL, *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert named in err


def test_show_marks_the_cuts_without_colour(run):
    out = run("compress", "-t", COUNCIL, "--words", 9, "--show")[1]
    assert "[-" in out
    assert out.replace("[-", "").replace("-]", "") == COUNCIL + "\n"


def test_output_replaces_its_file_but_never_the_input(run, engine):
    Path("in.txt").write_text(COUNCIL + "\n")
    Path("out.txt").write_text("old")
    assert run("compress", "in.txt", "--words", 7, "-o", "out.txt") == (0, "", "")
    assert Path("out.txt").read_text() == engine.compress(COUNCIL, words=7).text + "\n"
    assert run("compress", "in.txt", "--words", 7, "-o", "./in.txt")[0] == 2
    assert Path("in.txt").read_text() == COUNCIL + "\n"
    assert sorted(path.name for path in Path().iterdir()) == ["in.txt", "out.txt"]


def test_a_pipe_is_answered_line_by_line_and_may_close(engine):
    with start("compress", "--words", 7, "--jobs", 2) as process:
        print(COUNCIL, file=process.stdin, flush=True)
        assert process.stdout.readline() == engine.compress(COUNCIL, words=7).text + "\n"
        process.stdout.close()
        print(COUNCIL, file=process.stdin, flush=True)
        process.wait(60)
        assert process.stderr.read() == ""


def test_an_interrupt_leaves_the_old_output(tmp_path):
    output = tmp_path / "out.jsonl"
    output.write_text("old")

    with start("compress", "--format", "jsonl", "-o", output, preexec_fn=restore_ctrl_c) as process:
        print("{broken", file=process.stdin, flush=True)
        assert "bad_input" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert process.stderr.read() == ""
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_running_imports_no_learner_and_no_hub_client(engine):
    program = (
        "import sys, ownwords; ownwords.compress('The old dog ran home.', words=4);"
        "print({'torch', 'spacy', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_evaluate_scores_a_model_and_its_saved_records_alike(run):
    rows = [{"id": "a", "text": COUNCIL, "references": ["The council did not approve the bridge."]}]
    test = write_rows(Path("test.jsonl"), rows)
    (ran,) = records(run("evaluate", "compress", test, "--json", "-o", "out.jsonl")[1])
    (saved,) = records(run("evaluate", "compress", test, "--json", "--predictions", "out.jsonl")[1])
    assert ran.pop("signature") != saved.pop("signature")
    assert ran == saved
    assert ran["rate"] == round(100 * 7 / 17, 2)
    assert min(ran["tree_f1"], ran["reparse_f1"], ran["word_f1_1"]) > 60
    assert "Reparse F1" in run("evaluate", "compress", test)[1]


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_no_color_is_set(no_color, monkeypatch):
    monkeypatch.setenv("NO_COLOR", no_color)
    screen, terminal = os.openpty()
    arguments = ["compress", "--show", "--words", "7", "-t", COUNCIL]
    subprocess.run([sys.executable, "-m", "ownwords", *arguments], stdout=terminal, check=True)
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    assert ("\x1b[" in shown, "[-" in shown) == (not no_color, bool(no_color))
