"""A model is a folder: this JSON manifest, and ONNX or .npz weights. Nothing in it is code."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ownwords.cache import digest
from ownwords.errors import ModelError
from ownwords.score.pretrained import MINILM
from ownwords.text.language import DEFAULT_LANGUAGE, Language

FORMAT_VERSION = 2
SHIPPED = Path(__file__).parent.parent / "models"
_FILE = "manifest.json"

Manifest = dict[str, Any]


def write_manifest(
    folder: Path, task: str, language: Language, files: list[str], details: Manifest
) -> None:
    manifest = {
        "format_version": FORMAT_VERSION,
        "task": task,
        "language": language.name,
        "encoder": {"name": MINILM.name, "sha256": MINILM.sha256},
        "files": {name: digest(folder / name) for name in files},
        **details,
    }
    (folder / _FILE).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def read_manifest(folder: Path, *tasks: str) -> Manifest:
    """The manifest of a whole model for one of `tasks` that this version can run."""
    if not (folder / _FILE).is_file():
        raise ModelError(f"{folder} is not a model: it should be a folder with a {_FILE}.")
    with reading(folder):
        manifest: Manifest = json.loads((folder / _FILE).read_bytes())
        if manifest["format_version"] > FORMAT_VERSION:
            raise ModelError(
                f"The model {folder} has format version {manifest['format_version']}, and this "
                f"ownwords reads up to {FORMAT_VERSION}. Upgrade ownwords."
            )
        if manifest["task"] not in tasks:
            raise ModelError(f"The model {folder} is for {manifest['task']}, not for {tasks[0]}.")
        if manifest["encoder"]["sha256"] != MINILM.sha256:
            raise ModelError(
                f"The model {folder} was trained on another encoder "
                f"({manifest['encoder']['name']}, {manifest['encoder']['sha256'][:12]})."
            )
        for name, expected in manifest["files"].items():
            if not (folder / name).is_file() or digest(folder / name) != expected:
                raise ModelError(f"The model {folder} is damaged: {name} is missing or changed.")
    return manifest


def language_of(folder: Path, manifest: Manifest) -> Language:
    language = Language(str(manifest.get("language", DEFAULT_LANGUAGE.name)))
    if not language.is_installed():
        raise ModelError(f"The model {folder} is for {language.name}, which this ownwords lacks.")
    return language


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    """An entry of the manifest that is missing, or of the wrong kind, is damage."""
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise ModelError(f"The model {folder} is damaged: cannot read {_FILE}.") from error
