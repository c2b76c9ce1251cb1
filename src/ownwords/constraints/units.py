"""The units of a budget. Each measures a finished text, and prices a sentence's bigrams."""

from functools import lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np
from tokenizers import Tokenizer

from ownwords.arrays import Ints
from ownwords.errors import ModelError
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

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self._tokenizer = tokenizer
        self._count = lru_cache(maxsize=50_000)(self.measure)

    def measure(self, text: str) -> int:
        encodable = text.encode(errors="replace").decode()
        return len(self._tokenizer.encode(encodable, add_special_tokens=False).ids)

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


WORDS, CHARACTERS = Words(), Characters()
CHARACTER_UNITS = {"code-points": CHARACTERS, "utf-16": CodeUnits(), "graphemes": Graphemes()}


@lru_cache(maxsize=4)
def model_tokens(name: str) -> ModelTokens:
    """From a tokenizer.json, a folder that holds one, or a model's name on the hub."""
    path = Path(name) / "tokenizer.json" if Path(name).is_dir() else Path(name)
    try:
        if not path.exists() and path.suffix != ".json":
            from huggingface_hub import hf_hub_download, try_to_load_from_cache

            cached = try_to_load_from_cache(name, "tokenizer.json")
            path = Path(
                cached if isinstance(cached, str) else hf_hub_download(name, "tokenizer.json")
            )
        return ModelTokens(Tokenizer.from_file(str(path)))
    except Exception as error:  # neither library raises a narrower class for every case
        raise ModelError(
            f"Cannot load the tokenizer {name} ({type(error).__name__}). Give the path of a "
            "tokenizer.json, or a hub model that has one, such as openai-community/gpt2."
        ) from error
