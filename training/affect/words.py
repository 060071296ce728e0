"""Builds the lexicon: VADER's words and our own, spread to the encoder's vocabulary by meaning."""

import json
from importlib.resources import files
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge

from heedful import tokenize
from heedful.world.encoder import DEFAULT_MODEL, TOKENIZER_FILE
from heedful_affect.lexicon import Lexicon, Rating
from training.common import EXAMPLES, embed, read_rows

VADER_RANGE = 4
INFLECTIONS = ("s", "es", "d", "ed", "ing", "ly", "ment", "ness")
COMMON_RANK = 9000
"""A word this common that neither list rates is neutral."""
NEUTRAL_STEP = 3
"""One neutral word in so many is enough to teach from."""
DIRECTION_RIDGE = 10.0
NOTABLE = Rating(valence=0.15, arousal=0.45)


def rate_words() -> tuple[Lexicon, NDArray[np.float64]]:
    """The lexicon, and the two directions in the embedding along which its valence and arousal grow."""
    own, vader, vocabulary = _own_ratings(), _vader_valences(), _vocabulary()
    words = sorted(vocabulary.keys() | vader.keys() | set(filter(str.isascii, own)))
    own = _inflected(own, set(words)) | own
    rated = vader | {word: rating.valence for word, rating in own.items()}
    vectors = embed(words)

    valence = np.array([rated.get(word, 0.0) for word in words])
    known = np.array([word in rated for word in words])
    # The encoder sees a word outside its vocabulary only in pieces, which say little.
    whole = np.array([word in vocabulary for word in words])
    common = np.array([vocabulary.get(word, COMMON_RANK) < COMMON_RANK for word in words])
    taught = (whole & known) | (common & (np.arange(len(words)) % NEUTRAL_STEP == 0))
    spread = KernelRidge(alpha=0.5, kernel="rbf", gamma=1.5).fit(vectors[taught], valence[taught])
    valence[~known & ~common] = spread.predict(vectors[~known & ~common])

    features = np.column_stack([vectors, valence, abs(valence)])
    ours = [word in own for word in words]
    arousal = Ridge().fit(features[ours], [own[word].arousal for word in words if word in own]).predict(features)

    notable = (abs(valence) > NOTABLE.valence) | (arousal > NOTABLE.arousal)
    ratings = {words[index]: Rating(valence[index], arousal[index]) for index in np.flatnonzero(notable)}
    directions = Ridge(DIRECTION_RIDGE).fit(vectors[whole & known], np.column_stack([valence, arousal])[whole & known])
    return Lexicon(ratings | own), directions.coef_.T


def _own_ratings() -> dict[str, Rating]:
    return {
        word: Rating(float(row["valence"]), float(row["arousal"]))
        for row in read_rows(EXAMPLES / "affect" / "words.tsv")
        for word in tokenize(row["words"])
    }


def _inflected(ratings: dict[str, Rating], real_words: set[str]) -> dict[str, Rating]:
    return {
        form: rating
        for word, rating in ratings.items()
        for form in (*(word + ending for ending in INFLECTIONS), word.removesuffix("e") + "ing")
        if len(word) > 3 and form in real_words
    }


def _vader_valences() -> dict[str, float]:
    lines = (files("vaderSentiment") / "vader_lexicon.txt").read_text("utf-8").splitlines()
    entries = (line.split("\t") for line in lines)
    return {word: float(mean) / VADER_RANGE for word, mean, *_ in entries if word.isalpha() and word.islower()}


def _vocabulary() -> dict[str, int]:
    """The encoder's whole words, each with its rank by frequency."""
    tokenizer = json.loads(Path(hf_hub_download(DEFAULT_MODEL, TOKENIZER_FILE)).read_text("utf-8"))
    ranks = tokenizer["model"]["vocab"].items()
    return {word: rank for word, rank in ranks if word.isascii() and word.isalpha() and len(word) > 2}
