"""What a release says of each sense and role, from which the tables learn their vectors."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch

from ownwords.arrays import Floats
from ownwords.formats.framenet import Release
from ownwords.score.encoder import Encoder
from ownwords.training.frames.network import Table
from ownwords.training.neural.disk_cache import DiskCache

Node = TypeVar("Node")
Describe = Callable[[str], Floats]
_SHARING = ("Inheritance", "Using", "Perspective_on", "Causative_of", "Inchoative_of", "Subframe")
_MOST_ANCESTORS = 6
_DEFINITION_WORDS = 40


def describer(encoder: Encoder, cache: Path) -> Describe:
    store = DiskCache(cache / "descriptions.sqlite", "descriptions", "vector")

    def describe(text: str) -> Floats:
        [vector] = store.get([text], lambda: (encoder.for_sentences.vector(text).tobytes(),))
        return np.frombuffer(vector, np.float32) * np.float32(4)

    return describe


def sense_table(release: Release, describe: Describe) -> Table:
    """A gloss serves to tell senses apart, so only a word with several needs its gloss encoded."""
    parents = defaultdict(list)
    for relation in release.relations:
        if relation.kind in _SHARING:
            parents[relation.frame].append(relation.parent)
    frames_of = defaultdict(set)
    for frame in release.frames:
        for unit in frame.units:
            frames_of[unit.words[0][0]].add(frame.name)
    traits, descriptions = [], []
    for frame in release.frames:
        definition = " ".join(frame.definition.split()[:_DEFINITION_WORDS])
        whole = describe(f"{_spelled(frame.name)}: {definition}")
        words = describe(", ".join(dict.fromkeys(unit.words[0][0] for unit in frame.units[:20])))
        for unit in frame.units:
            gloss = describe(unit.gloss) if len(frames_of[unit.words[0][0]]) > 1 else whole
            descriptions.append(np.concatenate([gloss, whole + words]))
            traits.append(_ancestry(frame.name, parents))
    return Table(traits, torch.from_numpy(np.array(descriptions)), dropout=0.2)


def role_table(release: Release, describe: Describe, annotated: Collection[str]) -> Table:
    """A role has the traits of those that it inherits from. It has one of its own only in a frame
    that is `annotated` or inherited from, since no other could be learned."""
    parents = defaultdict(list)
    for kind, frame, parent, roles in release.relations:
        for role, above in roles if kind in _SHARING else ():
            parents[frame, role].append((parent, above))
    owning = {*annotated, *(relation.parent for relation in release.relations)}
    traits, descriptions = [], []
    for entry in release.frames:
        for name, kind, types in entry.roles:
            ancestry = _ancestry((entry.name, name), parents)
            own = [f"{frame}.{role}" for frame, role in ancestry if frame in owning]
            names = dict.fromkeys(f"like {role}" for _, role in ancestry)
            traits.append([name, kind, *own, *names, *(f"type {each}" for each in types)])
            descriptions.append(describe(_spelled(name)))
    return Table(traits, torch.from_numpy(np.array(descriptions)), dropout=0.15)


def _ancestry(node: Node, parents: Mapping[Node, Sequence[Node]]) -> list[Node]:
    """Itself, and its nearest ancestors."""
    found = [node]
    for each in found:
        found += [parent for parent in parents.get(each, ()) if parent not in found]
    return found[: 1 + _MOST_ANCESTORS]


def _spelled(name: str) -> str:
    return name.replace("_", " ").lower()
