"""Whether a cue fits its limits, and where its lines should break."""

from collections.abc import Collection
from dataclasses import dataclass

from ownwords.text.language import Lexicon

_UNEVENNESS = 12.0  # the cost of lines that differ by the whole of the text


@dataclass(frozen=True)
class Room:
    characters: int
    lines: int
    line_chars: int

    def fault(self, text: str) -> str | None:
        """What keeps a text from fitting as it stands."""
        lengths = [len(line) for line in text.split("\n") if line]
        if not text.strip():
            return None
        if sum(lengths) > self.characters:
            return f"{sum(lengths)} characters, and time for {self.characters}"
        if len(lengths) > self.lines:
            return f"{len(lengths)} lines, and the limit is {self.lines}"
        if max(lengths) > self.line_chars:
            return f"a line of {max(lengths)} characters, and the limit is {self.line_chars}"
        return None

    def breaks(
        self, words: list[str], turns: set[int], old: Collection[int], lexicon: Lexicon
    ) -> list[int] | None:
        """The words that should start a line, for the fewest lines that fit; None if none do.

        `turns` are the words at which another speaker starts, and `old` began lines before.
        """
        forced = turns if len(turns) < self.lines else set()
        length = len(" ".join(words))
        # A line break takes the place of a space, and is not counted.
        fewest = max(length - self.characters + 1, len(forced) + 1)
        for lines in range(fewest, min(self.lines, len(words)) + 1):
            if length - lines + 1 > lines * self.line_chars:
                continue
            costs = [0.0] + [
                -9.0 if k in turns else _awkwardness(words[k - 1], words[k], lexicon) - (k in old)
                for k in range(1, len(words))
            ]
            if (found := self._best(words, costs, forced, lines)) is not None:
                return found
        return None

    def _best(
        self, words: list[str], costs: list[float], forced: set[int], lines: int
    ) -> list[int] | None:
        total = len(" ".join(words))
        best: dict[int, tuple[float, list[int]]] = {0: (0.0, [])}  # by the words laid out
        for _ in range(lines):
            before, best = best, {}
            for first, (cost, starts) in before.items():
                width = -1
                for last in range(first, len(words)):
                    width += len(words[last]) + 1
                    if width > self.line_chars or (last > first and last in forced):
                        break
                    uneven = _UNEVENNESS * abs(width / total - 1 / lines)
                    option = cost + costs[first] + uneven, [*starts, first]
                    best[last + 1] = min(best.get(last + 1, option), option)
        return best[len(words)][1][1:] if len(words) in best else None


def _awkwardness(before: str, after: str, lexicon: Lexicon) -> float:
    """Of a line break between two words."""
    left, right = before.lower(), after.lower()
    if after[0] in "-–—" or not any(map(str.isalnum, after)):  # it would look like a speaker's dash
        return 30.0
    if left in lexicon.LEANS_FORWARD or left in lexicon.JOINS_CLAUSES or before in ("-", "♪"):
        return 8.0
    if before.rstrip("\"'”’")[-1:] in tuple(".?!…])♪"):
        return -2.0
    if before.rstrip("\"'”’")[-1:] in tuple(",;:—–-"):
        return 0.0
    if right in lexicon.JOINS_CLAUSES:
        return 1.5
    if right.partition("'")[0] in lexicon.STARTS_PHRASE:
        return 2.5
    is_one_name = before.istitle() and after.istitle()
    return (
        8.0
        if is_one_name or before[-1].isdigit()
        else 4.0
        if right in lexicon.LEANS_FORWARD
        else 5.5
    )
