"""The two heads over the reranker: a small gate on its early layers, and the reader on the rest."""

import torch
from torch import Tensor, nn

from ownwords.score.pretrained import RERANKER

_EARLY_NOTICE, _LATE_NOTICE = 6 * RERANKER.heads, 10 * RERANKER.heads
_TINY = 1e-20


class _Head(nn.Module):
    """Inputs are [window, ...], with `membership` [window, stretch, piece]."""

    def __init__(self, states: int, notice: int, size: int, dropout: float) -> None:
        super().__init__()
        self.states, self.notice = nn.Linear(states, size), nn.Linear(notice, size)
        self.asked = nn.Linear(2 * size, 2 * size)
        self.dropout = nn.Dropout(dropout)

    def read(self, states: Tensor, notice: Tensor, question: Tensor) -> tuple[Tensor, Tensor]:
        """A vector for each piece in the light of the question, and one for the question."""
        pieces = nn.functional.gelu(self.dropout(self.states(states)) + self.notice(notice))
        asked = torch.cat([question[:, None] @ pieces, pieces[:, :1]], -1)
        scale, shift = self.asked(asked).chunk(2, -1)
        return pieces * 2 * scale.sigmoid() + shift.tanh(), asked


def _means(membership: Tensor, pieces: Tensor) -> Tensor:
    return membership @ pieces / membership.sum(-1, keepdim=True).clamp(min=1)


def _judge(inputs: int, size: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, size), nn.GELU(), nn.Linear(size, 1))


class Gate(_Head):
    """The log odds that each stretch holds the answer."""

    def __init__(self, size: int = 48) -> None:
        super().__init__(RERANKER.width, _EARLY_NOTICE, size, dropout=0.3)
        self.judge = _judge(4 * size, size)

    def forward(
        self, states: Tensor, notice: Tensor, question: Tensor, membership: Tensor
    ) -> Tensor:
        pieces, asked = self.read(states, notice, question)
        own = _means(membership, pieces)
        around = torch.cat([_means(membership.sum(1, keepdim=True), pieces), asked], -1)
        odds: Tensor = self.judge(torch.cat([own, around.expand(-1, own.shape[1], -1)], -1))
        return odds[..., 0]


class Reader(_Head):
    """The same odds, and each piece's score as the first and the last of the answer."""

    def __init__(self, size: int = 96) -> None:
        super().__init__(2 * RERANKER.width, _EARLY_NOTICE + _LATE_NOTICE, size, dropout=0.3)
        self.context = nn.LSTM(2 * size, size // 2, batch_first=True, bidirectional=True)
        self.edges = nn.Sequential(nn.Linear(2 * size, size), nn.GELU(), nn.Linear(size, 2))
        self.judge = _judge(4 * size + 1, size // 2)
        self.trust = nn.Parameter(torch.tensor([0.5, 0.3]))

    def forward(
        self, states: Tensor, notice: Tensor, question: Tensor, membership: Tensor, score: Tensor
    ) -> tuple[Tensor, Tensor]:
        pieces, asked = self.read(states, notice, question)
        sentence = membership.transpose(1, 2) @ _means(membership, pieces)
        pieces = torch.cat([pieces, self.context(torch.cat([pieces, sentence], -1))[0]], -1)
        edges = 12 * (self.edges(pieces) / 12).tanh()
        own = _means(membership, pieces)
        around = torch.cat([asked, score[:, None] / 5], -1).expand(-1, own.shape[1], -1)
        judged = self.judge(self.dropout(torch.cat([own, around], -1)))[..., 0]
        odds = judged + self.trust[0] * log_total(edges, membership) + self.trust[1] * score - 3
        return odds, edges


def log_total(edges: Tensor, membership: Tensor) -> Tensor:
    """[window, stretch]: the log of the summed weights of every span in it."""
    firsts, lasts = (membership * edges[:, None, :, k].exp() for k in range(2))
    return ((firsts.cumsum(-1) * lasts).sum(-1) + _TINY).log()
