"""The decoders by name: the parts that each one needs scored, and what it can do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ownwords.decode.compiled import IMPOSSIBLE
from ownwords.decode.deadline import Deadline
from ownwords.decode.fusion.search import solve_by_beam, solve_pruned_ilp
from ownwords.decode.ilp.compression import solve_ilp
from ownwords.decode.problem import Constraints, Scores, Structure
from ownwords.decode.trees.dual import solve_dual
from ownwords.decode.trees.multiplier import solve_by_bisection
from ownwords.decode.trees.search import best_structure
from ownwords.decode.trees.subtree_lp import solve_by_rounding
from ownwords.errors import BadInputError, TooLargeError

DEFAULT = "dp-2gr-dep"
DEFAULT_FUSION = "beam-2gr-dep"
BASELINE = "lm-3gr"
_PATH, _TREE, _BOTH = ("bigram",), ("arc",), ("bigram", "arc")
_LONGEST_DEAR, _LONGEST_CUBIC, _LONGEST_FUSED = 250, 150, 300


@dataclass(frozen=True)
class Decoder:
    name: str
    parts: tuple[str, ...]  # besides tokens, which are always covered where they are scored
    solve: Callable[[Scores, Constraints, Deadline], Structure | None]
    subtree: bool = False  # every arc is the input's own
    longest: int | None = None  # tokens a sentence

    @property
    def reorders(self) -> bool:
        return self.solve in (solve_ilp, solve_pruned_ilp, solve_by_beam) and bool(
            {"bigram", "trigram"} & {*self.parts}
        )

    def objective(self, scores: Scores) -> Scores:
        """The parts of `scores` that this decoder covers."""
        return Scores(**{part: getattr(scores, part) for part in ("token", *self.parts)})

    def check_length(self, tokens: int) -> None:
        if self.longest and tokens > self.longest:
            raise TooLargeError(
                f"A sentence has {tokens} tokens, and this decoder's limit is {self.longest}. "
                f"Split it, or use {DEFAULT}."
            )


def _ilp(name: str, *parts: str, subtree: bool = False) -> Decoder:
    longest = _LONGEST_CUBIC if "trigram" in parts else _LONGEST_DEAR
    return Decoder(name, parts, solve_ilp, subtree, longest)


_ALL = [
    Decoder("dp-2gr", _PATH, best_structure),
    Decoder("dp-dep", _TREE, best_structure),
    Decoder("dp-2gr-dep", _BOTH, best_structure),
    Decoder("dp-dep+m", _TREE, solve_by_bisection),
    Decoder("dp-2gr-dep+m", _BOTH, solve_by_bisection),
    Decoder("dp-dep2", ("arc", "sibling"), best_structure, longest=_LONGEST_CUBIC),
    Decoder("dp-2gr-dep2", (*_BOTH, "sibling"), best_structure, longest=_LONGEST_CUBIC),
    Decoder("dp-3gr", ("trigram",), best_structure, longest=_LONGEST_CUBIC),
    _ilp("ilp-2gr", "bigram"),
    _ilp("ilp-3gr", "trigram"),
    _ilp("ilp-dep", "arc"),
    _ilp("ilp-2gr-dep", "bigram", "arc"),
    _ilp("ilp-3gr-dep", "trigram", "arc"),
    _ilp("ilp-sub", "arc", subtree=True),
    _ilp("ilp-2gr-sub", "bigram", "arc", subtree=True),
    _ilp("ilp-2gr-sem", "bigram", "graph"),
    _ilp("ilp-dep-sem", "arc", "graph"),
    _ilp("ilp-2gr-dep-sem", "bigram", "arc", "graph"),
    _ilp(BASELINE, "trigram"),
    Decoder("lp-dep-mst", _TREE, solve_by_rounding, longest=_LONGEST_DEAR),
    Decoder("dual-lp", _BOTH, partial(solve_dual, rounding=False), longest=_LONGEST_DEAR),
    Decoder("dual-mst", _BOTH, partial(solve_dual, rounding=True), longest=_LONGEST_DEAR),
]
DECODERS = {decoder.name: decoder for decoder in _ALL}
_FUSING = [
    Decoder(f"{method}-{objective}", parts, solve, longest=_LONGEST_FUSED)
    for method, solve in (("beam", solve_by_beam), ("ilp", solve_pruned_ilp))
    for objective, parts in {
        "2gr": _PATH,
        "dep": _TREE,
        "2gr-dep": _BOTH,
        "2gr-dep-oriented": (*_BOTH, "leftward"),
    }.items()
    if (method, objective) != ("beam", "dep")
]
FUSION_DECODERS = {decoder.name: decoder for decoder in _FUSING}


def find_decoder(
    name: str | None, psi: float | None = None, among: Mapping[str, Decoder] = DECODERS
) -> Decoder:
    name = (name or DEFAULT).lower()
    if name not in among:
        raise BadInputError(f"There is no decoder {name!r}. Choose from: {', '.join(among)}.")
    decoder = among[name]
    if psi is None:
        return decoder
    if not name.startswith("dual"):
        raise BadInputError(f"psi is for dual-lp and dual-mst, not for {name}.")
    return replace(decoder, solve=partial(decoder.solve, psi=psi))  # type: ignore[call-arg]


def within_parse(
    scores: Scores, constraints: Constraints, heads: Sequence[int]
) -> tuple[Scores, Constraints]:
    """Subtree deletion (3.6.6): token t can only depend on `heads[t]`."""
    assert scores.arc is not None
    tokens = np.arange(1, len(scores.arc) - 1)
    own = np.array(heads)[tokens], tokens
    arc = np.full_like(scores.arc, IMPOSSIBLE)
    arc[own] = scores.arc[own]
    needs_head = [(-token, heads[token]) for token in tokens.tolist() if heads[token]]
    return replace(scores, arc=arc), constraints.with_clauses(needs_head)
