"""Generated Markdown and HTML, at any budget, stay a part of themselves and keep the promises."""

import os
import random
import re
import textwrap

import pytest

from ownwords import InfeasibleError
from ownwords.evaluation.structure import first_fault

EXAMPLES = int(os.environ.get("OWNWORDS_EXAMPLES", "12"))
SENTENCES = [
    "The old ferry left the harbour early, and nobody saw it go.",
    "A very odd bird (a heron) sat on pier # 4 in 1999.",
    "“We won,” the young coach said—with a grin—on Friday.",
    "Prices of fish &amp; chips rose > 5% again.",
    "Please read these notes first:",
]
MARKDOWN = ["*{}*", "**{}**", "_{}_", "[{}](a_(b) 'c d')", "[{}][r]", "`{}`", "~~{}~~", "<b>{}</b>"]
MARKDOWN += ["{} ![a b](c)", "{} <!-- a b -->", "{}[^n]", "{}  \nX", "***{}***"]
NOTES = "\n\n[r]: /u\n\n[^n]: See it."
HTML = ["<em>{}</em>", '<a href="u" class="a b">{}</a>', "<code>{}</code>", "<del>{}</del>"]
HTML += ['{} <img alt="a b">', "{}<br>", "{} <!-- a b -->"]


def prose(rng, dresses):
    words = " ".join(rng.sample(SENTENCES, rng.randint(1, 2))).split()
    for _ in range(rng.randint(0, 2)):
        first = rng.randrange(len(words))
        stop = first + rng.randint(1, 5)
        if words[first][0].isalpha():
            words[first:stop] = [rng.choice(dresses).format(" ".join(words[first:stop]))]
    return " ".join(words)


def markdown(rng, depth=0):
    def item(marker):
        return marker + textwrap.indent(markdown(rng, depth + 1), " " * len(marker)).lstrip(" ")

    kinds = [
        *[lambda: re.sub(" (?=the )", rng.choice(" \n"), prose(rng, MARKDOWN))] * 4,
        lambda: rng.choice(["# A *big* title", "## Notes ##", "Title\n====="]),
        lambda: rng.choice(["```py\nx = 1\n\ny = 2\n```", "***", "<!-- a\n\nb -->"]),
        lambda: "| a | b |\n|---|---|\n| 1 | [2][r] |\n| 3 | 4 |",
        lambda: "\n".join(item(x) for x in rng.choice([("- ", "- "), ("1. ", "2. ")])),
        lambda: textwrap.indent(markdown(rng, depth + 1), "> ", lambda _: True),
        lambda: f"<details>\n<summary>More</summary>\n\n{markdown(rng, 2)}\n\n</details>",
    ]
    count = rng.randint(1, 2) if depth else rng.randint(2, 4)
    usable = kinds[: (10, 9, 6)[depth]]
    return "\n\n".join(rng.choice(usable)() for _ in range(count)) + NOTES * (not depth)


def html(rng, depth=0):
    kinds = [
        *[lambda: f"<p>{prose(rng, HTML)}</p>"] * 3,
        lambda: rng.choice(["<h2>A <i>big</i> title</h2>", "<pre>x &lt; 1\n\ny</pre>", "<hr>"]),
        lambda: (
            "<table><col><tr><th>a b</th></tr><tr><td>1 2</td></tr>\n<tr><td>3<tr><td>4</table>"
        ),
        lambda: f"<ul>\n <li>{prose(rng, HTML)}</li>\n <li>{prose(rng, HTML)}\n</ul>",
        lambda: f'<div class="a b">{html(rng, depth + 1)}</div>',
        lambda: f"<blockquote>\n{html(rng, depth + 1)}\n</blockquote>",
    ]
    parts = [rng.choice(kinds[: 6 if depth else 8])() for _ in range(rng.randint(2, 3))]
    return rng.choice(["", "\n", "\n\n"]).join(parts)


def squeezed(text):
    return re.sub("an+", "a", "".join(text.lower().split()))


@pytest.mark.parametrize("seed", range(EXAMPLES))
@pytest.mark.parametrize("generate", [markdown, html])
def test_an_output_is_a_part_of_its_document(engine, generate, seed):
    rng = random.Random(seed)
    text = generate(rng).replace("\n", rng.choice(["\n", "\n", "\r\n"]))
    unit, measure = rng.choice([("words", lambda x: len(x.split())), ("chars", len)])
    for verb in (engine.compress, engine.summarize):
        budget, guards = rng.randint(1, measure(text)), rng.random() < 0.5
        options = {"guards": guards, "protect": rng.choice([[], [], [r"bird|Friday\."]])}
        try:
            result = verb(text, **options, **{unit: budget})
        except InfeasibleError as error:
            assert error.minimum > budget
            budget = error.minimum
            result = verb(text, **options, **{unit: budget})
        assert measure(result.text) <= budget
        for pattern in options["protect"]:
            assert re.findall(pattern, result.text) == re.findall(pattern, text)
        edges = [edge for span in result.spans for edge in span[-2:]]
        assert edges == sorted(edges)
        assert squeezed(result.text) == squeezed(
            "".join(text[slice(*x[-2:])] for x in result.spans)
        )
        assert not first_fault(text, result.text, generate is html, verb == engine.summarize)


@pytest.mark.parametrize("generate", [markdown, html])
def test_nothing_on_the_ladder_beats_an_optimal_document(engine, generate):
    texts = (generate(random.Random(seed)) for seed in range(100))
    text = next(x for x in texts if 30 < len(x.split()) < 45 and "][r]" not in x)
    best = engine.compress(text, rate=0.7, ladder=True)
    assert best.optimal
    assert best.score == pytest.approx(max(rung.score for rung in best.ladder), abs=1e-2)
