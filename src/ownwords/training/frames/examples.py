"""Annotated sentences as the two networks' examples, and the loss of a batch of each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import softplus

from ownwords.arrays import Flags, Floats, Ints
from ownwords.evaluation.frame_parsing import Known
from ownwords.score.analyser import Analysis
from ownwords.score.framenet import senses, spans
from ownwords.score.framenet.lexicon import Lexicon
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence
from ownwords.training.frames.network import RoleNetwork, SenseNetwork, Table

_NEVER = -50.0
_EXAMPLE_WEIGHT = 0.5  # of a definition's example, against a document's sentence


class Labelled:
    """`is_whole` says that its targets' elements are all marked, as in a document."""

    def __init__(self, analysis: Analysis, known: list[Known], is_whole: bool) -> None:
        self.sentence: Sentence = analysis.sentence
        self.parse: Parse = analysis.parse
        self.layers: NDArray[np.float16] = analysis.layers.astype(np.float16)
        self.shapes, self.symbols = analysis.shapes, senses.symbols(analysis.parse)
        self.known, self.is_whole = known, is_whole
        self.weight = 1.0 if is_whole else _EXAMPLE_WEIGHT


@dataclass
class Example:
    labelled: Labelled

    def __len__(self) -> int:
        return len(self.labelled.shapes)


@dataclass
class SenseExample(Example):
    found: Ints  # as `senses.places` gives it
    is_target: Flags  # of each match: its first token starts a target
    is_right: Flags
    is_dense: bool  # every target of the sentence is marked
    neighbours: Ints
    facts: Floats


@dataclass
class RoleExample(Example):
    offer: spans.Offer
    roles: list[range]  # of each target, as rows of the table
    right: Ints  # [element, 2]: a row of the offer, and a role's number in its frame
    missed: Ints  # [element, 2]: a target and a role, whose true span is not on offer


def sense_examples(
    documents: Sequence[Sequence[Labelled]], others: Sequence[Labelled], lexicon: Lexicon
) -> tuple[list[SenseExample], Floats]:
    """With the counts that `senses.facts` reads. A document's facts leave its own counts out, so
    that the network trusts them only as far as it should in a new text. `others` have none."""
    groups = [[_sense_example(each, lexicon, _is_dense(own)) for each in own] for own in documents]
    counts = [_counts(group, lexicon) for group in groups]
    total = np.sum(counts, axis=0)
    groups.append([_sense_example(each, lexicon, False) for each in others])
    for group, own in zip(groups, [*counts, total], strict=True):
        elsewhere = total - own
        for each in group:
            each.facts = senses.facts(each.found, elsewhere[each.found[0], each.found[3]])
    return [e for group in groups for e in group if e.is_right.any()], total


def _is_dense(document: Sequence[Labelled]) -> bool:
    """Some documents mark the uses of one word only. The others mark a word in four or five."""
    targets = sum(len(each.known) for each in document)
    return targets > 0.1 * sum(len(each.sentence) for each in document)


def _sense_example(labelled: Labelled, lexicon: Lexicon, is_dense: bool) -> SenseExample:
    matches = lexicon.matches(labelled.sentence, labelled.parse)
    found = senses.places(matches, lexicon, labelled.parse)
    is_right = np.zeros(len(matches), np.bool_)
    for frame, target, _ in labelled.known:
        near = [
            k
            for k, (sense, tokens) in enumerate(matches)
            if tokens[0] in target and lexicon.frames[lexicon.sense_frames[sense]] == frame
        ]
        is_right[[k for k in near if matches[k].tokens == target] or near] = True
    is_target = np.isin(found[1], found[1][is_right])
    neighbours, facts = senses.neighbours(labelled.parse), np.empty(0, np.float32)
    return SenseExample(labelled, found, is_target, is_right, is_dense, neighbours, facts)


def _counts(document: Sequence[SenseExample], lexicon: Lexicon) -> Floats:
    """[sense, whether its tag agrees, 4]."""
    counts = np.zeros((len(lexicon.sense_frames), 2, 4), np.float32)
    for each in document:
        seen = each.is_target | each.is_dense
        rows = np.array([seen, each.is_target, each.is_right]).T
        np.add.at(counts[..., :3], (each.found[0], each.found[3]), rows)
    frames = np.array(lexicon.sense_frames)
    counts[..., 3] = np.bincount(frames, counts[..., 2].sum(1))[frames, None]
    return counts


def role_example(labelled: Labelled, lexicon: Lexicon, numbers: Mapping[str, int]) -> RoleExample:
    offer = spans.offer([each.target for each in labelled.known], labelled.sentence, labelled.parse)
    rows: dict[tuple[int, ...], list[int]] = {}
    for row, place in enumerate(np.c_[offer.owners, offer.tokens[:, :2]].tolist()):
        rows.setdefault(tuple(place), []).append(row)
    roles, right, missed = [], [], []
    for owner, (name, _, elements) in enumerate(labelled.known):
        frame = numbers[name]
        roles.append(range(*lexicon.first_roles[frame : frame + 2]))
        names = [role for role, _ in lexicon.roles[frame]]
        for role, first, last in elements:
            if role in names and (owner, first, last) in rows:
                right.append((rows[owner, first, last][0], names.index(role)))
            elif role in names:
                missed.append((owner, names.index(role)))
    pairs = (np.array(each, np.int64).reshape(-1, 2) for each in (right, missed))
    return RoleExample(labelled, offer, roles, *pairs)


def word_inputs(batch: Sequence[Example]) -> dict[str, Tensor]:
    return {
        "layers": _stacked([each.labelled.layers for each in batch]).float(),
        "shapes": _stacked([each.labelled.shapes for each in batch]),
        "symbols": _stacked([each.labelled.symbols for each in batch]),
    }


def sense_inputs(batch: Sequence[SenseExample], table: Table) -> dict[str, Tensor]:
    size = len(batch[0])
    return {
        **word_inputs(batch),
        "tokens": _joined([each.neighbours + k * size for k, each in enumerate(batch)]),
        "firsts": _joined([each.found[1] + k * size for k, each in enumerate(batch)]),
        "facts": _joined([each.facts for each in batch]),
        "vectors": table(_joined([each.found[0] for each in batch])),
    }


def role_inputs(batch: Sequence[RoleExample]) -> dict[str, Tensor]:
    size = len(batch[0])
    return {
        **word_inputs(batch),
        "tokens": _joined([each.offer.tokens + k * size for k, each in enumerate(batch)]),
        "features": _joined([each.offer.features for each in batch]),
    }


def sense_loss(batch: Sequence[SenseExample], network: SenseNetwork, table: Table) -> Tensor:
    inputs = sense_inputs(batch, table)
    fits, evokes = network(**inputs)
    is_target, is_right = (
        _joined([e.is_target for e in batch]),
        _joined([e.is_right for e in batch]),
    )
    sizes = torch.tensor([len(each.facts) for each in batch])
    is_dense = torch.tensor([each.is_dense for each in batch]).repeat_interleave(sizes)
    weights = torch.tensor([each.labelled.weight for each in batch]).repeat_interleave(sizes)

    def by_token(values: Tensor) -> Tensor:
        firsts = inputs["firsts"]
        return torch.zeros(len(inputs["tokens"])).index_add(0, firsts, values)[firsts]

    odds = fits.clamp(-30, 30).exp()
    chances = odds / by_token(odds)
    right = is_right / by_token(is_right.float()).clamp(min=1)
    of_frames = -right * weights * (by_token(chances * is_right) + 1e-9).log()
    of_targets = right * softplus(-evokes) + ~is_target * chances.detach() * softplus(evokes)
    loss: Tensor = (of_frames + of_targets * is_dense).sum()
    return loss


def role_loss(batch: Sequence[RoleExample], network: RoleNetwork, table: Table) -> Tensor:
    """Each role chooses a span, and each span a role; either may choose none. Of an example that
    marks only some elements, only those are learned."""
    first_owners = np.cumsum([0, *(len(each.roles) for each in batch)])
    first_rows = np.cumsum([0, *(len(each.offer.owners) for each in batch)])
    owners = _joined([e.offer.owners + k for e, k in zip(batch, first_owners, strict=False)])
    places = torch.arange(len(owners)) - torch.searchsorted(owners, owners)
    rows, roles = _joined(
        [np.add(e.right, (k, 0)) for e, k in zip(batch, first_rows, strict=False)]
    ).T
    missed = _joined(
        [np.add(e.missed, (k, 0)) for e, k in zip(batch, first_owners, strict=False)]
    ).T
    starts, counts = torch.tensor([(r.start, len(r)) for each in batch for r in each.roles]).T
    is_whole = torch.tensor([each.labelled.is_whole for each in batch for _ in each.roles])
    weights = torch.tensor([each.labelled.weight for each in batch for _ in each.roles])

    numbers = torch.arange(int(counts.max()))
    is_role = numbers < counts[:, None]
    vectors = network(**role_inputs(batch))
    padded = vectors.new_zeros(len(starts), int(places.max()) + 1, vectors.shape[1])
    padded[owners, places] = vectors
    scores = padded @ table((starts[:, None] + numbers) * is_role).transpose(1, 2)
    is_span = torch.zeros(padded.shape[:2], dtype=torch.bool)
    is_span[owners, places] = True
    scores = scores.masked_fill(~(is_span[:, :, None] & is_role[:, None]), _NEVER)

    right = owners[rows], places[rows], roles
    by_role, by_span = softplus(scores.logsumexp(1)), softplus(scores.logsumexp(2))
    no_role, no_span = is_role & is_whole[:, None], is_span & is_whole[:, None]
    no_role[right[0], roles] = no_role[missed[0], missed[1]] = no_span[right[:2]] = False
    filled = by_role[right[0], roles] + by_span[right[:2]] - 2 * scores[right]
    unfilled = (by_role * no_role).sum() + (by_span * no_span).sum()
    loss: Tensor = ((filled * weights[right[0]]).sum() + unfilled) / 2
    return loss


def _joined(arrays: Sequence[NDArray[np.generic]]) -> Tensor:
    return torch.from_numpy(np.concatenate(arrays))


def _stacked(arrays: Sequence[NDArray[np.generic]]) -> Tensor:
    return torch.from_numpy(np.stack(arrays))
