"""A WordNet database folder, as Princeton's release and Debian's wordnet-base have it."""

from pathlib import Path
from typing import TypedDict

from ownwords.errors import BadInputError

_PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_SENSE_TYPES = dict(zip("12345", "nvara", strict=True))


class WordNetTables(TypedDict):
    """Synsets are numbered from 0."""

    synsets: dict[str, list[int]]  # of a lemma, whose words are joined by _
    hypernyms: list[list[int]]
    counts: list[int]  # how often each was tagged in the concordances


def read_wordnet(folder: Path) -> WordNetTables:
    folder = folder / "dict" if (folder / "dict").is_dir() else folder
    try:
        return _read(folder)
    except OSError as error:
        raise BadInputError(
            f"{folder} is not a WordNet folder: it has no {Path(error.filename).name}."
        ) from error
    except (ValueError, LookupError) as error:
        raise BadInputError(f"{folder}: a WordNet file there is damaged.") from error


def _read(folder: Path) -> WordNetTables:
    def rows(name: str) -> list[list[str]]:
        lines = (folder / name).read_text(encoding="utf-8-sig").splitlines()
        # Lines that start with a space are the licence.
        return [line.partition(" | ")[0].split() for line in lines if line[:1].strip()]

    data = {(part, row[0]): row for name, part in _PARTS.items() for row in rows(f"data.{name}")}
    number = {key: k for k, key in enumerate(data)}
    hypernyms = [
        [number[row[k + 2], row[k + 1]] for k, field in enumerate(row) if field in ("@", "@i")]
        for row in data.values()
    ]
    senses = {
        (row[0], part): [number[part, offset] for offset in row[-int(row[2]) :]]
        for name, part in _PARTS.items()
        for row in rows(f"index.{name}")
    }
    counts = [0] * len(data)
    for key, sense, count in rows("cntlist.rev"):
        lemma, _, kind = key.partition("%")
        for synset in senses.get((lemma, _SENSE_TYPES[kind[0]]), [])[int(sense) - 1 : int(sense)]:
            counts[synset] += int(count)
    synsets: dict[str, list[int]] = {}
    for (lemma, _), each in senses.items():
        synsets.setdefault(lemma, []).extend(each)
    return WordNetTables(synsets=synsets, hypernyms=hypernyms, counts=counts)
