"""The analyser: a biaffine parser that also gives tags, labels and names."""

import torch
from torch import Tensor, nn

from ownwords.training.neural.layers import SYNTAX, Biaffine, Context, Reader, choose_head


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
        attachment = choose_head(self.arcs(states))
        expected_head = attachment.exp().detach() @ states
        syntax = self.with_head(torch.cat([states, expected_head], -1)).tanh()
        return attachment, syntax, self.tags(syntax), self.labels(syntax), self.names(syntax)
