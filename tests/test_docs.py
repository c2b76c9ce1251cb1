import re
import shlex
from pathlib import Path

import pytest

import ownwords

ROOT = Path(__file__).parent.parent
PAGES = {
    path: path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}
REFERENCE = PAGES[ROOT / "docs" / "reference.md"]


def found(pattern):
    return [
        pytest.param(match, id=f"{path.stem}-{k}")
        for path, page in PAGES.items()
        for k, match in enumerate(re.findall(pattern, page, re.MULTILINE))
    ]


@pytest.mark.parametrize("example", found(r"^```python\n((?:.*\n)*?)```"))
def test_a_python_example_runs(example, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert "assert" in example
    exec(example, {"__name__": "__main__"})


@pytest.mark.parametrize("example", found(r"^\$ ownwords (.*)\n((?:(?!\$ |```).*\n)*)"))
def test_a_command_prints_what_is_shown(example, run, monkeypatch):
    monkeypatch.chdir(ROOT)
    command, shown = example
    _, output, messages = run(*shlex.split(command))
    assert (output + messages).strip() == shown.strip()


@pytest.mark.parametrize(
    "command", found(r"^ownwords ((?:train|evaluate) .*|[a-z]+ .*(?:--|-o ).*|serve)$")
)
def test_a_command_on_the_readers_own_files_has_real_options(command, run):
    assert run(*shlex.split(command, comments=True), "--help")[0] == 0


def listed(help_text):
    return re.findall(r"^  ([a-z]+)  ", help_text.partition("Commands:")[2], re.MULTILINE)


def test_every_command_has_an_example_and_a_place_in_the_reference(run):
    names = listed(run("--help")[1])
    assert len(names) == 10
    for name in names:
        text = run(name, "--help")[1]
        assert f"`{name}`" in REFERENCE
        for words in [[name], *([name, inner] for inner in listed(text))]:
            example = " ".join(["Example: ownwords", *words])
            assert example in " ".join(run(*words, "--help")[1].split())


@pytest.mark.parametrize("name", ["compress", "fuse", "align", "summarize", "subtitles"])
def test_the_reference_has_every_option(name, run):
    options = set(
        re.findall(r"^  (?:-\w, |--\w+ / )?(--[a-z-]+)", run(name, "-h")[1], re.MULTILINE)
    )
    assert len(options) > 10
    assert [option for option in options - {"--help"} if f"`{option}`" not in REFERENCE] == []


def test_the_reference_has_every_public_name():
    assert [name for name in ownwords.__all__ if f"`{name}" not in REFERENCE] == []


def test_links_lead_somewhere():
    for path, page in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page):
            linked = path.parent / target if target else path
            assert linked.exists(), (path.name, target)
            if anchor:
                titles = re.findall(r"^#+ (.*)", linked.read_text("utf-8").lower(), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
                assert anchor in anchors, (path.name, target, anchor)
