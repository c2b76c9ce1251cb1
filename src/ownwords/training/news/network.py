"""The head for news and headlines, which the fusion head extends."""

import torch
from torch import Tensor, nn

from ownwords.training.neural.layers import (
    SYNTAX,
    Biaffine,
    Context,
    Reader,
    choose_head,
    drop,
    offsets,
)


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
        heads = choose_head(self.heads(states, parent))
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
