"""Holds vectors at a byte a dimension, and compares a question with them roughly or exactly."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..encoder import Vectors
from .column import Column, Rows, Scores

_WORD_BITS = 64
_LARGEST_BYTE = 127


def pack_vector(vector: Vectors) -> bytes:
    """The direction of `vector`, at one byte a dimension."""
    packed: bytes = np.rint(vector * (_LARGEST_BYTE / np.abs(vector).max())).astype(np.int8).tobytes()
    return packed


def unpack_vector(packed: bytes) -> Vectors:
    vector = np.frombuffer(packed, np.int8).astype(np.float32)
    return vector / np.float32(np.linalg.norm(vector))


def _signs(vectors: NDArray[np.int8] | Vectors) -> NDArray[np.uint64]:
    """One bit for each dimension's sign, in whole machine words."""
    whole = vectors.shape[-1] // _WORD_BITS * _WORD_BITS
    return np.packbits(vectors[..., :whole] > 0, axis=-1).view(np.uint64)


class VectorTable:
    """The vectors of one place. A memory without one is similar to nothing."""

    def __init__(self, dimensions: int) -> None:
        self._blank = bytes(dimensions)
        self._bytes = Column(np.int8, dimensions)
        self._scales = Column(np.float32)
        self._sign_words = [Column(np.uint64) for _ in range(dimensions // _WORD_BITS)]

    @property
    def nbytes(self) -> int:
        return self._bytes.nbytes + self._scales.nbytes + sum(column.nbytes for column in self._sign_words)

    def put(self, rows: Rows, packed: Sequence[bytes | None]) -> None:
        joined = b"".join(vector or self._blank for vector in packed)
        vectors = np.frombuffer(joined, np.int8).reshape(len(rows), len(self._blank))
        lengths = np.linalg.norm(vectors.astype(np.float32), axis=1)
        self._bytes.put(rows, vectors)
        self._scales.put(rows, np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > 0))
        for column, words in zip(self._sign_words, _signs(vectors).T, strict=True):
            column.put(rows, words)

    def cosines(self, vector: Vectors, rows: Rows) -> Scores:
        # With `@`, a large product would wake BLAS's threads, which then spin for many times as long as it took.
        products: Scores = np.vecdot(self._bytes.values.take(rows, axis=0).astype(np.float32), vector)
        return products * self._scales.values[rows]

    def rough_cosines(self, vector: Vectors) -> Scores:
        """An estimate for every row from how many signs differ, which reads an eighth of the bytes."""
        differing = np.zeros(len(self._scales.values), np.uint16)
        for column, word in zip(self._sign_words, _signs(vector), strict=True):
            differing += np.bitwise_count(column.values ^ word)
        radians_a_bit = np.float32(np.pi / max(_WORD_BITS * len(self._sign_words), 1))
        cosines: Scores = np.cos(differing * radians_a_bit)
        return cosines
