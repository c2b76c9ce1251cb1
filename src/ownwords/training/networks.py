"""The analyser and the compression head. A batch holds sentences of one length: no padding."""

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


class AnalyserNetwork(nn.Module):
    def __init__(self, tags: int, labels: int, names: int) -> None:
        super().__init__()
        self.reader = Reader(256, dropout=0.15)
        self.context = Context(256, 160, dropout=0.2)
        self.arcs = Biaffine(320, 160)
        self.with_head = nn.Linear(640, SYNTAX)
        self.tags = nn.Linear(SYNTAX, tags)
        self.labels = nn.Linear(SYNTAX, labels)
        self.names = nn.Linear(SYNTAX, names)

    def forward(self, layers: Tensor, shapes: Tensor) -> tuple[Tensor, ...]:
        states = self.context(self.reader(layers, shapes))
        attachment = _choose_head(self.arcs(states))
        expected_head = attachment.exp().detach() @ states
        syntax = self.with_head(torch.cat([states, expected_head], -1)).tanh()
        return attachment, syntax, self.tags(syntax), self.labels(syntax), self.names(syntax)


class CompressionNetwork(nn.Module):
    """Scores bigrams [left, right], arcs [dependent, head] and tokens."""

    def __init__(self) -> None:
        super().__init__()
        self.reader = Reader(192, dropout=0.2)
        self.from_syntax = nn.Linear(SYNTAX, 192)
        self.style = nn.Embedding(2, 192)
        nn.init.normal_(self.style.weight, std=0.3)
        self.context = Context(192, 112, dropout=0.2)
        self.from_head = nn.Linear(224, 224)
        self.style_after = nn.Embedding(2, 224)
        nn.init.zeros_(self.style_after.weight)
        self.bigrams = Biaffine(224, 80)
        self.arcs = Biaffine(224, 48)
        self.keep = nn.Linear(224, 1)
        self.cut_weights = nn.Linear(224, 6)
        self.lineage_weights = nn.Linear(224, 3)

    def forward(
        self, layers: Tensor, shapes: Tensor, syntax: Tensor, attachment: Tensor, style: Tensor
    ) -> tuple[Tensor, ...]:
        parent = attachment.exp()
        states = self.states(layers, shapes, syntax, parent, style)
        heads = _choose_head(self.heads(states, parent))
        return self.steps(states, parent), heads, self.keep(states)[..., 0]

    def states(
        self,
        layers: Tensor,
        shapes: Tensor,
        syntax: Tensor,
        parent: Tensor,
        style: Tensor,
        extra: Tensor | float = 0.0,
    ) -> Tensor:
        vectors = self.reader(layers, shapes) + self.style(style)[:, None] + extra
        vectors = vectors + self.from_syntax(drop(syntax, 0.2, self.training))
        states = self.context(vectors) + self.style_after(style)[:, None]
        with_heads: Tensor = states + self.from_head(parent @ states).relu()
        return with_heads

    def steps(self, states: Tensor, parent: Tensor) -> Tensor:
        weights = self.cut_weights(states)
        bigrams: Tensor = self.bigrams(states)
        for index, feature in enumerate(_cut_features(parent)):
            weight = weights[:, :, None, index] + weights[:, None, :, index + 3]
            bigrams = bigrams + weight * feature
        return bigrams

    def heads(self, states: Tensor, parent: Tensor) -> Tensor:
        grandparent = parent @ parent
        lineage = self.lineage_weights(states)
        arcs: Tensor = self.arcs(states) + (0.5 + lineage[..., 0:1]) * (parent + 1e-3).log()
        arcs = arcs + lineage[..., 1:2] * (grandparent + 1e-2).log()
        farthest: Tensor = lineage[..., 2:3] * (grandparent @ parent + 1e-2).log()
        return torch.add(arcs, farthest)


class Committee(nn.Module):
    """The mean scores of several compression networks."""

    def __init__(self, members: Sequence[nn.Module]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, *inputs: Tensor, **named: Tensor) -> tuple[Tensor, ...]:
        votes = [member(*inputs, **named) for member in self.members]
        return tuple(torch.stack(part).mean(0) for part in zip(*votes, strict=True))


def _cut_features(parent: Tensor) -> list[Tensor]:
    """For the cut between each two tokens: the outside words that lose their head to it, the
    subtrees that it removes, and whether it is a cut at all. Expectations over the parse."""
    apart = offsets(parent)
    upto = parent.cumsum(1).cumsum(2)  # [d, h]: arcs with dependent <= d and head <= h
    before = upto - parent.cumsum(1)  # head < h
    below = upto - parent.cumsum(2)  # dependent < d
    both_before = before - parent.cumsum(2) + parent
    diagonal = (apart == 0).to(parent.dtype)
    inside = (
        (both_before * diagonal).sum(1)[:, None, :]
        - before
        - below.transpose(1, 2)
        + (upto * diagonal).sum(2)[:, :, None]
    )
    headed_in_cut = before[:, -1, None, :] - upto[:, -1, :, None]
    is_cut = (apart > 1).to(parent.dtype)
    orphans = (headed_in_cut - inside).clamp(0, 2) * is_cut
    subtrees = (apart - 1 - inside).clamp(0, 4) * is_cut / 2
    return [orphans, subtrees, is_cut]


def offsets(batch: Tensor) -> Tensor:
    positions = torch.arange(batch.shape[1])
    return positions[None, :] - positions[:, None]


def _choose_head(scores: Tensor) -> Tensor:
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
