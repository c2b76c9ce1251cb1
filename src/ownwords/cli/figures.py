"""Measures, printed for people or as JSON."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ownwords.formats.jsonl import dump_row

if TYPE_CHECKING:
    from ownwords.evaluation.significance import Comparison

_TITLES = {
    "tree_f1": "Tree F1",
    "reparse_f1": "Reparse F1",
    "rate": "Words kept",
    "failed": "Failed",
}
_CLASSES = {
    **{"noun": "Nouns", "verb": "Verbs", "adjective": "Adjectives", "adverb": "Adverbs"},
    **{"content": "Content words", "frame": "Frames", "element": "Elements"},
}


def as_json(
    signature: str, figures: Mapping[str, float], against: Mapping[str, "Comparison"]
) -> str:
    record = {"signature": signature, **{name: round(value, 2) for name, value in figures.items()}}
    if against:
        record["against"] = {name: result._asdict() for name, result in against.items()}
    return dump_row(record)


def overlap_table(figures: Mapping[str, float]) -> str:
    lines = [" " * 18 + "".join(f"{n}-gram".rjust(8) for n in range(1, 5))]
    for measure in ("thesis", "word") if "thesis_f1_1" in figures else ("word",):
        cells = "".join(f"{figures[f'{measure}_f1_{n}']:8.2f}" for n in range(1, 5))
        lines.append(f"{measure.title() + ' F1':18}{cells}")
    lines += [
        f"{title:18}{figures[name]:8.2f}" for name, title in _TITLES.items() if name in figures
    ]
    lines += [f"{'Precision':>26}{'Recall':>8}{'F1':>8}"] * ("reparse_f1" in figures)
    for name, title in _CLASSES.items():
        values = [figures.get(f"{name}_{side}") for side in ("precision", "recall", "f1")]
        cells = "".join(" " * 8 if value is None else f"{value:8.2f}" for value in values)
        lines += [f"{title:18}{cells}".rstrip()] if cells.strip() else []
    return "\n".join(lines)


def link_table(figures: Mapping[str, float]) -> str:
    columns = ("precision", "recall", "f1", "f1_by_pair")
    lines = [f"{'Precision':>26}{'Recall':>10}{'F1':>10}  F1 by pair"]
    for name, title in (("link", "Links"), ("edge", "Projected edges")):
        lines.append(f"{title:16}" + "".join(f"{figures[f'{name}_{c}']:10.2f}" for c in columns))
    lines += [f"{name.title():16}{figures[name]:10.2f}" for name in ("perfect", "failed")]
    return "\n".join(lines)


def comparison_table(other: str, against: Mapping[str, "Comparison"]) -> str:
    lines = [f"\nAgainst {other}", f"{'This':>28}{'Other':>8}{'Gain':>8}  Wilcoxon p  t-test p"]
    lines += [
        f"{name:20}{ours:8.2f}{theirs:8.2f}{ours - theirs:+8.2f}{wilcoxon:12.3g}{t_test:10.3g}"
        for name, (ours, theirs, wilcoxon, t_test) in against.items()
    ]
    return "\n".join(lines)
