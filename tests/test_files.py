import csv
import io
import textwrap
from pathlib import Path

import pytest
from conftest import COUNCIL, records

CAFE = "Zoë’s old café on the corner finally closed its doors last week."


@pytest.fixture
def short(engine):
    return engine.compress(COUNCIL, words=7).text


def compress_file(run, name, content, *arguments):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return run("compress", name, "--words", 7, *arguments)


@pytest.mark.parametrize(
    ("name", "above", "header", "delimiter"),
    [
        ("a.csv", "", "id,text,n", ","),
        ("a.CSV", "", "id;Text ;n", ";"),
        ("a.csv", "Export of text, May\n\n", '"id","TEXT","n"', ","),
        ("a.csv", "text\n", "id,text,n", ","),
        ("a.csv", "sep=;\n", "id;text;n", ";"),
        ("a.tsv", "", "id\ttext\tn", "\t"),
    ],
)
def test_a_table_gains_a_column_and_keeps_all_else(run, short, name, above, header, delimiter):
    wrapped = COUNCIL.replace("angry ", "angry\n")
    rows = [delimiter.join(["007", f'"{text}"', "=1+1"]) for text in (COUNCIL, wrapped)]
    status, out, _ = compress_file(
        run, name, f"{above}{header}\n{rows[0]}\n\n{rows[1]}".replace("\n", "\r\n")
    )
    ending = f"{delimiter}{short}\n"
    assert (status, out) == (
        0,
        f"{above}{header}{delimiter}compressed\n{rows[0]}{ending}\n{rows[1]}{ending}".replace(
            "\n", "\r\n"
        ),
    )


@pytest.mark.parametrize(("mark", "end"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_a_table_keeps_its_mark_and_its_line_ends_in_cells_too(run, short, mark, end):
    header, row = f'{mark}text,"long{end}note"', f'"{COUNCIL}","a\nb\r\nc"'
    assert compress_file(run, "a.csv", f"{header}{end}{row}{end}", "-o", "b.csv")[0] == 0
    assert Path("b.csv").read_bytes() == f"{header},compressed{end}{row},{short}{end}".encode()


def test_stray_quotes_do_not_merge_the_rows_of_a_tsv(run):
    content = 'id\ttext\n1\t"Stop\n2\tIt is 5 ft 2"\n3\t"One cell of\ntwo lines"\n'
    rows = records(compress_file(run, "a.tsv", content, "--json")[1])
    assert [row["text"] for row in rows] == ['"Stop', 'It is 5 ft 2"', "One cell of\ntwo lines"]


def test_nor_do_they_if_a_row_is_short(run):
    content = 'id\ttext\tnote\n1\t"Stop\n2\tIt is 5 ft 2"\tx\n'
    first, second = records(compress_file(run, "a.tsv", content, "--json")[1])
    assert "quote" in first["error"]["message"] and second["text"] == 'It is 5 ft 2"'


def test_a_missing_column_lists_the_columns(run):
    status, out, err = compress_file(run, "a.csv", "id;text;stars\n1;a;2\n", "--column", "txt")
    assert (status, out) == (2, "")
    assert 'a.csv:1: no column "txt". The columns are: id, text, stars.' in err


def test_formulas_stay_text(run):
    out = compress_file(run, "a.csv", "text\n=SUM(A1)\n+1 up\n-2 down\n@ann hi\nplain\n")[1]
    cells = [row[-1] for row in csv.reader(io.StringIO(out))]
    assert cells == ["compressed", "'=SUM(A1)", "'+1 up", "'-2 down", "'@ann hi", "plain"]


def test_a_broken_row_fails_alone_and_loses_nothing(run):
    status, out, err = compress_file(
        run, "a.csv", 'id,text\n1,one, two\n2,"open, three\n3\n4,Fine.\n'
    )
    assert status == 1
    assert out == 'id,text,compressed\n1,one, two,\n2,"open, three,\n3,,\n4,Fine.,Fine.\n'
    assert [line.split(": ")[0] for line in err.splitlines()] == ["a.csv:2", "a.csv:3"]


def test_plain_tsv_has_quotes_that_are_only_text(run):
    out = compress_file(run, "a.tsv", 'id\ttext\nx\t"Go," he said.\n', "--json")[1]
    assert [(record["id"], record["text"]) for record in records(out)] == [("x", '"Go," he said.')]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize(("name", "content"), [("a.txt", CAFE), ("a.csv", f"text\n{CAFE}")])
def test_other_encodings(run, encoding, name, content):
    clean = compress_file(run, name, content)
    assert compress_file(run, name, content.encode(encoding), "--encoding", encoding) == clean
    status, out, err = compress_file(run, name, content.encode(encoding))
    assert status > 0
    assert not out.strip()
    assert "--encoding" in err


def test_wrapped_text_gives_the_same_words(run, short):
    wrapped = textwrap.fill(COUNCIL, 30)
    content = f"{wrapped}\n\n{wrapped}\n"
    assert compress_file(run, "a.txt", content, "--per", "paragraph")[1] == f"{short}\n\n{short}\n"
    assert (
        len(records(compress_file(run, "a.txt", content, "--per", "paragraph", "--json")[1])) == 2
    )
    assert 0 < len(compress_file(run, "a.txt", content, "--per", "file")[1].split()) <= 7


def test_a_row_can_name_no_tokenizer(run):
    out = compress_file(run, "a.jsonl", '{"text": "A b.", "tokens": 3, "tokenizer": "x.json"}')[1]
    assert "--tokenizer" in records(out)[0]["error"]["message"]


@pytest.mark.parametrize(
    "arguments",
    [["--encoding", "klingon"], ["--tokens", 5], ["--tokenizer", "none.json"], ["--column", "a"]],
)
def test_options_that_cannot_work_stop_the_run(run, arguments):
    status, out, err = compress_file(run, "a.txt", COUNCIL, *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
