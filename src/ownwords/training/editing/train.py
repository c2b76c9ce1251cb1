"""Training the head that edits, on versions, verdicts and a teacher's scores."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ownwords.decode.problem import Budget, Constraints, Scores, along
from ownwords.decode.trees.search import best_structure
from ownwords.errors import BadInputError
from ownwords.formats.verdicts import Edited
from ownwords.score.analyser import Analyser
from ownwords.score.manifest import Manifest, read_manifest, write_manifest
from ownwords.score.neural.editing import CALIBRATION, TUNED_CALIBRATION, EditHead
from ownwords.score.pretrained import MINILM, ROBERTA
from ownwords.score.roberta.encoder import UPDATES
from ownwords.training.editing.confidence import fitted_curve
from ownwords.training.editing.examples import Example, merged, prepare, retyped
from ownwords.training.editing.loss import edit_loss
from ownwords.training.editing.network import EditNetwork
from ownwords.training.editing.roberta import TunedRoberta
from ownwords.training.editing.teacher import Teacher
from ownwords.training.neural import export
from ownwords.training.neural.features import FeatureStore
from ownwords.training.neural.layers import Committee
from ownwords.training.neural.loop import Schedule, batches, fit
from ownwords.training.neural.path_crf import steps_of
from ownwords.training.reporting import Reporter

_BATCH_TOKENS = 400
_FOR_RANGES = 100  # sentences
_FOR_CURVE = 200  # verdicts


class Editor(nn.Module):
    """The heads that vote, over the frozen encoder or a tuned one."""

    def __init__(self, heads: Committee, tuned: TunedRoberta | None, store: FeatureStore) -> None:
        super().__init__()
        self.heads, self.tuned, self._store = heads, tuned, store

    def inputs(self, batch: list[Example]) -> dict[str, Tensor]:
        sentences = [example.sentence for example in batch]
        arrays = {
            "shapes": np.stack([e.shapes for e in batch]),
            "syntax": np.stack([e.syntax for e in batch]) / np.float32(127),
            "attachment": np.stack([e.attachment for e in batch]).astype(np.float32),
        }
        if self.tuned:
            layers = self.tuned(sentences)
        else:
            layers = torch.from_numpy(np.stack(list(map(self._store.layers, sentences))))
        return {"layers": layers} | {name: torch.from_numpy(a) for name, a in arrays.items()}

    def loss(self, batch: list[Example]) -> Tensor:
        return edit_loss(batch, *self.heads(**self.inputs(batch)))

    def agreement(self, dev: list[Example]) -> float:
        """The share of the versions' bigrams that the best path of the same length has, and of the
        verdicts on which the head agrees that an output is good or is not."""
        shares = []
        for batch in batches(dev):
            bigrams, harms, _ = (part.numpy() for part in self.heads(**self.inputs(batch)))
            for example, bigram, harm in zip(batch, bigrams, harms, strict=True):
                size = len(example)
                for tokens in example.versions:
                    rules = Constraints.none(size, Budget.exactly(len(tokens), of=size))
                    found = best_structure(Scores(bigram), rules)
                    shared = along(steps_of(tokens, size + 2), found.tokens) if found else 0
                    shares.append(shared / (len(tokens) + 1))
                for tokens, label in example.verdicts:
                    shares.append((along(harm.sum(-1), tokens) < np.log(2)) == (label == 0))
        return float(np.mean(shares))


def train_editing(
    rows: Sequence[Edited],
    dev_rows: Sequence[Edited],
    *,
    analyser: Analyser,
    starts: Sequence[Path],
    large: bool,
    teacher: Path | None,
    output: Path,
    cache: Path,
    schedule: Schedule,
    corpora: list[str],
    reporter: Reporter,
) -> None:
    """Write a model to `output`: the heads of `starts` trained further, or else a new head, which
    with `large` is over RoBERTa."""
    torch.manual_seed(schedule.seed)
    earlier = [read_manifest(start, "compress") for start in starts]
    large = large or any("tuned" in manifest for manifest in earlier)
    if large and len(starts) > 1:
        raise BadInputError(
            "A model with a tuned encoder cannot vote with another: give one --from."
        )
    store, folder = FeatureStore(cache, analyser.encoder), analyser.encoder.folder
    tuned = TunedRoberta(folder) if large else None
    imitated = Teacher(teacher, folder, cache) if teacher else None
    examples = prepare(list(map(retyped, merged(rows))), analyser, store, imitated, reporter)
    examples = [e for e in examples if not tuned or tuned.fits(e.sentence)]
    if not examples:
        raise BadInputError(
            "There is nothing to learn from: no reference or output is a cut of its text."
        )
    dev = prepare(merged(dev_rows), analyser, store, None, reporter) if dev_rows else []

    members = [head for pair in zip(starts, earlier, strict=True) for head in _members(*pair)]
    heads = Committee(members or [EditNetwork(ROBERTA if large else MINILM)])
    if tuned and starts:
        export.load_weights(tuned, starts[0], UPDATES)
    elif tuned:
        some = random.Random(schedule.seed).sample(examples, min(len(examples), _FOR_RANGES))
        tuned.take_ranges([example.sentence for example in some])
    editor = Editor(heads, tuned, store)
    dev_score = (lambda: editor.agreement(dev)) if dev else None
    score = fit(editor, examples, editor.loss, dev_score, schedule, reporter, _BATCH_TOKENS)

    with torch.no_grad():
        inputs = editor.inputs(examples[:1])
    export.save_network(heads, inputs, ["bigrams", "harm", "keep"], output)
    analyser.copy_to(output / "analyser")
    stage = {
        "corpora": corpora,
        "teacher": teacher and teacher.name,
        **vars(schedule),
        "dev": score,
    }
    details: Manifest = {
        "scorer": "editing",
        "decoder": "dp-2gr",
        "calibration": TUNED_CALIBRATION if large else CALIBRATION,
        "members": len(heads.members),
        "training": {**stage, "from": [manifest["training"] for manifest in earlier]},
    }
    if tuned:
        export.save_weights(tuned, output / UPDATES)
        details["tuned"] = {"name": ROBERTA.name, "sha256": ROBERTA.sha256}
    if sum(len(example.verdicts) for example in dev) >= _FOR_CURVE:
        curve = fitted_curve(EditHead(output, details, folder), analyser, dev)
        details["curve"] = vars(curve)
    else:
        reporter.say(f"The model gives no confidence: that takes {_FOR_CURVE} verdicts in --dev.")
    write_manifest(output, "compress", analyser.language, export.FILES + [UPDATES] * large, details)


def _members(folder: Path, manifest: Manifest) -> list[EditNetwork]:
    encoder = ROBERTA if "tuned" in manifest else MINILM
    members = [EditNetwork(encoder) for _ in range(manifest["members"])]
    export.load_weights(Committee(members), folder)
    return members
