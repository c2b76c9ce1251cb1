"""The optional extras, and what is said when one is missing."""

from importlib.util import find_spec

from ownwords.errors import OwnwordsError

_MODULES = {
    "train": ("torch",),
    "serve": ("fastapi", "uvicorn"),
    "spacy": ("spacy",),
    "dask": ("dask", "distributed"),
    "tiktoken": ("tiktoken",),
    "langchain": ("langchain_core",),
    "llama-index": ("llama_index",),
}


class MissingExtraError(OwnwordsError, ImportError):
    """An optional dependency is not installed."""


def require(extra: str, purpose: str) -> None:
    if not all(map(find_spec, _MODULES[extra])):
        raise MissingExtraError(f'{purpose} needs an extra: pip install ".[{extra}]" in a clone.')
