"""Scores the trained reader on chat messages that it was not trained on."""

from collections.abc import Sequence

from heedful import Encoder
from heedful_affect.lexicon import Rating
from heedful_affect.mood import DISTRESS, NEUTRAL_BAND
from heedful_affect.reader import Reader
from training.affect.sources import Example, is_distress


def figures(reader: Reader, examples: Sequence[Example], encoder: Encoder | None) -> dict[str, list[bool]]:
    """For each measure, whether each example that it applies to passed."""
    found: dict[str, list[bool]] = {}
    for example in examples:
        percept = reader.read(example.text, encoder.encode(example.text) if encoder else None)
        distressed = is_distress(Rating(percept.valence, percept.arousal))
        outcomes = {
            "distress caught" if example.labels.get(DISTRESS) else "false distress": distressed,
            "emotion right": example.labels[percept.emotion],
        }
        if percept.intents[0] in example.labels:
            outcomes["first intent right"] = example.labels[percept.intents[0]]
        if example.rating.valence == 0:
            outcomes["neutral kept"] = abs(percept.valence) < NEUTRAL_BAND
        for name, outcome in outcomes.items():
            found.setdefault(name, []).append(outcome)
    return found


def report(reader: Reader, examples: Sequence[Example], encoder: Encoder | None) -> str:
    found = sorted(figures(reader, examples, encoder).items())
    return ", ".join(f"{name} {sum(outcomes)}/{len(outcomes)}" for name, outcomes in found)
