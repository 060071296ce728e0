"""What single words and punctuation say about feeling: the cues that a sentence embedding mostly loses."""

import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from heedful import tokenize

HANGUL = re.compile("[가-힣ㄱ-ㅣ\u1100-\u11ff]")
NEGATION_REACH = 3
"""How many words after "not" it still applies to."""
CONCEDED = 0.5
"""What is left of a word's valence once "but" follows it."""
RESTING_AROUSAL = 0.2

_NEGATIONS = frozenset(
    tokenize(
        "not no never nothing nobody neither nor without hardly barely cannot can't don't doesn't didn't isn't "
        "wasn't aren't weren't won't wouldn't couldn't shouldn't haven't hasn't ain't prevent prevents avoid reduce "
        "reduces overcome"
    )
)
# Korean negates with a short word just before ("안 좋아"), or with an ending soon after ("좋지 않아", "걱정 없어").
_KOREAN_NEGATION_AFTER = re.compile(
    r"\S* ?(?:하나도 |전혀 |별로 )?(?:않|없|마\b|말고|말아|마세요|안 ?[돼되된됩해하받나])"
)
_CLAUSE_ENDS = frozenset(",.;:!?")
_INTENSIFIERS = frozenset(
    tokenize("so very really too extremely absolutely totally completely such ever 너무 정말 진짜 완전 엄청 넘 많이")
)
_SOFTENERS = frozenset(tokenize("slightly little bit mildly somewhat kinda 좀 조금 살짝 약간"))
_SPEAKER = frozenset(tokenize("I I'm I've me my myself feel feeling"))
_LISTENER = frozenset(tokenize("you your you're"))
_SHOUTED = re.compile(r"\b[A-Z]{4,}\b")


class Rating(NamedTuple):
    valence: float
    arousal: float


class Lexicon:
    """Ratings of English words and emoji, matched whole, and of Korean stems, matched inside words."""

    def __init__(self, ratings: Mapping[str, Rating]) -> None:
        self._ratings = ratings
        stems = sorted(filter(HANGUL.match, ratings), key=len, reverse=True)
        self._stems = re.compile(rf"(?P<before>\b[안못] ?)?(?P<stem>{'|'.join(stems)})")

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
        personal, intense, soft = (not present.isdisjoint(cues) for cues in (_SPEAKER, _INTENSIFIERS, _SOFTENERS))
        exclaimed, asked = "!" in present, "?" in present
        return np.array(
            [
                *(good, bad, stirred, lean, balance / length, sum(agitated) / length, max(denied), min(denied)),
                *(cue * size for cue in (personal, intense, soft, exclaimed, asked) for size in (1, lean, stirred)),
                not present.isdisjoint(_NEGATIONS),
                not present.isdisjoint(_LISTENER),
                _SHOUTED.search(sentence) is not None,
                1 / length,
            ],
            dtype=np.float32,
        )

    def rated(self, words: list[str]) -> list[tuple[Rating, bool]]:
        """The rating of each known word or stem, and whether it is negated."""
        text = " ".join(words)
        return self._rated_words(words) + (self._rated_stems(text) if HANGUL.search(text) else [])

    def _rated_words(self, words: list[str]) -> list[tuple[Rating, bool]]:
        found: list[tuple[Rating, bool]] = []
        negated_until = -1
        for position, word in enumerate(words):
            if word in _NEGATIONS:
                negated_until = position + NEGATION_REACH
            elif word == "but":  # what follows is the point
                found = [(Rating(rating.valence * CONCEDED, rating.arousal), negated) for rating, negated in found]
                negated_until = -1
            elif word in _CLAUSE_ENDS or word == "stop":  # "can't stop crying" denies nothing
                negated_until = -1
            elif (rating := self._ratings.get(word)) and not HANGUL.match(word):
                found.append((rating, position <= negated_until))
        return found

    def _rated_stems(self, text: str) -> list[tuple[Rating, bool]]:
        return [
            (self._ratings[match["stem"]], bool(match["before"] or _KOREAN_NEGATION_AFTER.match(text, match.end())))
            for match in self._stems.finditer(text)
        ]
