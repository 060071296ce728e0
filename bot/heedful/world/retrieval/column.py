"""A numpy array that grows at its end."""

from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Scalar = TypeVar("Scalar", bound=np.generic)
Rows = NDArray[np.intp]
Scores = NDArray[np.float32]

_SPARE_SHARE = 4


class Column(Generic[Scalar]):
    """One value, or one row of `width` values, for each memory."""

    def __init__(self, dtype: type[Scalar], *width: int) -> None:
        self._buffer: NDArray[Scalar] = np.zeros((0, *width), dtype)
        self.values = self._buffer

    @property
    def nbytes(self) -> int:
        return self._buffer.nbytes

    def put(self, rows: Rows, values: ArrayLike) -> None:
        """Write `values` at ascending `rows`, growing to reach them. Rows never written hold zero."""
        length = int(rows[-1]) + 1
        if length > len(self._buffer):
            self._buffer = np.zeros((length + length // _SPARE_SHARE, *self._buffer.shape[1:]), self._buffer.dtype)
            self._buffer[: len(self.values)] = self.values
        self.values = self._buffer[: max(length, len(self.values))]
        self.values[rows] = values
