"""The alignment head: convolutions over the grid, which also look along rows, columns and trees."""

import torch
from torch import Tensor, nn

from ownwords.score.encoder import DEPTH, WIDTH
from ownwords.score.neural.alignment import MATCHES
from ownwords.training.neural.layers import SYNTAX, drop

_CHANNELS, _VIEWS, _RANK = 32, 6, 16


class Block(nn.Module):
    """A cell hears its neighbours, its best rivals, and the cells of its heads and dependents."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Conv2d(_CHANNELS, _CHANNELS, 3, padding=1)
        self.rivals = nn.Conv2d(_CHANNELS, _CHANNELS, 1, bias=False)
        self.kin = nn.Conv2d(16, _CHANNELS, 1, bias=False)
        self.out = nn.Conv2d(_CHANNELS, _CHANNELS, 1)

    def forward(self, grid: Tensor, inside: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
        active = grid.relu() * inside
        above = rows @ active[:, :8] @ columns.transpose(2, 3)
        below = rows.transpose(2, 3) @ active[:, 8:16] @ columns
        heard = self.near(active) + self.kin(torch.cat([above, below], 1))
        heard = (
            heard
            + self.rivals(active.amax(2, keepdim=True))
            + self.rivals(active.amax(3, keepdim=True))
        )
        change: Tensor = self.out(heard.relu())
        return grid + change


class AlignmentNetwork(nn.Module):
    """The log odds [kind, i, j] of a sure link, of any link, and of an edge pair of each kind."""

    def __init__(self) -> None:
        super().__init__()
        self.views = nn.Linear(2 * WIDTH + SYNTAX, _VIEWS * _RANK + _CHANNELS)
        self.first = nn.Conv2d(3 * DEPTH + MATCHES + _VIEWS + 2, _CHANNELS, 1)
        self.blocks = nn.ModuleList(Block() for _ in range(4))
        self.last = nn.Conv2d(_CHANNELS, 4, 1)
        with torch.no_grad():
            self.views.weight.mul_(0.3)
            assert self.last.bias is not None
            self.last.bias.fill_(-1.0)

    def forward(
        self,
        matches: Tensor,
        source_layers: Tensor,
        source_syntax: Tensor,
        source_heads: Tensor,
        target_layers: Tensor,
        target_syntax: Tensor,
        target_heads: Tensor,
    ) -> Tensor:
        # A batch is padded with tokens that are all zeros.
        real = [(x.abs().amax(2) > 0).to(x.dtype) for x in (source_syntax, target_syntax)]
        inside = real[0][:, None, :, None] * real[1][:, None, None]
        total = source_layers.sum(1, keepdim=True) + target_layers.sum(1, keepdim=True)
        centre = total / (2 * (real[0].sum(1) + real[1].sum(1)))[:, None, None, None]
        ours, theirs = (
            nn.functional.normalize(x - centre, dim=-1) for x in (source_layers, target_layers)
        )
        cosines = 2 * ours.permute(0, 2, 1, 3) @ theirs.permute(0, 2, 3, 1)
        (rows, row_traits), (columns, column_traits) = (
            self._read(ours, source_syntax),
            self._read(theirs, target_syntax),
        )
        apart = _places(real[0])[:, None, :, None] - _places(real[1])[:, None, None]
        channels = [
            cosines,
            *((5 * cosines + 50 * inside).softmax(axis) * 2 for axis in (2, 3)),
            matches,
            rows @ columns.transpose(2, 3) / 4,
            2 * apart.abs(),
            (-10 * apart.abs()).exp(),
        ]
        grid = (
            self.first(torch.cat(channels, 1)) + row_traits[..., None] + column_traits[:, :, None]
        )
        for block in self.blocks:
            grid = block(grid, inside, source_heads[:, None], target_heads[:, None])
        odds: Tensor = 3 * self.last(grid.relu())
        return odds

    def _read(self, layers: Tensor, syntax: Tensor) -> tuple[Tensor, Tensor]:
        vectors = torch.cat([8 * layers[:, :, 0], 8 * layers[:, :, 3], syntax], -1)
        read = self.views(drop(vectors, 0.3, self.training)).transpose(1, 2)
        views = read[:, _CHANNELS:].reshape(read.shape[0], _VIEWS, _RANK, -1).transpose(2, 3)
        return views, read[:, :_CHANNELS] / 2


def _places(real: Tensor) -> Tensor:
    return (real.cumsum(1) - 0.5) / real.sum(1, keepdim=True)
