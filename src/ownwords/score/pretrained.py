"""The pretrained encoders, each described once, and how their files are found."""

from dataclasses import dataclass
from pathlib import Path

from ownwords.cache import cache_folder, cached, digest
from ownwords.errors import ModelError

VOCABULARY = "tokenizer.json"


class UnavailableError(ModelError):
    """An encoder's files are not here, and cannot be downloaded."""


@dataclass(frozen=True)
class Pretrained:
    name: str  # on the hub
    revision: str
    weights: str
    sha256: str
    vocabulary_sha256: str
    subfolder: str  # where its files lie in a folder given as --encoder
    width: int
    layers: range  # those that heads read; 0 is the embeddings
    # Past `window` pieces it runs in windows that overlap, because heads saw no later positions.
    window: int = 160
    margin: int = 24
    most_pieces: int = 10  # of one token: the rest of a URL says nothing more
    # For writing a graph from the weights:
    family: str = ""  # how their names start
    heads: int = 12
    epsilon: float = 1e-5
    first_position: int = 0

    def fetch(self, file: str, folder: Path | None = None) -> Path:
        """The weights or the vocabulary, checked, from `folder` or else the hub."""
        wanted = self.sha256 if file == self.weights else self.vocabulary_sha256
        if own := self._own_folder(folder):
            path = own / file if (own / file).exists() else own / Path(file).name
            if not path.is_file():
                raise ModelError(f"The encoder folder {own} has no {path.name}. {self.how_to_copy}")
        elif digest(path := self._download(file)) == wanted:
            return path
        else:
            path = self._download(file, again=True)
        if digest(path) != wanted:
            raise ModelError(f"{path} is not the encoder that ownwords uses. {self.how_to_copy}")
        return path

    def vocabulary(self, folder: Path | None = None) -> Path:
        return cached(
            self.cache_name(VOCABULARY), lambda: self.fetch(VOCABULARY, folder).read_bytes()
        )

    def is_at_hand(self, folder: Path | None) -> bool:
        """In `folder`, or used before, so that no download is needed."""
        own = cache_folder() / self.cache_name(VOCABULARY)
        return bool(self._own_folder(folder)) or own.exists()

    def cache_name(self, file: str) -> str:
        return f"encoder-{self.sha256[:12]}-{len(self.layers)}/{file}"

    def _own_folder(self, folder: Path | None) -> Path | None:
        """A folder need not have the encoders that only some models use."""
        if folder is None or (self.subfolder and not (folder / self.subfolder).exists()):
            return None
        return folder / self.subfolder

    def _download(self, file: str, again: bool = False) -> Path:
        from huggingface_hub import hf_hub_download

        try:
            return Path(
                hf_hub_download(self.name, file, revision=self.revision, force_download=again)
            )
        except Exception as error:  # the hub raises its HTTP client's errors as well as its own
            raise UnavailableError(
                f"Cannot download the encoder ({type(error).__name__}). {self.how_to_copy}"
            ) from error

    @property
    def how_to_copy(self) -> str:
        where = "a folder DIR"
        if self.subfolder:
            where = f"DIR/{self.subfolder}, where DIR has the default encoder's files"
        return (
            f"Copy {self.weights} and {VOCABULARY} from https://huggingface.co/{self.name} into "
            f"{where}, and name it with --encoder DIR (encoder= in Python)."
        )


MINILM = Pretrained(
    name="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    weights="onnx/model_quantized.onnx",
    sha256="afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    vocabulary_sha256="da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    subfolder="",
    width=384,
    layers=range(5),  # the last two of its six serve sentence similarity, at a third of the time
)
ROBERTA = Pretrained(
    name="FacebookAI/roberta-base",
    revision="e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    weights="model.safetensors",
    sha256="5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
    vocabulary_sha256="847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
    subfolder="roberta-base",
    width=768,
    layers=range(5, 10),  # the last three of its twelve serve guessing masked words
    family="roberta",
    first_position=2,
)
RERANKER = Pretrained(
    name="cross-encoder/ms-marco-MiniLM-L6-v2",
    revision="233902d25c440f23af6f7d6e94d2946bac0bee0a",
    weights="model.safetensors",
    sha256="821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
    vocabulary_sha256="d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
    subfolder="ms-marco-MiniLM-L6-v2",
    width=384,
    layers=range(1, 7),
    window=200,
    family="bert",
    epsilon=1e-12,
)
