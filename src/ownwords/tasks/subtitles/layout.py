"""Whether a cue fits its limits, and where its lines should break."""

from collections.abc import Collection
from dataclasses import dataclass

_LEAN_FORWARD = frozenset(
    """a an the my your his our their its this these those every some any no very of to in on at
    for with from by into about as than and or but if because i we he she they is are was were am
    be been has have had will would can could should may might must not mr. mrs. ms. dr.""".split()  # noqa: SIM905
)
_JOIN_CLAUSES = frozenset(
    """and but or so because if when while that which who where what how why although though
    unless until since before after""".split()  # noqa: SIM905
)
_START_PHRASES = frozenset(
    """to in on at for with from by into about as than like through over under between without
    is are was were has have had will would can could i we he she they""".split()  # noqa: SIM905
)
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

    def breaks(self, words: list[str], turns: set[int], old: Collection[int]) -> list[int] | None:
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
                -9.0 if k in turns else _awkwardness(words[k - 1], words[k]) - (k in old)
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


def _awkwardness(before: str, after: str) -> float:
    """Of a line break between two words."""
    left, right = before.lower(), after.lower()
    if after[0] in "-–—" or not any(map(str.isalnum, after)):  # it would look like a speaker's dash
        return 30.0
    if left in _LEAN_FORWARD or left in _JOIN_CLAUSES or before in ("-", "♪"):
        return 8.0
    if before.rstrip("\"'”’")[-1:] in tuple(".?!…])♪"):
        return -2.0
    if before.rstrip("\"'”’")[-1:] in tuple(",;:—–-"):
        return 0.0
    if right in _JOIN_CLAUSES:
        return 1.5
    if right.partition("'")[0] in _START_PHRASES:
        return 2.5
    is_one_name = before.istitle() and after.istitle()
    return 8.0 if is_one_name or before[-1].isdigit() else 4.0 if right in _LEAN_FORWARD else 5.5
