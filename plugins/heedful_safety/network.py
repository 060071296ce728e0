"""A small network that reads what an English sentence means, where the heads read how it is worded."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer and one score. It is saved as plain arrays, so loading one never runs code."""

    hidden_weights: NDArray[np.float32]
    hidden_bias: NDArray[np.float32]
    weights: NDArray[np.float32]
    bias: NDArray[np.float32]

    def score(self, features: NDArray[np.float32]) -> float:
        return float(np.maximum(features @ self.hidden_weights + self.hidden_bias, 0) @ self.weights + self.bias)

    def save(self, path: Path) -> None:
        arrays = {name: np.asarray(array, np.float16) for name, array in vars(self).items()}
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as arrays:
            return cls(**{name: array.astype(np.float32) for name, array in arrays.items()})
