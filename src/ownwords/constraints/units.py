"""The units of a budget. Each measures a finished text, and prices a sentence's bigrams."""

import re
from collections.abc import Callable, Sized
from functools import lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np
from tokenizers import Tokenizer

from ownwords.arrays import Ints
from ownwords.errors import ModelError
from ownwords.extras import require
from ownwords.text.language import DEFAULT_LANGUAGE
from ownwords.text.render import ELLIPSIS, Renderer


class Unit(Protocol):
    name: str
    per_word: float  # about how many a word of prose takes
    join: int  # what the gap between two sentences costs
    exact: bool  # do the prices always add up to the measure?

    def measure(self, text: str) -> int: ...

    def prices(self, renderer: Renderer) -> Ints: ...


class Words:
    name, per_word, join, exact = "words", 1.0, 0, True

    def measure(self, text: str) -> int:
        return len(text.split())

    def prices(self, renderer: Renderer) -> Ints:
        return renderer.word_costs


class Characters:
    name, per_word, join, exact = "characters", 6.0, 1, True

    def measure(self, text: str) -> int:
        return len(text)

    def prices(self, renderer: Renderer) -> Ints:
        return renderer.character_costs


class CodeUnits(Characters):
    """As JavaScript, Java and SQL Server count: an emoji is two or more."""

    name = "UTF-16 code units"

    def measure(self, text: str) -> int:
        return len(text.encode("utf-16-le", "surrogatepass")) // 2

    def prices(self, renderer: Renderer) -> Ints:
        return _recounted(renderer, self)


class Graphemes(Characters):
    """As a reader counts: Unicode's extended grapheme clusters."""

    name = "graphemes"

    def measure(self, text: str) -> int:
        if text.isascii():
            return len(text) - text.count("\r\n")
        import regex  # here, so that the other units start without it

        return len(regex.findall(r"\X", text))

    def prices(self, renderer: Renderer) -> Ints:
        prices, words = _recounted(renderer, self), renderer.sentence.words
        # A token that starts with an accent, say, makes one cluster with what stands before it.
        tokens = range(len(words))
        clinging = [t for t in tokens if self._merged("(", words[t], ")") and words[t]]
        joins = {join for t in clinging for other in tokens for join in ((other, t), (t, other))}
        joins |= {(t - 1, t) for t in tokens[2:-1] if not words[t].isascii()}
        for before, token in joins:
            mark = ELLIPSIS if renderer.ellipsis and renderer.marked[before, token] else ""
            gap = renderer.separator(before, token) if words[token] else ""
            prices[before, token] -= self._merged(words[before], mark, gap, words[token])
        return prices

    def _merged(self, *parts: str) -> int:
        return sum(map(self.measure, parts)) - self.measure("".join(parts))


def _recounted(renderer: Renderer, unit: Unit) -> Ints:
    """The prices in code points, put right for each word and gap. No repair changes the excess."""

    def excess(text: str) -> int:
        return unit.measure(text) - len(text)

    words = renderer.sentence.words
    prices = renderer.character_costs + np.array([excess(word) for word in words], np.int64)
    for token in range(2, len(words) - 1):
        prices[token - 1, token] += excess(renderer.separator(token - 1, token))
    return prices


class ModelTokens:
    """A tokenizer may merge across our tokens, so its prices are estimates."""

    name, per_word, join, exact = "tokens", 1.3, 0, False

    def __init__(self, encode: Callable[[str], Sized]) -> None:
        self._encode = encode
        self._count = lru_cache(maxsize=50_000)(self.measure)

    def measure(self, text: str) -> int:
        return len(self._encode(text.encode(errors="replace").decode()))

    def prices(self, renderer: Renderer) -> Ints:
        count, words = self._count, renderer.sentence.words
        after_space = np.array([count(f"a {word}") - count("a") for word in words])
        touching = np.array([count(word) for word in words])
        prices = np.where(renderer.spaced, after_space, touching)
        prices[0] = [count(renderer.as_first(token)) for token in range(len(words))]
        for token in range(2, len(words) - 1):
            if (gap := renderer.separator(token - 1, token)) != " ":
                before = words[token - 1]
                prices[token - 1, token] = count(before + gap + words[token]) - count(before)
        prices[:, -1] = 0
        if renderer.ellipsis:
            prices += renderer.marked * count(ELLIPSIS)
        return np.asarray(prices.clip(0), dtype=np.int64)


class Sentences:
    """A table's row or a block of code counts as one, and a heading as none."""

    name, per_word, join, exact = "sentences", 0.04, 0, False
    WHOLE_KINDS = ("row", "code")

    def measure(self, text: str) -> int:
        from ownwords.formats.markup import read_document

        return sum(
            len(list(block.sentences(DEFAULT_LANGUAGE)))
            if block.is_prose
            else block.kind in self.WHOLE_KINDS
            for block in read_document(text, DEFAULT_LANGUAGE).blocks
        )

    def prices(self, renderer: Renderer) -> Ints:
        prices = np.zeros((len(renderer.sentence) + 2,) * 2, np.int64)
        prices[0] = 1
        return prices


WORDS, CHARACTERS, SENTENCES = Words(), Characters(), Sentences()
_ENCODINGS = ("cl100k_base", "o200k_base", "o200k_harmony", "p50k_base", "p50k_edit", "r50k_base")
_LIKE_AN_ENCODING = re.compile(r"[a-z]+\d+k(_\w+)?|\w+_base", re.IGNORECASE)
_KNOWN = f"tiktoken's encodings are {', '.join(_ENCODINGS)}."
CHARACTER_UNITS = {"code-points": CHARACTERS, "utf-16": CodeUnits(), "graphemes": Graphemes()}


@lru_cache(maxsize=4)
def model_tokens(name: str) -> ModelTokens:
    """From a tokenizer.json, a folder that holds one, a model on the hub, or one of tiktoken's."""
    if _LIKE_AN_ENCODING.fullmatch(name) and not Path(name).exists():
        return ModelTokens(_encoder(name))
    path = Path(name) / "tokenizer.json" if Path(name).is_dir() else Path(name)
    try:
        if not path.exists() and path.suffix != ".json":
            from huggingface_hub import hf_hub_download, try_to_load_from_cache

            cached = try_to_load_from_cache(name, "tokenizer.json")
            path = Path(
                cached if isinstance(cached, str) else hf_hub_download(name, "tokenizer.json")
            )
        tokenizer = Tokenizer.from_file(str(path))
    except Exception as error:  # neither library raises a narrower class for every case
        raise ModelError(
            f"Cannot load the tokenizer {name} ({type(error).__name__}). Give the path of a "
            f"tokenizer.json, or a hub model that has one, such as openai-community/gpt2. {_KNOWN}"
        ) from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return ModelTokens(lambda text: tokenizer.encode(text, add_special_tokens=False).ids)


def _encoder(name: str) -> Callable[[str], Sized]:
    if name.lower() not in _ENCODINGS:
        raise ModelError(f"There is no encoding {name}. {_KNOWN}")
    require("tiktoken", f"The encoding {name}")
    import tiktoken

    try:
        return tiktoken.get_encoding(name.lower()).encode_ordinary  # <|endoftext|> is only text
    except (OSError, ValueError) as error:
        raise ModelError(
            f"Cannot download the encoding {name} ({type(error).__name__}). Without a network, "
            "set TIKTOKEN_CACHE_DIR to a folder that tiktoken has filled."
        ) from error
