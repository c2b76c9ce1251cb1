"""Finding the encoder, and cutting its graph once so that it returns its inner layers."""

import hashlib
import tempfile
from pathlib import Path

from ownwords.cache import cache_folder
from ownwords.errors import ModelError

NAME = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
GRAPH = "onnx/model_quantized.onnx"
GRAPH_SHA256 = "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
VOCABULARY = "tokenizer.json"
# The last two of the six layers serve sentence similarity, and cost a third of the time.
LAYERS = [
    "/embeddings/LayerNorm/Add_1_output_0",
    *(f"/encoder/layer.{layer}/output/LayerNorm/Add_1_output_0" for layer in range(4)),
]
_HOW_TO_COPY = (
    f"Copy {GRAPH} and {VOCABULARY} from https://huggingface.co/{NAME} into a folder, "
    "and name it with --encoder DIR (encoder= in Python)."
)


def encoder_files(folder: Path | None, whole: bool = False) -> tuple[Path, Path]:
    """The graph, cut or whole, and the vocabulary, from `folder`, the cache or the hub."""
    cache = cache_folder() / f"encoder-{GRAPH_SHA256[:12]}-{len(LAYERS)}"
    cut, uncut, vocabulary = cache / "layers.onnx", cache / "whole.onnx", cache / VOCABULARY
    graph = uncut if whole else cut
    if folder is None and graph.exists():
        return graph, vocabulary
    graph_source, vocabulary_source = download() if folder is None else _in_folder(folder)
    content = graph_source.read_bytes()
    if hashlib.sha256(content).hexdigest() != GRAPH_SHA256:
        raise ModelError(f"{graph_source} is not the encoder that ownwords uses. {_HOW_TO_COPY}")
    if not graph.exists():
        try:
            _store(vocabulary, vocabulary_source.read_bytes())
            _store(uncut, content)
            _store(cut, _cut_graph(graph_source))
        except OSError as error:
            raise ModelError(
                f"Cannot write to the cache {cache}: {error.strerror}. "
                "Set OWNWORDS_CACHE to a folder that you can write to."
            ) from error
    return graph, vocabulary


def download() -> tuple[Path, Path]:
    """The hub's own copies of the graph and the vocabulary."""
    from huggingface_hub import hf_hub_download

    try:
        graph, vocabulary = (
            Path(hf_hub_download(NAME, name, revision=REVISION)) for name in (GRAPH, VOCABULARY)
        )
    except Exception as error:  # the hub raises its HTTP client's errors as well as its own
        raise ModelError(
            f"Cannot download the encoder ({type(error).__name__}). {_HOW_TO_COPY}"
        ) from error
    return graph, vocabulary


def _in_folder(folder: Path) -> tuple[Path, Path]:
    graph = folder / GRAPH if (folder / GRAPH).exists() else folder / Path(GRAPH).name
    for path in (graph, folder / VOCABULARY):
        if not path.is_file():
            raise ModelError(f"The encoder folder {folder} has no {path.name}. {_HOW_TO_COPY}")
    from tokenizers import Tokenizer

    try:
        Tokenizer.from_file(str(folder / VOCABULARY))
    except Exception as error:  # tokenizers raises no narrower class
        raise ModelError(f"{folder / VOCABULARY} is damaged. {_HOW_TO_COPY}") from error
    return graph, folder / VOCABULARY


def _cut_graph(path: Path) -> bytes:
    import onnx.utils

    model = onnx.load(path)
    inputs = [value.name for value in model.graph.input]
    return bytes(onnx.utils.Extractor(model).extract_model(inputs, LAYERS).SerializeToString())


def _store(path: Path, content: bytes) -> None:
    """Write whole or not at all, since other processes may be starting too."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(content)
    Path(file.name).chmod(0o644)
    Path(file.name).replace(path)
