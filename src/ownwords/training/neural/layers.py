"""The layers that the networks share. A batch holds sentences of one length: no padding."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ownwords.score.neural.shapes import SHAPES
from ownwords.score.pretrained import MINILM, Pretrained

SYNTAX = 256
_FARTHEST = 24  # distances past this share one weight


class Reader(nn.Module):
    """Mixes the encoder's layers, feature by feature, and adds the token's shape."""

    def __init__(self, width: int, dropout: float, encoder: Pretrained = MINILM) -> None:
        super().__init__()
        self.mix = nn.Parameter(torch.zeros(len(encoder.layers), 1, encoder.width))
        self.project = nn.Linear(encoder.width, width)
        self.shape_vectors = nn.Embedding(SHAPES, width)
        nn.init.normal_(self.shape_vectors.weight, std=0.1)
        self.dropout = dropout

    def forward(self, layers: Tensor, shapes: Tensor) -> Tensor:
        weights = (4 * self.mix).softmax(0) * 2
        mixed = drop((layers * weights).sum(1), self.dropout, self.training)
        vectors: Tensor = self.project(mixed) + self.shape_vectors(shapes)
        return vectors


class Context(nn.Module):
    """Two BiLSTM layers, the second residual."""

    def __init__(self, inputs: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.first = nn.LSTM(inputs, hidden, batch_first=True, bidirectional=True)
        self.second = nn.LSTM(2 * hidden, hidden, batch_first=True, bidirectional=True)
        self.norm = nn.LayerNorm(2 * hidden)
        self.dropout = dropout

    def forward(self, vectors: Tensor) -> Tensor:
        states = drop(self.first(vectors)[0], self.dropout, self.training)
        return drop(self.norm(states + self.second(states)[0]), self.dropout, self.training)


class Biaffine(nn.Module):
    """A score for each ordered pair of tokens, with a weight for their signed distance."""

    def __init__(self, inputs: int, rank: int) -> None:
        super().__init__()
        self.sides = nn.Linear(inputs, 2 * rank)
        self.bilinear = nn.Linear(rank, rank)
        self.distance = nn.Parameter(torch.zeros(2 * _FARTHEST + 1))
        self.rank = rank

    def forward(self, states: Tensor) -> Tensor:
        distances = offsets(states).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        return self.unplaced(states) + 5 * self.distance[distances]

    def unplaced(self, states: Tensor) -> Tensor:
        sides = nn.functional.leaky_relu(self.sides(states), 0.1)
        rows, columns = sides[..., : self.rank], sides[..., self.rank :]
        scores: Tensor = self.bilinear(rows) @ columns.transpose(1, 2) * self.rank**-0.5
        return scores


class Committee(nn.Module):
    """The mean scores of several networks."""

    def __init__(self, members: Sequence[nn.Module]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, *inputs: Tensor, **named: Tensor) -> tuple[Tensor, ...]:
        votes = [member(*inputs, **named) for member in self.members]
        if len(votes) == 1:
            return tuple(votes[0])
        return tuple(torch.stack(part).mean(0) for part in zip(*votes, strict=True))


def offsets(batch: Tensor) -> Tensor:
    positions = torch.arange(batch.shape[1])
    return positions[None, :] - positions[:, None]


def choose_head(scores: Tensor) -> Tensor:
    """Log probabilities of each token's head. START and END head themselves."""
    positions = torch.arange(scores.shape[1])
    is_edge = (positions == 0) | (positions == scores.shape[1] - 1)
    is_self = offsets(scores) == 0
    return (scores - 60.0 * (is_self ^ is_edge[:, None]).to(scores.dtype)).log_softmax(-1)


def drop(vectors: Tensor, rate: float, training: bool) -> Tensor:
    """Dropout with one mask a sentence, which regularises more and draws far fewer numbers."""
    if not training:
        return vectors
    return vectors * nn.functional.dropout(torch.ones_like(vectors[:, :1]), rate)
