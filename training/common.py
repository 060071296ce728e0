"""What the training scripts share: reading examples, embedding them once, and fitting a `LinearHead`."""

import argparse
import csv
import hashlib
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from heedful import Encoder, LinearHead, hash_ngrams

EXAMPLES = Path(__file__).parent / "examples"
EMBEDDING_CACHE = Path(tempfile.gettempdir()) / "heedful-training"
BUCKETS = 2**16


def data_folder(description: str | None) -> Path:
    """The folder of public data sets named on the command line."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds the public data sets")
    folder: Path = parser.parse_args().data
    if not folder.is_dir():
        parser.error(f"{folder} is not a folder")
    return folder


def read_rows(path: Path) -> list[dict[str, str]]:
    """The rows of a CSV file, or of a TSV file in which quotes are ordinary text."""
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".tsv":
            return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        return list(csv.DictReader(file))


def embed(texts: Sequence[str]) -> NDArray[np.float32]:
    """One vector a text from the default encoder. Each list is embedded once, so pass one source at a time."""
    cached = EMBEDDING_CACHE / f"{hashlib.sha256(repr(list(texts)).encode()).hexdigest()}.npy"
    if not cached.exists():
        EMBEDDING_CACHE.mkdir(exist_ok=True)
        np.save(cached, Encoder.load().embed(list(texts)))
    vectors: NDArray[np.float32] = np.load(cached)
    return vectors


def feature_matrix(
    texts: Sequence[str], dense: NDArray[np.float32] | None = None, buckets: int = BUCKETS
) -> sparse.csr_matrix:
    """One row a text, exactly as `LinearHead.score` sees it: the n-gram buckets, then the dense features."""
    rows = [hash_ngrams(text) % buckets for text in texts]
    sizes = np.array([len(row) for row in rows])
    values = np.repeat(sizes**-0.5, sizes).astype(np.float32)
    ngrams = sparse.csr_matrix((values, np.concatenate(rows), np.append(0, sizes.cumsum())), (len(rows), buckets))
    ngrams.sum_duplicates()
    return ngrams if dense is None else sparse.hstack([ngrams, sparse.csr_matrix(dense)], format="csr")


def head_from(models: dict[str, Any], buckets: int = BUCKETS) -> LinearHead:
    """Join fitted scikit-learn linear models, one for each label, into a head."""
    weights = np.column_stack([np.ravel(model.coef_) for model in models.values()]).astype(np.float32)
    bias: ArrayLike = [np.ravel(model.intercept_)[0] for model in models.values()]
    return LinearHead(tuple(models), weights[:buckets], weights[buckets:], np.array(bias, dtype=np.float32))
