"""What the verbs share: batches, declared options, and the proof behind `optimal`."""

import ast
import inspect
import pydoc
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import pytest
import typer
from conftest import COUNCIL
from typer.testing import CliRunner

import ownwords
from ownwords.cli.flags import with_flags
from ownwords.decode.catalogue import DECODERS, DEFAULT
from ownwords.pipeline import problem
from ownwords.pipeline.batch import Batch
from ownwords.pipeline.declaration import Option, checked, declared, overridden
from ownwords.pipeline.scoring import Scoring
from ownwords.pipeline.values import SHARE
from ownwords.tasks.compress.options import CompressOptions
from ownwords.tasks.verbs import COMPRESS, VERBS
from ownwords.web.fields import option_schemas

FERRY = "The old ferry to the island will not run on Sunday because of the strong winds."


def test_a_batch_finishes_each_stage_before_the_next_and_carries_errors():
    log = []

    def stage(name):
        def run(number):
            log.append(f"{name}{number}")
            if number == 2:
                raise ownwords.BadInputError("two")
            return number

        return run

    first, second, third = Batch([1, 2, 3]).then(stage("a")).then(stage("b"))
    assert log == ["a1", "a2", "a3", "b1", "b3"]
    assert (first, second.code, third) == (1, "bad_input", 3)


def test_a_bug_in_a_batch_is_raised_after_the_results_before_it():
    outcomes = iter(Batch([1, 0]).then(lambda number: 1 / number).then(str))
    assert next(outcomes) == "1.0"
    with pytest.raises(ZeroDivisionError):
        next(outcomes)


def test_only_light_rows_share_a_batch(engine):
    sizes = []

    def count(requests):
        sizes.append(len(requests := list(requests)))
        return Batch(requests)

    light, long, timed = {"text": FERRY}, {"text": FERRY * 50}, {"text": FERRY, "time_limit": 9}
    runner = replace(COMPRESS.over(lambda: engine, {}), stages=count)
    list(runner.many([light, light, long, timed, light]))
    assert sizes == [2, 1, 1, 1]


def test_three_verbs_get_a_sentence_from_one_stage(engine, monkeypatch):
    scored, stage = [], Scoring.problem

    def noting(self, analysis, *rest, **more):
        scored.append(analysis.sentence.text)
        return stage(self, analysis, *rest, **more)

    monkeypatch.setattr(Scoring, "problem", noting)
    engine.compress(FERRY, words=8)
    engine.summarize(FERRY, words=8)
    engine.subtitles(f"1\n00:00:01,000 --> 00:00:04,000\n{FERRY}\n")
    assert scored == [FERRY] * 3


class Extended(CompressOptions, total=False):
    min_share: Annotated[float, Option("At least this share.", SHARE, "P", default=0.5)]


def test_one_declaration_gives_a_flag_a_check_and_a_schema():
    app = typer.Typer(rich_markup_mode=None)

    @app.command()
    @with_flags
    def command(options: Extended):
        print(options["min_share"])

    assert "At least this share." in CliRunner().invoke(app, ["--help"]).output
    assert CliRunner().invoke(app, ["--min-share", "0.25"]).output == "0.25\n"
    with pytest.raises(ownwords.BadInputError, match="min_share must be from 0 to 1"):
        overridden(Extended, checked(Extended, {}), {"min_share": 2})
    assert option_schemas(Extended)["min_share"]["maximum"] == 1


@pytest.mark.parametrize("verb", VERBS)
def test_help_lists_every_option(verb, engine):
    for function in getattr(ownwords, verb), getattr(engine, verb):
        text, parameters = pydoc.render_doc(function), inspect.signature(function).parameters
        for name, option in declared(VERBS[verb].options).items():
            assert f"{name}: {option.description}" in text and name in parameters


def test_a_summary_of_marks_alone_is_not_optimal(engine):
    summary = engine.summarize("*** !!!", words=1)
    assert (summary.text, summary.optimal) == ("", False)


def test_a_sentence_whose_lattice_lost_outputs_spoils_the_proof_even_if_dropped(
    engine, monkeypatch
):
    text, build = f"{COUNCIL} {FERRY}", problem.build_lattice
    proved = engine.compress(text, words=7)
    [dropped] = [each for each in (COUNCIL, FERRY) if proved.text.split()[1] not in each]
    size = len(ownwords.text.tokens.tokenize(dropped)) + 2

    def lossy(allowed, clauses):
        return build(allowed, clauses)._replace(complete=len(allowed) != size)

    monkeypatch.setattr(problem, "build_lattice", lossy)
    assert proved.optimal
    assert engine.compress(text, words=7) == replace(proved, optimal=False)


def test_a_text_left_whole_for_want_of_a_cut_is_not_optimal(engine, monkeypatch):
    fruitless = replace(DECODERS[DEFAULT], solve=lambda *_: None)
    monkeypatch.setattr(engine.model, "decoder", lambda *_: fruitless)
    result = engine.compress(COUNCIL)
    assert (result.text, result.optimal) == (COUNCIL, False)


def test_no_result_of_ours_leaves_optimal_to_its_default():
    places = {
        kind.__name__: list(inspect.signature(kind).parameters).index("optimal")
        for kind in (ownwords.Compression, ownwords.Fusion, ownwords.Alignment, ownwords.Summary)
    }
    calls = [
        (path.name, node)
        for path in Path(ownwords.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in places
    ]
    silent = [
        (name, call.lineno)
        for name, call in calls
        if len(call.args) <= places[call.func.id]
        and "optimal" not in [x.arg for x in call.keywords]
    ]
    assert calls and not silent
