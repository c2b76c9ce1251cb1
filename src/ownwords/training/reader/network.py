"""The reader as PyTorch trains it: DeBERTa's layers (He et al. 2023), with small heads."""

from typing import NamedTuple, cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from ownwords.formats.verdicts import LABELS
from ownwords.score.reader.questions import REACH, RELATIONS, ROLES, WORD_LABELS
from ownwords.score.reader.shape import EPSILON, HEADS, SCALE, WIDTH
from ownwords.score.transformer.weights import LARGEST

_DROPOUT = 0.1
_COARSENESS, _COARSENESS_OF_PIECES = 0.35, 0.45  # a stored weight's step, over the weights' spread


class Answers(NamedTuple):
    whole: Tensor  # [example, relations and then verdicts]
    words: Tensor  # [example, piece, word label]


def _in_steps(matrix: Tensor, coarseness: float) -> tuple[Tensor, Tensor]:
    """Small whole numbers, which pack well, and for each row what one of them is worth."""
    step = torch.maximum(matrix.std(-1) * coarseness, matrix.abs().amax(-1) / LARGEST)
    step = step[..., None].clamp(min=1e-4)
    return torch.round(matrix / step), step


class _Rounded(nn.Linear):
    """It learns with the very weights that will be stored."""

    def used(self) -> Tensor:
        counts, step = _in_steps(self.weight.detach(), _COARSENESS)
        return self.weight + (counts * step - self.weight.detach())

    def forward(self, rows: Tensor) -> Tensor:
        return functional.linear(rows, self.used(), self.bias)


class _Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attend, self.gather = _Rounded(WIDTH, 3 * WIDTH), _Rounded(WIDTH, WIDTH)
        self.widen, self.narrow = _Rounded(WIDTH, 4 * WIDTH), _Rounded(4 * WIDTH, WIDTH)
        self.gather_norm, self.narrow_norm = (nn.LayerNorm(WIDTH, EPSILON) for _ in range(2))
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, states: Tensor, distances: Tensor, at: Tensor, closed: Tensor) -> Tensor:
        """A piece attends by what the other is, and each by how far it is from the other."""
        matrix, shape = self.attend.used(), (3, HEADS, WIDTH // HEADS)
        (query, key, value), (far_query, far_key, _) = (
            functional.linear(rows, matrix, self.attend.bias)
            .unflatten(-1, shape)
            .permute(2, 0, 3, 1, 4)
            for rows in (states, distances[None])
        )
        at = at.expand(*query.shape[:2], -1, -1)
        ahead, behind = (query @ far_key.mT).gather(-1, at), (key @ far_query.mT).gather(-1, at.mT)
        odds = (query @ key.mT + (ahead + behind.mT)) * SCALE + closed
        heard = (odds.softmax(-1) @ value).transpose(1, 2).flatten(2)
        states = self.gather_norm(states + self.dropout(self.gather(heard)))
        thought = self.narrow(functional.gelu(self.widen(states)))
        return cast(Tensor, self.narrow_norm(states + self.dropout(thought)))


class ReaderNetwork(nn.Module):
    def __init__(self, pieces: int, layers: int) -> None:
        super().__init__()
        self.pieces = nn.Embedding(pieces, WIDTH).requires_grad_(False)
        self.roles = nn.Parameter(torch.zeros(ROLES, WIDTH))
        self.distances = nn.Parameter(torch.zeros(2 * REACH + 1, WIDTH))
        self.norm = nn.LayerNorm(WIDTH, EPSILON)
        self.layers = nn.ModuleList(_Layer() for _ in range(layers))
        self.pool = nn.Linear(WIDTH, WIDTH)
        self.whole = nn.Linear(WIDTH, len(RELATIONS) + len(LABELS))
        self.words = nn.Linear(WIDTH, len(WORD_LABELS))

    def forward(self, pieces: Tensor, roles: Tensor) -> Answers:
        """Piece 0 is padding."""
        places = torch.arange(pieces.shape[1], device=pieces.device)
        at = (places[:, None] - places).clamp(-REACH, REACH) + REACH
        words = torch.mul(*_in_steps(self.pieces(pieces), _COARSENESS_OF_PIECES))
        states = self.norm(words) + self.roles[roles]
        closed = (pieces == 0)[:, None, None] * -1e4
        for layer in self.layers:
            states = layer(states, self.distances, at, closed)
        return Answers(self.whole(functional.gelu(self.pool(states[:, 0]))), self.words(states))

    def stored(self) -> dict[str, Tensor]:
        stored = {name: each.half() for name, each in self.state_dict().items()}
        for name, module in self.named_modules():
            if isinstance(module, _Rounded | nn.Embedding):
                coarseness = _COARSENESS_OF_PIECES if module is self.pieces else _COARSENESS
                counts, step = _in_steps(module.weight.detach(), coarseness)
                del stored[f"{name}.weight"]
                stored |= {f"{name}.counts": counts.to(torch.int8), f"{name}.step": step.half()}
        return stored
