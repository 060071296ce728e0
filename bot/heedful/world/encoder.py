"""Turns text into vectors with a small local sentence encoder."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from ..language.packs import SOURCE_LANGUAGE
from ..language.sentences import split_sentences
from ..language.words import word_list

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import CompiledTokenizer

Vectors = NDArray[np.float32]

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
DEFAULT_FINGERPRINT = "df4d1c08"
TOKENIZER_FILE = "tokenizer.json"
# In order of preference: int8 is a quarter of the size, but not every model is published with it.
WEIGHT_FILES = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
MAX_TOKENS = 128
MAX_SENTENCES = 48
_TRANSLATION_COSINE = 0.5
_MOSTLY = 0.75
_LAST_LATIN_LETTER = "\u024f"


class EncoderUnavailableError(RuntimeError):
    """The encoder's files could not be found, downloaded or read."""


@dataclass(frozen=True, eq=False)
class Encoding:
    """One message as unit vectors: `vectors` has a row for each of `sentences`, and `vector` stands for them all."""

    sentences: tuple[str, ...]
    vectors: Vectors
    vector: Vectors
    from_default_model: bool = True
    """Whether weights trained on the default model's vectors apply to these."""


class Encoder:
    """A mean-pooled ONNX sentence encoder. Every method blocks, and is safe to call from several threads."""

    def __init__(self, name: str, tokenizer: Path, weights: Path) -> None:
        self.name = name
        self.fingerprint = f"{zlib.crc32(weights.read_bytes()):08x}"
        """Stored beside each vector. It changes with the weights, and not with where they are kept."""
        self._tokenizer = _read_tokenizer(tokenizer)
        self._session = _read_weights(weights)
        self._inputs = [declared.name for declared in self._session.get_inputs()]
        english = self._embed_one(" ".join(word_list("search.sample", SOURCE_LANGUAGE)))
        others = (self._embed_one(sample) for sample in word_list("search.sample") if not _is_mostly_latin(sample))
        self.dimensions = len(english)
        self._multilingual = any(english @ other > _TRANSLATION_COSINE for other in others)

    @classmethod
    def load(cls, model: str = DEFAULT_MODEL) -> Self:
        """Load from a folder, or by its name on the Hugging Face hub, which is asked only if no copy is cached."""
        try:
            return cls(model, *_locate(model))
        except Exception as error:  # the three libraries share no narrower base class
            cause = str(error).partition("\n")[0]
            raise EncoderUnavailableError(
                f"Could not load the encoder {model!r} ({cause}). To supply it yourself, copy {TOKENIZER_FILE} and "
                f"{WEIGHT_FILES[0]} from a model such as {DEFAULT_MODEL} on the Hugging Face hub into a folder, "
                "and set `encoder` under [memory] in config.toml to that folder."
            ) from error

    def understands(self, text: str) -> bool:
        """Whether the vector of `text` means anything. To an English model, all Korean looks much the same."""
        return text.isascii() or self._multilingual or _is_mostly_latin(text)

    def embed(self, texts: Iterable[str]) -> Vectors:
        """One unit row for each text, which is read up to its first `MAX_TOKENS` tokens."""
        # One run a text: int8 scales are chosen for each run, so in a batch the texts would alter each other's vectors.
        return np.array([self._embed_one(text) for text in texts], np.float32).reshape(-1, self.dimensions)

    def encode(self, text: str) -> Encoding:
        """Encode each sentence on its own: always at least one, and of a very long message only the two ends."""
        sentences = split_sentences(text) or [""]
        if len(sentences) > MAX_SENTENCES:
            sentences = sentences[: MAX_SENTENCES // 2] + sentences[-MAX_SENTENCES // 2 :]
        vectors = self.embed(sentences)
        lengths = np.array([len(sentence) + 1 for sentence in sentences], np.float32)
        return Encoding(tuple(sentences), vectors, _unit(lengths @ vectors), self.fingerprint == DEFAULT_FINGERPRINT)

    def _embed_one(self, text: str) -> Vectors:
        # JSON can carry half a surrogate pair, which the tokenizer refuses.
        ids = np.array([self._tokenizer.encode(text.encode(errors="replace").decode()).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens = self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0]
        return _unit(tokens.sum(axis=0))


def _unit(vector: Vectors) -> Vectors:
    return vector / np.float32(np.linalg.norm(vector))


def needs_download(model: str) -> bool:
    try:
        return _is_on_the_hub(model) and not _cached(model)
    except ValueError:  # It is no valid name, as loading it will say.
        return False


def _is_on_the_hub(model: str) -> bool:
    folder = Path(model).expanduser()
    return not (folder.is_dir() or folder.is_absolute())


def _locate(model: str) -> tuple[Path, Path]:
    if _is_on_the_hub(model):
        return _cached(model) or _download(model)
    folder = Path(model).expanduser()
    for name in WEIGHT_FILES:
        if (folder / name).is_file():
            return folder / TOKENIZER_FILE, folder / name
    raise FileNotFoundError("no ONNX model is there")


def _cached(model: str) -> tuple[Path, Path] | None:
    from huggingface_hub import try_to_load_from_cache

    tokenizer, *candidates = (try_to_load_from_cache(model, name) for name in (TOKENIZER_FILE, *WEIGHT_FILES))
    weights = [path for path in candidates if isinstance(path, str)]
    return (Path(tokenizer), Path(weights[0])) if isinstance(tokenizer, str) and weights else None


def _download(model: str) -> tuple[Path, Path]:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    tokenizer = Path(hf_hub_download(model, TOKENIZER_FILE))
    failures = []
    for name in WEIGHT_FILES:
        try:
            return tokenizer, Path(hf_hub_download(model, name))
        except EntryNotFoundError as error:
            failures.append(error)
    raise failures[0]


def _read_tokenizer(path: Path) -> "CompiledTokenizer":
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.padding = None
    tokenizer.truncation = Truncation(MAX_TOKENS)
    return tokenizer.compile()


def _read_weights(path: Path) -> "InferenceSession":
    from onnxruntime import InferenceSession, SessionOptions

    options = SessionOptions()
    # A chat sentence is too short to repay a thread pool, whose idle threads spin.
    options.intra_op_num_threads = 1
    return InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def _is_mostly_latin(text: str) -> bool:
    latin = [letter <= _LAST_LATIN_LETTER for letter in text if letter.isalpha()]
    return sum(latin) >= _MOSTLY * len(latin)
