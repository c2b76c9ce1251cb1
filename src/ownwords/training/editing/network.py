"""The head that edits: for each step of a path, how likely an editor is to take it, and how much
harm it does. A batch holds sentences of one length."""

import torch
from torch import Tensor, nn

from ownwords.formats.verdicts import FAULTS
from ownwords.score.pretrained import MINILM, Pretrained
from ownwords.training.neural.layers import SYNTAX, Biaffine, Context, Reader, drop, offsets

_ARC_KINDS, _PAIR, _LONGEST_CUT = 4, 48, 16


class EditNetwork(nn.Module):
    def __init__(self, encoder: Pretrained = MINILM) -> None:
        super().__init__()
        # A tuned encoder does most of the work, and needs no help from the analyser's states.
        is_frozen = encoder is MINILM
        inputs, hidden, self.dropout = (256, 160, 0.15) if is_frozen else (256, 96, 0.1)
        width = 2 * hidden
        self.reader = Reader(inputs, self.dropout, encoder)
        self.from_syntax = nn.Linear(SYNTAX, inputs) if is_frozen else None
        self.context = Context(inputs, hidden, self.dropout)
        self.from_inputs = nn.Linear(inputs, width)
        self.from_head = nn.Linear(width, width)
        self.keep = nn.Linear(width, 1)
        self.bigrams = Biaffine(width, 64)
        self.arc_costs = nn.Linear(width, 2 * _ARC_KINDS)
        self.roles = nn.Linear(width, 5 * _PAIR)
        self.from_arcs = nn.Linear(2 * _ARC_KINDS, _PAIR, bias=False)
        self.cut_length = nn.Parameter(torch.zeros(_LONGEST_CUT + 2, _PAIR))
        self.outcomes = nn.Linear(_PAIR, 1 + len(FAULTS))

    def forward(
        self, layers: Tensor, shapes: Tensor, syntax: Tensor, attachment: Tensor
    ) -> tuple[Tensor, ...]:
        """Bigrams [left, right], harm [left, right, fault] and tokens.

        Harm is -log of the chance that a step is free of a fault, so it adds up along a path.
        """
        parent = attachment.exp()
        vectors = self.reader(layers, shapes)
        if self.from_syntax is not None:
            vectors = vectors + self.from_syntax(drop(syntax, self.dropout, self.training))
        states = self.context(vectors) + self.from_inputs(vectors)
        states = states + self.from_head(parent @ states).relu()
        outcomes = self.outcomes(self._steps(states, parent))
        is_cut = (offsets(states) > 1).to(states.dtype)[..., None]
        harm = nn.functional.softplus(2 * outcomes[..., 1:] - 3) * is_cut
        return self.bigrams(states) + 3 * outcomes[..., 0], harm, self.keep(states)[..., 0]

    def _steps(self, states: Tensor, parent: Tensor) -> Tensor:
        """A vector for each step: its two ends, the two ends and the sum of what it cuts, and the
        arcs that it severs."""
        left, right, first, last, inside = self.roles(states).split(_PAIR, -1)
        running = inside.cumsum(1) / 4
        rows = left + first.roll(-1, 1) - running
        columns = right + (last + running).roll(1, 1)
        lengths = (5 * self.cut_length)[offsets(states).clamp(0, _LONGEST_CUT + 1)]
        severed = self.from_arcs(_severed(parent, self.arc_costs(states)))
        return torch.relu(severed + lengths + rows[:, :, None] + columns[:, None])


def _severed(parent: Tensor, costs: Tensor) -> Tensor:
    """For the cut between each two tokens, the costs of the words in it whose head is outside,
    and of the words outside whose head is in it. Expectations over the parse; only [i, j] with
    i < j has a meaning."""
    arcs = parent[..., None] * costs[:, :, None]  # [dependent, head, kind]
    upto = arcs.cumsum(1).cumsum(2)  # the arcs with dependent <= d and head <= h
    places = torch.arange(parent.shape[1])
    inner = upto[:, places, places]  # both ends are at or before a place
    either = torch.cat([upto[:, :, -1, :_ARC_KINDS], upto[:, -1, :, _ARC_KINDS:]], -1)
    # For the cut from just after one place up to another, by inclusion and exclusion.
    severed = upto + upto.transpose(1, 2) + (either - inner)[:, None] - (either + inner)[:, :, None]
    return severed.roll(1, 2)
