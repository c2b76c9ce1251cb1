"""What version 0.1.0 documented keeps working. Add to released.json; never take from it."""

import inspect
import json
import pkgutil
import re
from pathlib import Path

import pytest
from conftest import COUNCIL

import ownwords

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))
INPUTS = {
    "compress": [COUNCIL],
    "fuse": [[COUNCIL, "The council did not approve the bridge."]],
    "align": [COUNCIL, "The bridge was not approved."],
    "summarize": [COUNCIL],
    "subtitles": ["1\n00:00:01,000 --> 00:00:03,000\nHello.\n"],
}


def test_names_and_modules_can_be_imported():
    assert set(RELEASED["names"].split()) <= set(ownwords.__all__) & set(vars(ownwords))
    for name in RELEASED["modules"].split():
        assert inspect.ismodule(pkgutil.resolve_name(name))


@pytest.mark.parametrize(("path", "arguments"), RELEASED["callables"].items())
def test_a_call_can_be_written_as_it_was(path, arguments):
    if "spacy" in path:
        pytest.importorskip("spacy")
    positional, _, keywords = (part.split() for part in arguments.partition("*"))
    found = pkgutil.resolve_name(path)
    if inspect.isclass(found) or ":Engine." in path:
        positional = ["self", *positional]
    signature = inspect.signature(found.__init__ if inspect.isclass(found) else found)
    assert list(signature.parameters)[: len(positional)] == positional
    signature.bind(*positional, **dict.fromkeys(keywords))


@pytest.mark.parametrize("verb", INPUTS)
def test_a_verb_takes_its_keywords_and_none_changes_nothing(verb):
    keywords = RELEASED["callables"][f"ownwords:{verb}"].partition("*")[2].split()
    call = getattr(ownwords, verb)
    assert call(*INPUTS[verb], **dict.fromkeys(keywords)) == call(*INPUTS[verb])


def test_a_result_can_be_made_from_its_first_fields():
    made = [kind("a", ()) for kind in (ownwords.Compression, ownwords.Fusion, ownwords.Summary)]
    assert all(each.optimal for each in [*made, ownwords.Alignment((), (), (), (), ())])


@pytest.mark.parametrize(("command", "flags"), RELEASED["flags"].items())
def test_a_command_has_its_flags(command, flags, run):
    status, text, _ = run(*command.split(), "--help")
    listed = " ".join(re.findall(r"^  (-[\w-]+(?:(?:,| /) -[\w-]+)*)", text, re.MULTILINE))
    assert status == 0 and set(flags.split()) <= set(re.findall(r"-[\w-]+", listed))


def test_the_server_has_its_routes_and_their_fields(engine):
    pytest.importorskip("fastapi")
    from serving import ask, routes_of, serving

    def fields(body):
        return set(body["content"]["application/json"]["schema"]["properties"])

    with serving(routes_of(engine)) as url:
        assert {ask(url + page).status for page in RELEASED["pages"].split()} == {200}
        paths = ask(f"{url}/openapi.json").record["paths"]
        for route, released in RELEASED["routes"].items():
            request, responses = (paths[route]["post"][k] for k in ("requestBody", "responses"))
            assert set(released["row"].split()) <= fields(request)
            assert set(released["record"].split()) <= fields(responses["200"])
            assert ask(url + route, request["content"]["application/json"]["example"]).status == 200


def test_the_spacy_config_has_its_settings():
    nlp = pytest.importorskip("spacy").blank("en")
    nlp.add_pipe("ownwords", config=dict.fromkeys(["words", "chars"], 70))
    assert set(RELEASED["spacy"].split()) <= set(nlp.config["components"]["ownwords"])
