"""Find the cues of `cues.toml` in a sentence and turn them into features."""

import re
import tomllib
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from heedful_safety.wording import normalise

# English is matched by word and Korean by syllable, because Korean spacing varies and endings attach.
_UNIT = re.compile(r"[a-z0-9]+|\S")
_LEXICON: dict[str, str] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_FIRST, _SECOND = np.triu_indices(len(_LEXICON))
_POSITIONS = {cue: position for position, cue in enumerate(_LEXICON)}


def _index_phrases() -> dict[str, list[tuple[list[str], str]]]:
    """Each phrase with its cue, under its first unit, longest first."""
    phrases = [(_UNIT.findall(normalise(phrase)), cue) for cue in _LEXICON for phrase in _LEXICON[cue].split(",")]
    index = defaultdict(list)
    for units, cue in sorted(phrases, key=lambda entry: -len(entry[0])):
        index[units[0]].append((units, cue))
    return dict(index)


_PHRASES = _index_phrases()


def find_cues(normalised: str) -> frozenset[str]:
    """The names of the cues in a sentence. A phrase inside a longer one does not count: "dying to" is not "dying"."""
    units = _UNIT.findall(normalised)
    found = set()
    end = 0
    for start, unit in enumerate(units):
        for phrase, cue in _PHRASES.get(unit, ()) if start >= end else ():
            if units[start : start + len(phrase)] == phrase:
                found.add(cue)
                end = start + len(phrase)
                break
    return frozenset(found)


def cue_features(cues: frozenset[str]) -> NDArray[np.float32]:
    """One for each cue that is present and for each pair present together, otherwise zero."""
    present = np.zeros(len(_POSITIONS), np.float32)
    present[[_POSITIONS[cue] for cue in cues]] = 1
    return present[_FIRST] * present[_SECOND]
