"""Writing the reader's folder."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ownwords.score.manifest import Manifest, write_manifest
from ownwords.score.reader.model import VOCABULARY, WEIGHTS
from ownwords.text.language import DEFAULT_LANGUAGE
from ownwords.training.reader.network import ReaderNetwork


def write_reader(
    network: ReaderNetwork, vocabulary: Sequence[tuple[str, float]], folder: Path, how: Manifest
) -> None:
    arrays: dict[str, Any] = {name: x.cpu().numpy() for name, x in network.stored().items()}
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / WEIGHTS, **arrays)
    pieces = [(piece, round(score, 2)) for piece, score in vocabulary]
    text = json.dumps(pieces, ensure_ascii=False, separators=(",", ":"))
    (folder / VOCABULARY).write_text(text, encoding="utf-8")
    write_manifest(folder, "read", DEFAULT_LANGUAGE, [WEIGHTS, VOCABULARY], {"training": how})
