"""The fusion head: a compression network that also sees the other sentences, and can join them."""

import torch
from torch import Tensor, nn

from ownwords.score.neural.fusion_inputs import ECHOES, LIKENESSES
from ownwords.training.neural.layers import Biaffine, offsets
from ownwords.training.news.network import CompressionNetwork

CLOSED = -40.0
_WIDTH = 224


class FusionNetwork(nn.Module):
    """Scores steps [left, right], arcs [dependent, head], and two chances for each token: that
    the reference has its word, and that it is part of what its sentence contributes."""

    def __init__(self, base: CompressionNetwork) -> None:
        super().__init__()
        self.base = base
        self.from_echoes = nn.Sequential(
            nn.Linear(ECHOES, 96), nn.GELU(), nn.Linear(96, 192 + _WIDTH)
        )
        self.from_twins = nn.Linear(_WIDTH, _WIDTH)
        self.twins = nn.Linear(LIKENESSES, 1)
        self.joins = Biaffine(_WIDTH, 32)
        self.gains = nn.Linear(_WIDTH + ECHOES, 5)
        # What it costs to cross at a twin, to start afresh in another sentence, and to go back.
        self.tolls = nn.Parameter(torch.tensor([-0.2, -1.2, -1.2]))
        with torch.no_grad():
            for layer in (self.from_echoes[2], self.from_twins, self.gains, self.joins.bilinear):
                for values in layer.parameters():
                    values.zero_()
            self.twins.weight.copy_(torch.tensor([[0.3, 0.3, 0.1, 0.1, 0.1, 0.2, 0.4, 0.4]]))
            self.twins.bias.fill_(-1.2)

    def forward(
        self,
        layers: Tensor,
        shapes: Tensor,
        syntax: Tensor,
        attachment: Tensor,
        owner: Tensor,
        likeness: Tensor,
        echoes: Tensor,
    ) -> tuple[Tensor, ...]:
        together = (owner[:, :, None] == owner[:, None]).to(layers.dtype)
        ahead = together * (offsets(owner) > 0).to(layers.dtype)
        is_start = (ahead.sum(1) == 0).to(layers.dtype)
        is_end = (ahead.sum(2) == 0).to(layers.dtype)
        inner = (1 - is_start) * (1 - is_end)
        between_words = inner[:, :, None] * inner[:, None]
        # How far a word of one sentence can stand for a word of another.
        twins = (5 * self.twins(likeness)[..., 0]).sigmoid() * (1 - together) * between_words

        heard = self.from_echoes(2 * echoes)
        parent = attachment.exp()
        states = self.base.states(layers, shapes, syntax, parent, owner[:, 0] * 0, heard[..., :192])
        states = states + heard[..., 192:]
        states = states + self.from_twins(twins @ states / (1 + twins.sum(2, keepdim=True))) / 2
        gains = self.gains(torch.cat([states / 2, 4 * echoes], -1))

        steps = self.base.steps(states, parent) + is_start[:, :, None] * gains[:, :, None, 3]
        steps = steps.clamp(CLOSED, -CLOSED)
        within = steps.exp() * ahead
        tolls = (5 * self.tolls).exp()
        afresh = (within * is_end[:, None]).sum(2, keepdim=True) * (
            within * is_start[:, :, None]
        ).sum(1, keepdim=True)
        # A join is as good as the step that a twin of either word would have made.
        joins = tolls[0] * (twins @ within + within @ twins)
        joins = joins + afresh.clamp(max=1e15) * (tolls[1] * (1 - together) + tolls[2] * together)
        joins = (joins + 1e-17).log() + self.joins.unplaced(states) + gains[:, :, None, 4]
        is_join = (1 - ahead) * between_words * (offsets(owner) != 0).to(layers.dtype)
        steps = ahead * steps + is_join * joins + (1 - ahead - is_join) * CLOSED
        steps = steps + (gains[..., 0] * inner)[:, None]

        possible = together * (1 - is_end[:, None]) * (offsets(owner) != 0).to(layers.dtype)
        heads = (self.base.heads(states, parent) + 60 * (possible - 1)).softmax(-1)
        sure = (3 * twins).clamp(max=1).detach()
        elsewhere = (heads @ sure + sure @ heads).clamp(max=1) * heads.amax(-1, keepdim=True)
        heads = heads + elsewhere * (1 - together) * between_words
        return steps, (heads + 1e-6).log(), gains[..., 1:3] + self.base.keep(states)


class FusionCommittee(nn.Module):
    """The mean scores of several fusion networks."""

    def __init__(self, members: list[FusionNetwork]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        votes = [member(*inputs) for member in self.members]
        return tuple(torch.stack(part).mean(0) for part in zip(*votes, strict=True))
