"""Reads a message sentence by sentence, each with the head that suits it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from heedful import Encoding, LinearHead, Percept, hash_ngrams, split_sentences

from .complexity import FENCE, complexity
from .lexicon import HANGUL, Lexicon
from .mood import NOTHING, Reading, combine, interpret
from .others import as_the_speakers

WEIGHTS = Path(__file__).parent / "weights"
MAX_SENTENCES = 48
DECIMALS = 3
LETTERS_PER_SYLLABLE = 3

_LATIN = re.compile("[A-Za-z]")

Sentence = tuple[str, NDArray[np.float32] | None]
"""Its text, and its vector if the default encoder made one."""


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
        """A message that shows no intent is a question if it looks like one, else something to take note of."""
        readings = [as_the_speakers(said, self._read_sentence(said, vector)) for said, vector in _prose(text, encoding)]
        whole = combine(readings) if readings else NOTHING
        return Percept(
            intents=whole.intents or ("information_query" if "?" in text else "task",),
            valence=round(whole.valence, DECIMALS),
            arousal=round(whole.arousal, DECIMALS),
            emotion=whole.emotion,
            complexity=round(complexity(text), DECIMALS),
        )

    def _read_sentence(self, sentence: str, vector: NDArray[np.float32] | None) -> Reading:
        ngrams, cues = hash_ngrams(sentence), self.lexicon.features(sentence)
        if _is_korean(sentence):
            return interpret(self.korean.score(ngrams, cues))
        if vector is None:
            return interpret(self.english.score(ngrams, cues))
        return interpret(self.embedded.score(ngrams, np.concatenate((cues, vector))))


def _prose(text: str, encoding: Encoding | None) -> list[Sentence]:
    """Code blocks are left out: "FATAL: panic" in a pasted log is nobody's mood."""
    sentences: list[Sentence]
    if encoding and encoding.from_default_model:
        sentences = list(zip(encoding.sentences, encoding.vectors, strict=True))
    else:
        sentences = [(sentence, None) for sentence in split_sentences(text)[-MAX_SENTENCES:]]
    code = "\n".join(text.split(FENCE)[1::2])
    return [(sentence, vector) for sentence, vector in sentences if sentence.strip("`") not in code]


def _is_korean(sentence: str) -> bool:
    """By the larger share, since each language borrows names and terms from the other."""
    syllables = len(HANGUL.findall(sentence))
    return syllables > 0 and syllables * LETTERS_PER_SYLLABLE >= len(_LATIN.findall(sentence))
