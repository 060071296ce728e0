"""Reads a message sentence by sentence, each with the head that suits it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from heedful import Encoding, LinearHead, Percept, hash_ngrams, split_sentences

from .complexity import complexity
from .lexicon import HANGUL, Lexicon
from .mood import Reading, combine, interpret

WEIGHTS = Path(__file__).parent / "weights"
MAX_SENTENCES = 48
DECIMALS = 3


@dataclass(frozen=True, eq=False)
class Reader:
    lexicon: Lexicon
    embedded: LinearHead
    """English, with the default encoder's vector."""
    english: LinearHead
    korean: LinearHead

    @classmethod
    def load(cls, folder: Path = WEIGHTS) -> Self:
        heads = (LinearHead.load(folder / f"{name}.npz") for name in ("embedded", "english", "korean"))
        return cls(Lexicon.load(folder / "lexicon.npz"), *heads)

    def read(self, text: str, encoding: Encoding | None = None) -> Percept:
        whole = combine([self.read_sentence(*sentence) for sentence in _sentences(text, encoding)])
        return Percept(
            intents=whole.intents or ("information_query" if "?" in text else "task",),
            valence=round(whole.valence, DECIMALS),
            arousal=round(whole.arousal, DECIMALS),
            emotion=whole.emotion,
            complexity=round(complexity(text), DECIMALS),
        )

    def read_sentence(self, sentence: str, vector: NDArray[np.float32] | None) -> Reading:
        ngrams, cues = hash_ngrams(sentence), self.lexicon.features(sentence)
        if HANGUL.search(sentence):
            return interpret(self.korean.score(ngrams, cues))
        if vector is None:
            return interpret(self.english.score(ngrams, cues))
        return interpret(self.embedded.score(ngrams, np.concatenate((cues, vector))))


def _sentences(text: str, encoding: Encoding | None) -> Iterable[tuple[str, NDArray[np.float32] | None]]:
    if encoding and getattr(encoding, "from_default_model", True):
        return zip(encoding.sentences, encoding.vectors, strict=True)
    return [(sentence, None) for sentence in split_sentences(text)[-MAX_SENTENCES:] or [""]]
