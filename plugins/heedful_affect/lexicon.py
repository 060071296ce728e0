"""What single words and punctuation say about feeling: the cues that a sentence embedding mostly loses."""

import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from heedful import cached_for_packs, tokenize, word_list, word_pattern

NEGATION_REACH = 3
"""How many words after "not" it still applies to."""
CONCEDED = 0.5
"""What is left of a word's valence once "but" follows it."""
RESTING_AROUSAL = 0.2

_CLAUSE_ENDS = frozenset(",.;:!?")
_BEYOND_LATIN = re.compile(r"[^\W\d\x00-\u0fff\u2000-\u2fff]")
_SHOUTED = re.compile(r"\b[A-Z]{4,}\b")


class Rating(NamedTuple):
    valence: float
    arousal: float


class Lexicon:
    """Ratings of Latin words and emoji, matched whole, and of stems in scripts such as Hangul, matched inside words."""

    def __init__(self, ratings: Mapping[str, Rating]) -> None:
        self._ratings = ratings
        stems = sorted(filter(_BEYOND_LATIN.match, ratings), key=len, reverse=True)
        self._stems = f"(?P<before>{{}})?(?P<stem>{'|'.join(stems)})"

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as arrays:
            return cls(dict(zip(arrays["words"].tolist(), map(Rating._make, arrays["ratings"].tolist()), strict=True)))

    def save(self, path: Path) -> None:
        ratings = np.array(list(self._ratings.values()), dtype=np.float16)
        np.savez_compressed(path, words=np.array(list(self._ratings)), ratings=ratings)

    def features(self, sentence: str) -> NDArray[np.float32]:
        """A fixed number of cues, each roughly between 0 and 1."""
        words = tokenize(sentence)
        pleasant, unpleasant, agitated, denied = [0.0], [0.0], [0.0], [0.0]
        for (valence, arousal), negated in self.rated(words):
            if negated:
                denied.append(valence)
            else:
                (pleasant if valence > 0 else unpleasant).append(abs(valence))
                agitated.append(arousal - RESTING_AROUSAL)
        good, bad, stirred = max(pleasant), max(unpleasant), max(agitated)
        balance = sum(pleasant) - sum(unpleasant)
        lean, length = math.tanh(balance), math.sqrt(len(words) + 1)
        present = set(words)
        personal, intense, soft = (
            not present.isdisjoint(_words(name)) for name in ("speaker", "intensifiers", "softeners")
        )
        exclaimed, asked = "!" in present, "?" in present
        return np.array(
            [
                *(good, bad, stirred, lean, balance / length, sum(agitated) / length, max(denied), min(denied)),
                *(cue * size for cue in (personal, intense, soft, exclaimed, asked) for size in (1, lean, stirred)),
                not present.isdisjoint(_words("negations")),
                not present.isdisjoint(_words("listener")),
                _SHOUTED.search(sentence) is not None,
                1 / length,
            ],
            dtype=np.float32,
        )

    def rated(self, words: list[str]) -> list[tuple[Rating, bool]]:
        """The rating of each known word or stem, and whether it is negated."""
        text = " ".join(words)
        return self._rated_words(words) + (self._rated_stems(text) if _BEYOND_LATIN.search(text) else [])

    def _rated_words(self, words: list[str]) -> list[tuple[Rating, bool]]:
        found: list[tuple[Rating, bool]] = []
        negations, contrasts, ends_negation = map(_words, ("negations", "contrasts", "ends_negation"))
        negated_until = -1
        for position, word in enumerate(words):
            if word in negations:
                negated_until = position + NEGATION_REACH
            elif word in contrasts:  # what follows is the point
                found = [(Rating(rating.valence * CONCEDED, rating.arousal), negated) for rating, negated in found]
                negated_until = -1
            elif word in _CLAUSE_ENDS or word in ends_negation:
                negated_until = -1
            elif (rating := self._ratings.get(word)) and not _BEYOND_LATIN.match(word):
                found.append((rating, position <= negated_until))
        return found

    def _rated_stems(self, text: str) -> list[tuple[Rating, bool]]:
        negation_after = word_pattern("affect.negation_after_stem")
        return [
            (self._ratings[match["stem"]], bool(match["before"] or negation_after.match(text, match.end())))
            for match in word_pattern("affect.negation_before_stem", within=self._stems).finditer(text)
        ]


@cached_for_packs()
def _words(name: str) -> frozenset[str]:
    return frozenset(tokenize(" ".join(word_list(f"affect.{name}"))))
