"""Running an encoder over word pieces, and averaging its vectors into tokens."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from ownwords.arrays import Floats
from ownwords.score.pretrained import Pretrained

# One form for what people and corpora spell differently.
MARK_FORMS = {
    **dict.fromkeys(["“", "”", "``", "''", "«", "»", "„"], '"'),
    **dict.fromkeys(["‘", "`"], "'"),
    **dict.fromkeys(["--", "---", "–", "—", "―"], "-"),
    "…": "...",
}


def splitter(
    pretrained: Pretrained, folder: Path | None, unknown: int
) -> Callable[[str], list[int]]:
    """A function from a token's form to its pieces, of which it has at least one."""
    tokenizer = Tokenizer.from_file(str(pretrained.vocabulary(folder)))
    tokenizer.no_padding()
    tokenizer.no_truncation()

    @lru_cache(maxsize=30_000)
    def split(form: str) -> list[int]:
        encodable = form.encode(errors="replace").decode()  # a lone surrogate is legal in JSON
        ids: list[int] = tokenizer.encode(encodable, add_special_tokens=False).ids
        return ids[: pretrained.most_pieces] or [unknown]

    return split


def token_vectors(
    tokens: list[list[int]], run: Callable[[list[int]], Floats], pretrained: Pretrained
) -> Floats:
    """[layer, token, width], with START and END, which `run` adds to the pieces that it gets."""
    sizes = [1, *map(len, tokens), 1]
    states = _in_windows([piece for token in tokens for piece in token], run, pretrained)
    if len(sizes) == states.shape[1]:
        return states
    firsts = np.cumsum([0, *sizes[:-1]])
    pooled = states.take(firsts, axis=1)
    for token, size in enumerate(sizes):
        if size > 1:
            first = firsts[token]
            pooled[:, token] = np.add.reduce(states[:, first : first + size], axis=1) / size
    return pooled


def _in_windows(
    pieces: list[int], run: Callable[[list[int]], Floats], pretrained: Pretrained
) -> Floats:
    if len(pieces) <= pretrained.window:
        return run(pieces)
    parts, margin = [], pretrained.margin
    step = pretrained.window - 2 * margin
    for start in range(0, len(pieces), step):
        left = max(start - margin, 0)
        states = run(pieces[left : start + step + margin])
        first = start - left + 1 if start else 0
        last = start + step - left + 1 if start + step < len(pieces) else None
        parts.append(states[:, first:last])
    return np.concatenate(parts, axis=1)
