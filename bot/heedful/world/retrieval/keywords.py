"""Knows which memories hold each term."""

from array import array
from bisect import bisect_left, insort
from collections.abc import Sequence
from math import log

import numpy as np
from numpy.typing import NDArray

_BYTES_A_TERM = 190  # its string, its empty array and their slot in the dictionary
_UNSEEN_MEMORIES = 50  # among a handful of memories, every term would look common


class KeywordTable:
    """An inverted index. Chat messages are short, so it records only whether a term occurs, not how often."""

    def __init__(self) -> None:
        self._rows: dict[str, array[int]] = {}
        self._occurrences = 0

    @property
    def nbytes(self) -> int:
        return len(self._rows) * _BYTES_A_TERM + self._occurrences * array("i").itemsize

    def add(self, row: int, terms: Sequence[str]) -> int:
        """Index a row, and return how many of its terms the place had not heard before."""
        known = len(self._rows)
        for term in terms:
            if (rows := self._rows.get(term)) is None:
                self._rows[term] = array("i", [row])
            elif rows[-1] < row:
                rows.append(row)
            else:
                insort(rows, row)
        self._occurrences += len(terms)
        return len(self._rows) - known

    def remove(self, row: int) -> None:
        """Drop a row, and with it every term that no other holds."""
        for term, rows in list(self._rows.items()):
            if rows[0] <= row <= rows[-1] and rows[position := bisect_left(rows, row)] == row:
                del rows[position]
                self._occurrences -= 1
                if not rows:
                    del self._rows[term]

    def rows(self, term: str) -> NDArray[np.intc]:
        return np.array(self._rows.get(term, ()), np.intc)

    def rarity(self, term: str, total: int) -> float:
        """The inverse document frequency of BM25, among `total` memories."""
        return log((total + _UNSEEN_MEMORIES) / (len(self._rows.get(term, ())) + 0.5))

    def holds(self, term: str) -> bool:
        return term in self._rows
