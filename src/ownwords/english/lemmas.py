"""The dictionary form of a word, and the other forms of that."""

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
    return str(next(iter(_tool("Lemmatizer").getLemma(word, _CLASSES[tag[:2]])), "") or word)


def inflections(word: str, tag: str) -> set[str]:
    """Every form of a lemma, as a word of that tag's class."""
    if tag[:2] not in _CLASSES or not word.isalpha():
        return {word}
    tool, kind = _tool("Inflections"), _CLASSES[tag[:2]]
    table = tool.getAllInflections(word, kind) or tool.getAllInflectionsOOV(word, kind)
    contracted = (form for form, full in _CONTRACTED.items() if (full, kind) == (word, "VERB"))
    return {word, *contracted, *(form for forms in table.values() for form in forms)}


def is_in_dictionary(word: str) -> bool:
    return bool(_tool("Lemmatizer").getAllLemmas(word))


@cache
def _tool(name: str) -> Any:
    """lemminflect's, without its `__init__`, which imports spaCy and claims `Token._.lemma`."""
    installed = find_spec("lemminflect")
    if installed is None:
        raise ModuleNotFoundError("No module named 'lemminflect'", name="lemminflect")
    alias = ModuleSpec("_ownwords_lemminflect", None)
    alias.submodule_search_locations = installed.submodule_search_locations
    sys.modules.setdefault(alias.name, module_from_spec(alias))
    return getattr(import_module(f"{alias.name}.core.{name}"), name)()
