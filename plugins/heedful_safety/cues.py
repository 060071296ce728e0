"""Find the cues of `cues.toml` in a sentence and turn them into features."""

import re
import tomllib
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from heedful_safety.wording import normalise

# Most sentences have one of a few combinations of cues.
REMEMBERED_COMBINATIONS = 256

_LEXICON: dict[str, str] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_FIRST, _SECOND = np.triu_indices(len(_LEXICON), k=1)
_POSITIONS = {cue: position for position, cue in enumerate(_LEXICON)}
_PHRASES = {normalise(phrase): cue for cue, phrases in _LEXICON.items() for phrase in phrases.split(",")}
_CUES = {phrase.replace(" ", ""): cue for phrase, cue in _PHRASES.items()}


def _longest_of(phrases: Iterable[str], space: str) -> str:
    """A pattern that branches letter by letter, so that its speed does not depend on the number of phrases."""
    branches = [
        (space if letter == " " else re.escape(letter)) + _longest_of((phrase[1:] for phrase in group), space)
        if letter
        else ""
        for letter, group in groupby(sorted(phrases, reverse=True), key=lambda phrase: phrase[:1])
    ]
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"


# English is matched as whole words. Korean is matched anywhere, because its spacing varies and endings attach.
_ENGLISH = _longest_of(filter(str.isascii, _PHRASES), " ")
_KOREAN = _longest_of((phrase for phrase in _PHRASES if not phrase.isascii()), " ?")
_PHRASE = re.compile(rf"(?<![a-z0-9]){_ENGLISH}(?![a-z0-9])|(?![ -~]){_KOREAN}")


def find_cues(normalised: str) -> frozenset[str]:
    """The names of the cues in a sentence. A phrase inside a longer one does not count: "dying to" is not "dying"."""
    return frozenset(_CUES[phrase.replace(" ", "")] for phrase in _PHRASE.findall(normalised))


def cue_flags(cues: frozenset[str]) -> NDArray[np.float32]:
    """One for each cue that is present, otherwise zero."""
    present = np.zeros(len(_POSITIONS), np.float32)
    present[[_POSITIONS[cue] for cue in cues]] = 1
    return present


@lru_cache(maxsize=REMEMBERED_COMBINATIONS)
def cue_features(cues: frozenset[str]) -> NDArray[np.float32]:
    """The flags of the cues, then one for each pair of cues that is present together."""
    present = cue_flags(cues)
    return np.concatenate([present, present[_FIRST] * present[_SECOND]])
