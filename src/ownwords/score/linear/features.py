"""Feature templates as arrays, hashed into one table of weights.

A stored model depends on this hash and on the names of the templates, so neither may change.
"""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ownwords.arrays import Flags, Floats, Ints
from ownwords.decode.compiled import inlined, kernel

_BITS = 20
# Each feature has two weights: one for its value, and one for that value over the input's length.
WEIGHTS_SHAPE = (1 << _BITS, 2)
_MIXERS = np.array(
    [
        0x9E3779B97F4A7C15,
        0xC2B2AE3D27D4EB4F,
        0xD6E8FEB86659FD93,
        0xFF51AFD7ED558CCD,
        0xC4CEB9FE1A85EC53,
    ],
    dtype=np.uint64,
)
_ROLES = {
    "token": ("token",),
    "bigram": ("first", "second"),
    "trigram": ("first", "second", "third"),
    "arc": ("head", "dependent"),
    "leftward": ("head", "dependent"),
    "sibling": ("head", "sibling", "dependent"),
}


@lru_cache(maxsize=100_000)
def _code(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


@dataclass(frozen=True, eq=False)
class Column:
    """A property of each token. Where the label is empty, its features do not fire."""

    name: str
    labels: Sequence[str]
    amounts: Floats | None = None  # the feature's value, where that is not 1

    @cached_property
    def codes(self) -> list[int]:
        return [_code(label) for label in self.labels]

    @cached_property
    def values(self) -> Floats:
        fires = np.array([bool(label) for label in self.labels], dtype=np.float32)
        return fires if self.amounts is None else fires * self.amounts


@dataclass(frozen=True, eq=False)
class Relation:
    """A property of each ordered pair of tokens: an index into `labels`, or -1 not to fire."""

    labels: Sequence[str]
    choice: NDArray[np.int8] | Ints | Flags


class Template(NamedTuple):
    """A conjunction of a column for any member of a part, and a relation for any two in a row."""

    columns: tuple[Column | None, ...] = ()
    relations: tuple[Relation | None, ...] = ()
    measure: str = ""  # if named, the value is the part's entry in `Features.measures`


class _Tables(NamedTuple):
    seed: NDArray[np.uint64]  # [template]
    column: Ints  # [template, member]: a row of `code` and `value`; row 0 is neutral
    code: NDArray[np.uint32]
    value: Floats
    relation: Ints  # [template, member]: an index into `choice`, or -1
    choice: NDArray[np.int8]
    label_code: NDArray[np.uint32]  # [relation, choice]
    is_measured: Flags
    shortness: np.float32


class Features:
    """The templates of one kind of part, over one input. `parts` are rows of token indices."""

    def __init__(
        self,
        part: str,
        templates: Sequence[Template],
        size: int,
        shortness: float,
        measures: Floats | None = None,
    ) -> None:
        self.part, self.templates, self.measures = part, templates, measures
        self._scales = np.array([1, shortness], np.float32)
        columns = list(dict.fromkeys(c for t in templates for c in t.columns if c))
        relations = list(dict.fromkeys(r for t in templates for r in t.relations if r))
        column, relation = np.zeros((len(templates), 3), np.int64), np.full((len(templates), 2), -1)
        for row, template in enumerate(templates):
            column[row, : len(template.columns)] = [
                columns.index(c) + 1 if c else 0 for c in template.columns
            ]
            relation[row, : len(template.relations)] = [
                relations.index(r) if r else -1 for r in template.relations
            ]
        label_code = np.zeros(
            (len(relations), max((len(r.labels) for r in relations), default=0)), np.uint32
        )
        for row, each in enumerate(relations):
            label_code[row, : len(each.labels)] = [_code(label) for label in each.labels]
        names = (
            "|".join([part, *(c.name if c else "" for c in t.columns), t.measure])
            for t in templates
        )
        self._tables = _Tables(
            np.array([_code(name) for name in names], np.uint64),
            column,
            np.array([[0] * size, *(c.codes for c in columns)], np.uint32),
            np.array([np.ones(size), *(c.values for c in columns)], np.float32),
            relation,
            np.array([r.choice for r in relations], np.int8).reshape(-1, size, size),
            label_code,
            np.array([bool(t.measure) for t in templates]),
            np.float32(shortness),
        )

    def scores(self, parts: Ints, weights: Floats) -> Floats:
        return _scores(self._tables, parts, self._measured(parts), weights)

    def vector(self, parts: Ints, amounts: Floats) -> tuple[Ints, Floats]:
        """Rows of the weights, which may repeat, and the values to add to each."""
        slots, values = _expand(self._tables, parts, self._measured(parts))
        values *= amounts[:, None]
        fires = values != 0
        return slots[fires], np.outer(values[fires], self._scales)

    def contributions(self, parts: Ints, weights: Floats) -> dict[str, float]:
        """What each feature, by name, adds to the score of `parts`."""
        slots, values = _expand(self._tables, parts, self._measured(parts))
        gains = values * (weights[slots] @ self._scales)
        totals: dict[str, float] = defaultdict(float)
        for row, template in np.argwhere(gains).tolist():
            totals[self._name(self.templates[template], parts[row])] += float(gains[row, template])
        return totals

    def _measured(self, parts: Ints) -> Floats:
        if self.measures is None:
            return np.ones(len(parts), np.float32)
        return np.asarray(self.measures[tuple(parts.T)])

    def _name(self, template: Template, members: Ints) -> str:
        facts = [
            f"{role} {column.name} = {column.labels[token]}"
            for role, column, token in zip(
                _ROLES[self.part], template.columns, members, strict=False
            )
            if column
        ]
        facts += [
            relation.labels[int(relation.choice[members[k], members[k + 1]])]
            for k, relation in enumerate(template.relations)
            if relation
        ]
        return f"{self.part}: {'; '.join(filter(None, [*facts, template.measure])) or 'any'}"


@inlined
def _feature(tables: _Tables, template: int, parts: Ints, row: int) -> tuple[np.uint64, np.float32]:
    """The row of the weights, and the value."""
    key, value = tables.seed[template], np.float32(1)
    for member in range(parts.shape[1]):
        column, token = tables.column[template, member], parts[row, member]
        key += tables.code[column, token] * _MIXERS[member]
        value *= tables.value[column, token]
        relation = tables.relation[template, member - 1] if member else -1
        if relation >= 0:
            choice = tables.choice[relation, parts[row, member - 1], token]
            key += tables.label_code[relation, choice] * _MIXERS[2 + member]
            value *= np.float32(choice >= 0)
    return (key ^ (key >> np.uint64(32))) * _MIXERS[0] >> np.uint64(64 - _BITS), value


@kernel
def _scores(tables: _Tables, parts: Ints, measured: Floats, weights: Floats) -> Floats:
    totals = np.zeros(len(parts), np.float32)
    for template in range(len(tables.seed)):
        is_measured = tables.is_measured[template]
        for row in range(len(parts)):
            slot, value = _feature(tables, template, parts, row)
            weight = weights[slot, 0] + tables.shortness * weights[slot, 1]
            totals[row] += weight * value * (measured[row] if is_measured else np.float32(1))
    return totals


@kernel
def _expand(tables: _Tables, parts: Ints, measured: Floats) -> tuple[Ints, Floats]:
    slots = np.empty((len(parts), len(tables.seed)), np.int64)
    values = np.empty(slots.shape, np.float32)
    for template in range(len(tables.seed)):
        for row in range(len(parts)):
            slots[row, template], values[row, template] = _feature(tables, template, parts, row)
            if tables.is_measured[template]:
                values[row, template] *= measured[row]
    return slots, values
