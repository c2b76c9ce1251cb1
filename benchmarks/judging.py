"""Blind sheets for a judge, and the verdicts that come back, kept by a hash of each pair.

A sheet, NAME.sheet, has each original and then its numbered outputs, shuffled. The judge writes
NAME.verdicts beside it, with a number and a label on each line.
"""

import hashlib
import random
import re
import sys
from collections import defaultdict
from pathlib import Path

from ownwords.formats.verdicts import LABELS

STORE = Path(__file__).parent.parent / "labels" / "judged.tsv"
_OUTPUTS_A_SHEET = 400
_ORIGINAL = "Original: "


def one_line(text):
    return " ".join(text.split())


def key(original, output):
    return hashlib.sha256(f"{one_line(original)}\n{one_line(output)}".encode()).hexdigest()[:16]


def write_sheets(folder, pairs, size=_OUTPUTS_A_SHEET):
    """Returns the new sheets' paths. Those that still wait for verdicts are not written again."""
    folder.mkdir(parents=True, exist_ok=True)
    waiting = {pair for path in folder.glob("*.sheet") for pair in _numbered(path).values()}
    outputs = defaultdict(list)
    for original, output in sorted({(one_line(a), one_line(b)) for a, b in pairs} - waiting):
        outputs[original].append(output)
    chance, sheets, number = random.Random(0), [], size
    for original in chance.sample(list(outputs), len(outputs)):
        if number >= size:
            sheets.append([])
            number = 0
        sheets[-1].append(f"\n{_ORIGINAL}{original}")
        for output in chance.sample(outputs[original], len(outputs[original])):
            number += 1
            sheets[-1].append(f"{number}. {output}")
    first = len(list(folder.glob("*.sheet")))
    paths = [folder / f"{first + k:03}.sheet" for k in range(len(sheets))]
    for path, lines in zip(paths, sheets, strict=True):
        path.write_text("\n".join(lines).lstrip() + "\n", encoding="utf-8")
    return paths


def read_verdicts(folder):
    """(original, output, label) for each verdict beside a sheet."""
    for path in sorted(folder.glob("*.verdicts")):
        pairs = _numbered(path.with_suffix(".sheet"))
        for number, label in re.findall(r"(\d+)\W+([a-z]+)", path.read_text().lower()):
            if label not in LABELS or int(number) not in pairs:
                sys.exit(f"{path}: {number} {label} is no verdict on its sheet.")
            yield *pairs[int(number)], label


def verdicts_on(pairs, folder, store=STORE):
    """The label of each pair. If any has none yet, this writes sheets to `folder` and exits."""
    lines = store.read_text().splitlines() if store.exists() else []
    stored = dict(line.split("\t") for line in lines)
    known = {key(a, b): label for a, b, label in (read_verdicts(folder) if folder else ())} | stored
    if len(known) > len(stored):
        store.write_text("".join(f"{digest}\t{known[digest]}\n" for digest in sorted(known)))
    if new := {(a, b) for a, b in pairs if a != b and key(a, b) not in known}:
        if not folder:
            sys.exit(f"{len(new)} outputs have no verdict yet. Name a folder with --sheets.")
        write_sheets(folder, new)
        sys.exit(f"{len(new)} outputs wait in {folder}. Have them judged, and run this again.")
    return {(a, b): "good" if a == b else known[key(a, b)] for a, b in pairs}


def _numbered(path):
    pairs, original = {}, ""
    for line in path.read_text(encoding="utf-8").split("\n"):
        if line.startswith(_ORIGINAL):
            original = line.removeprefix(_ORIGINAL)
        elif line:
            number, output = line.split(". ", 1)
            pairs[int(number)] = original, output
    return pairs
