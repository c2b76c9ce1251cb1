"""The dictionary form of a word."""

import sys
from functools import cache, lru_cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from typing import Any

_CLASSES = {"VB": "VERB", "NN": "NOUN", "JJ": "ADJ", "RB": "ADV"}
_CONTRACTED = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'d": "have"}


@lru_cache(maxsize=50_000)
def lemma(word: str, tag: str) -> str:
    """Of a word in lower case with its Penn tag: `left` is `leave` only as a verb."""
    if tag.startswith("VB") and word in _CONTRACTED:
        return _CONTRACTED[word]
    if tag[:2] not in _CLASSES or tag.startswith("NNP") or not word.isalpha():
        return word
    return str(next(iter(_lemmatizer().getLemma(word, _CLASSES[tag[:2]])), "") or word)


def is_in_dictionary(word: str) -> bool:
    return bool(_lemmatizer().getAllLemmas(word))


@cache
def _lemmatizer() -> Any:
    """lemminflect's, without its `__init__`, which imports spaCy and claims `Token._.lemma`."""
    installed = find_spec("lemminflect")
    if installed is None:
        raise ModuleNotFoundError("No module named 'lemminflect'", name="lemminflect")
    alias = ModuleSpec("_ownwords_lemminflect", None)
    alias.submodule_search_locations = installed.submodule_search_locations
    sys.modules.setdefault(alias.name, module_from_spec(alias))
    return import_module(f"{alias.name}.core.Lemmatizer").Lemmatizer()
