"""The frame parser's two networks, and the tables of senses and roles that they score against."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ownwords.score.framenet.senses import FACTS, NEIGHBOURS, SYMBOLS
from ownwords.score.framenet.spans import SLOTS
from ownwords.training.neural.layers import Reader

RANK = 128  # of a sense's or a role's vector


def _embedding(count: int, width: int, deviation: float) -> nn.Embedding:
    table = nn.Embedding(count, width)
    nn.init.normal_(table.weight, std=deviation)
    return table


class Words(nn.Module):
    """A vector for each token of a batch, in one run."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.reader = Reader(width, dropout)
        self.symbols, self.widen = _embedding(SYMBOLS, 32, 0.3), nn.Linear(32, width)
        self.dropout = nn.Dropout(dropout)

    def forward(self, layers: Tensor, shapes: Tensor, symbols: Tensor) -> Tensor:
        vectors = self.reader(layers, shapes) + self.widen(self.symbols(symbols).sum(2))
        dropped: Tensor = self.dropout(nn.functional.gelu(vectors))
        return dropped


class SenseNetwork(nn.Module):
    """For each match: how well its sense fits, and the log odds that it would then be a target."""

    def __init__(self, width: int = 256, dropout: float = 0.3) -> None:
        super().__init__()
        self.words = Words(width, dropout)
        self.narrow = nn.Linear(width, 64)
        self.own, self.around = nn.Linear(width, RANK), nn.Linear(64 * NEIGHBOURS, RANK)
        self.topic = nn.Linear(width, RANK)
        self.facts, self.sense = nn.Linear(FACTS, 64), nn.Linear(RANK, 64)
        self.prior = nn.Sequential(nn.Linear(FACTS, 32), nn.ReLU(), nn.Linear(32, 2))
        self.evokes = nn.Sequential(nn.ReLU(), nn.Dropout(dropout), nn.Linear(64, 1))
        self.setting = nn.Linear(64 * NEIGHBOURS, 64)

    def forward(
        self,
        layers: Tensor,
        shapes: Tensor,
        symbols: Tensor,
        tokens: Tensor,
        firsts: Tensor,
        facts: Tensor,
        vectors: Tensor,
    ) -> tuple[Tensor, Tensor]:
        words = self.words(layers, shapes, symbols)
        around = self.narrow(words).flatten(0, 1)[tokens].flatten(1)
        meaning = (self.own(words) + self.topic(words.mean(1, keepdim=True))).flatten(0, 1)
        meaning = meaning + self.around(around)
        prior = self.prior(facts)
        fits = (meaning[firsts] * vectors).sum(1) * RANK**-0.5 + 3 * prior[:, 0]
        setting = self.setting(around)[firsts] + self.facts(facts) + self.sense(vectors)
        return fits, self.evokes(setting)[:, 0] + 3 * prior[:, 1]


class RoleNetwork(nn.Module):
    """A vector for each span that is offered to a target. Its product with a role's is a score."""

    def __init__(self, width: int = 192, hidden: int = 160, dropout: float = 0.25) -> None:
        super().__init__()
        self.words = Words(width, dropout)
        self.places = nn.Linear(width, 6 * hidden)  # one for each column of an offer's tokens
        self.features, self.widen = _embedding(SLOTS, 64, 0.05), nn.Linear(64, hidden)
        self.out = nn.Linear(hidden, RANK)
        self.hidden = hidden

    def forward(
        self, layers: Tensor, shapes: Tensor, symbols: Tensor, tokens: Tensor, features: Tensor
    ) -> Tensor:
        placed = self.places(self.words(layers, shapes, symbols)).reshape(-1, self.hidden)
        words = self._sums(6 * tokens + torch.arange(6), placed) / 2
        hidden = (words + self.widen(3 * self._sums(features, self.features.weight))).relu()
        vectors: Tensor = self.out(hidden) / 4  # or scores swing by tens in the first epochs
        return vectors

    def _sums(self, rows: Tensor, table: Tensor) -> Tensor:
        if self.training:  # quicker, but ONNX would have it as a loop
            return nn.functional.embedding_bag(rows, table, mode="sum")
        return table[rows].sum(1)


class Table(nn.Module):
    """A vector for each sense or role: from its description, and from traits that others share.
    So one that was never annotated still has a vector. Only the finished vectors are saved."""

    def __init__(
        self, traits: Sequence[Sequence[str]], descriptions: Tensor, dropout: float
    ) -> None:
        super().__init__()
        numbers = {
            trait: k for k, trait in enumerate(sorted({t for own in traits for t in own}), 1)
        }
        rows = [torch.tensor([numbers[trait] for trait in own]) for own in traits]
        self.traits = nn.utils.rnn.pad_sequence(rows, batch_first=True)
        self.descriptions = descriptions
        self.vectors = _embedding(len(numbers) + 1, RANK, 0.01)
        self.described = nn.Linear(descriptions.shape[1], RANK)
        self.dropout = nn.Dropout(dropout)

    def forward(self, rows: Tensor) -> Tensor:
        distinct, places = rows.unique(return_inverse=True)
        traits = self.traits[distinct]
        weights = self.dropout((traits > 0).float())
        shared = nn.functional.embedding_bag(
            traits, self.vectors.weight, mode="sum", per_sample_weights=weights
        )
        vectors = shared + self.described(self.dropout(self.descriptions[distinct]))
        return nn.functional.embedding(places, vectors)
