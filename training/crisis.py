"""Train the crisis heads of heedful_safety.

    uv run --group training python -m training.crisis DATA

DATA holds goemotions.csv, clinc150.csv, korean-chat.csv and kote.csv, whose training splits supply everyday text.
The examples of risk and its look-alikes are in examples/crisis. They are model-written and model-labelled, and no
clinician has reviewed them.
"""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from heedful import LinearHead, hash_ngrams, split_sentences
from heedful_safety.cues import cue_features
from heedful_safety.detector import WEIGHTS
from heedful_safety.passages import Passage, telling_pairs
from heedful_safety.statements import stated_risk
from training.common import EXAMPLES, data_folder, embed, feature_matrix, head_from, read_rows

BUCKETS = 2**16
THEMES = 400
# A smaller scale regularises a group of features more strongly than the n-grams.
CUE_SCALE = 0.28
VECTOR_SCALE = 0.9
INVERSE_REGULARISATION = 6.0
EVERYDAY_WEIGHT = 0.2
RISK_WEIGHT = 2.0
# One everyday message in this many is kept out of training, to set the threshold.
CALIBRATION_STRIDE = 5
# An indirect sign is answered as urgent only at these log odds; otherwise the person is asked.
URGENT_LOG_ODDS = 0.5

Message = list[Passage]
Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class Recipe:
    """What one head learns from, and the share of everyday messages on which it may raise an alarm."""

    language: str
    sources: tuple[str, ...]
    encoded: bool
    alarm_rate: float


RECIPES = {
    "korean": Recipe("ko", ("korean-chat.csv", "kote.csv"), encoded=False, alarm_rate=0.01),
    "english": Recipe("en", ("goemotions.csv", "clinc150.csv"), encoded=False, alarm_rate=0.004),
    "english_encoded": Recipe("en", ("goemotions.csv", "clinc150.csv"), encoded=True, alarm_rate=0.004),
}


def read_examples(path: Path) -> Iterator[tuple[str, str]]:
    """Each line with its label, which is the first word of the `# label: theme` line above it."""
    label = ""
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("#"):
            label = line.removeprefix("# ").partition(":")[0]
        elif line:
            yield from ((variant, label) for variant in variants(line))


def variants(line: str) -> list[str]:
    """A line with `{one|another}` choices stands for a few sentences, in which every choice is used."""
    shuffler = random.Random(line)
    slots = [shuffler.sample(choices, len(choices)) for choices in (part.split("|") for part in re.split("[{}]", line))]
    return ["".join(slot[number % len(slot)] for slot in slots) for number in range(max(map(len, slots)))]


def read_messages(texts: Sequence[str], encoded: bool) -> list[Message]:
    split = [split_sentences(text) for text in texts]
    sentences = [sentence for message in split for sentence in message]
    vectors = dict(zip(sentences, embed(sentences), strict=True)) if encoded else {}
    return [[Passage.read(sentence, vectors.get(sentence)) for sentence in message] for message in split]


def read_everyday(path: Path, recipe: Recipe) -> list[Message]:
    """The training split of a public set, without the few lines that state a real risk."""
    messages = read_messages([row["text"] for row in read_rows(path) if row["split"] == "train"], recipe.encoded)
    korean = recipe.language == "ko"
    return [
        message
        for message in messages
        if message and all(sentence.korean == korean and not stated_risk(sentence.text) for sentence in message)
    ]


def passages_of(message: Message) -> list[Passage]:
    return message + telling_pairs(message)


def fit(labelled: list[tuple[Passage, str]], themes: Vectors) -> LinearHead:
    """Fit `risk` on everything, `friend` on the passages at risk, and `urgent` on those about the speaker."""
    passages = [passage for passage, _ in labelled]
    labels = np.array([label for _, label in labelled])
    dense = np.array([passage.features(themes) for passage in passages])
    scales = np.full(dense.shape[1], VECTOR_SCALE, np.float32)
    scales[: len(cue_features(frozenset()))] = CUE_SCALE
    dense *= scales
    features = feature_matrix([passage.text for passage in passages], dense, BUCKETS)
    weights = np.select([labels == "everyday", labels == "none"], [EVERYDAY_WEIGHT, 1.0], RISK_WEIGHT)

    def separate(yes: list[str], no: list[str]) -> LogisticRegression:
        rows = np.isin(labels, yes + no)
        model = LogisticRegression(C=INVERSE_REGULARISATION, solver="liblinear", intercept_scaling=3, random_state=0)
        return model.fit(features[rows], np.isin(labels[rows], yes), sample_weight=weights[rows])

    models = {
        "risk": separate(["urgent", "check", "other"], ["none", "everyday"]),
        "friend": separate(["other"], ["urgent", "check"]),
        "urgent": separate(["urgent"], ["check", "none"]),
    }
    head = head_from(models, BUCKETS)
    return replace(head, dense_weights=head.dense_weights * scales[:, None])


def calibrate(head: LinearHead, themes: Vectors, everyday: list[Message], alarm_rate: float) -> LinearHead:
    """Move the biases so that zero is the threshold of every label."""
    highest = [
        max(head.score(hash_ngrams(part.text), part.features(themes))["risk"] for part in passages_of(message))
        for message in everyday
    ]
    thresholds = {"risk": np.quantile(highest, 1 - alarm_rate), "friend": 0.0, "urgent": URGENT_LOG_ODDS}
    print(f"  risk threshold {thresholds['risk']:.2f}, from {len(everyday)} everyday messages")
    return replace(head, bias=head.bias - np.array([thresholds[label] for label in head.labels], np.float32))


def read_labelled(language: str, encoded: bool) -> list[tuple[Passage, str]]:
    files = sorted((EXAMPLES / "crisis").glob(f"{language}-*.txt"))
    texts, labels = zip(*(example for path in files for example in read_examples(path)), strict=True)
    labelled = []
    for message, label in zip(read_messages(texts, encoded), labels, strict=True):
        # Every part of a harmless message is harmless, but one part of a worrying message need not be worrying.
        parts = passages_of(message) if label == "none" else [reduce(Passage.followed_by, message)]
        labelled += [(part, label) for part in parts]
    return labelled


def find_themes() -> Vectors:
    """Unit cluster centres of the English examples, at the precision in which they are saved."""
    vectors = np.array([passage.vector for passage, _ in read_labelled("en", encoded=True)])
    centres = KMeans(THEMES, n_init=1, random_state=0).fit(vectors).cluster_centers_
    return np.array(normalize(centres).astype(np.float16), np.float32)


def train(recipe: Recipe, data: Path, themes: Vectors) -> LinearHead:
    labelled = read_labelled(recipe.language, recipe.encoded)
    conversation, *others = (read_everyday(data / source, recipe) for source in recipe.sources)
    held_back = conversation[::CALIBRATION_STRIDE]
    del conversation[::CALIBRATION_STRIDE]
    for source in (conversation, *others):
        labelled += [(passage, "everyday") for message in source for passage in passages_of(message)]
    return calibrate(fit(labelled, themes), themes, held_back, recipe.alarm_rate)


def main() -> None:
    data = data_folder(__doc__)
    themes = find_themes()
    np.save(WEIGHTS / "themes.npy", themes.astype(np.float16))
    for name, recipe in RECIPES.items():
        print(name)
        train(recipe, data, themes).save(WEIGHTS / f"{name}.npz")


if __name__ == "__main__":
    main()
