"""A language's lexicon: a line for each lemma, as `take (took): impersonal+ moving`."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path


def read_lexicon(
    path: Path, regular_forms: Callable[[str], Iterable[str]]
) -> dict[str, frozenset[str]]:
    """The words and phrases that have each property. With `+`, it holds for every form."""
    words: dict[str, set[str]] = defaultdict(set)
    for line in path.read_text("utf-8").splitlines():
        if not line or line.startswith("# "):
            continue
        entry, properties = line.rsplit(": ", 1)
        lemma, _, irregular = entry.removesuffix(")").partition(" (")
        for name in properties.split():
            forms = [*regular_forms(lemma), *irregular.split()] if name.endswith("+") else []
            words[name.removesuffix("+")].update([lemma, *forms])
    return {name: frozenset(found) for name, found in words.items()}
