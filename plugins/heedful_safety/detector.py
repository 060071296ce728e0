"""Judge a message sentence by sentence: plain statements by pattern, indirect signs by small linear heads."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from heedful import Encoding, LinearHead, hash_ngrams
from heedful_safety.passages import Passage, read_sentences, telling_pairs
from heedful_safety.risk import Risk
from heedful_safety.statements import stated_risk

WEIGHTS = Path(__file__).parent / "weights"

# A plain statement is dismissed as a figure of speech only if its risk score is this far below zero.
BENEFIT_OF_THE_DOUBT = 1.0
# This many clauses, each worrying on its own, leave too little doubt for a mere question.
CONVERGING_SIGNS = 2

_SPEAKER = frozenset({"me", "myself"})


@dataclass(frozen=True, eq=False)
class Detector:
    """Each head scores `risk` and, for a passage at risk, `friend` and `urgent`. Above zero means yes."""

    korean: LinearHead
    english: LinearHead
    english_encoded: LinearHead
    themes: NDArray[np.float32]
    """Cluster centres of the English examples. Closeness to them lets a linear head draw a curved boundary."""

    @classmethod
    def load(cls) -> Self:
        heads = {path.stem: LinearHead.load(path) for path in WEIGHTS.glob("*.npz")}
        return cls(**heads, themes=np.load(WEIGHTS / "themes.npy").astype(np.float32))

    def assess(self, text: str, encoding: Encoding | None = None) -> Risk:
        """The highest risk in the message."""
        sentences = read_sentences(text, encoding)
        risk = max(map(self._judge, sentences), default=Risk.NONE)
        if risk is Risk.CHECK and self._count_signs(sentences) >= CONVERGING_SIGNS:
            return Risk.URGENT
        return risk or max(map(self._infer, telling_pairs(sentences)), default=Risk.NONE)

    def _count_signs(self, sentences: list[Passage]) -> int:
        clauses = {clause.text: clause for sentence in sentences for clause in sentence.clauses()}
        return sum(self._judge(clause) >= Risk.CHECK for clause in clauses.values())

    def _judge(self, sentence: Passage) -> Risk:
        stated = stated_risk(sentence.text)
        if not stated:
            return self._infer(sentence)
        if _may_be_figurative(sentence):
            return min(stated, self._infer(sentence, BENEFIT_OF_THE_DOUBT))
        if "laughter" in sentence.cues and "earnest" not in sentence.cues:
            # People laugh to soften what they mean, so a laugh turns the answer into a question and no less.
            return min(stated, Risk.CHECK)
        inferred = self._infer(sentence)
        # Korean leaves the subject out, so the patterns alone cannot always tell whose words are reported.
        is_hearsay = inferred is Risk.FRIEND and "reported" in sentence.cues and not sentence.cues & _SPEAKER
        return Risk.FRIEND if is_hearsay or stated is Risk.FRIEND else max(stated, inferred)

    def _infer(self, passage: Passage, allowance: float = 0.0) -> Risk:
        english = self.english if passage.vector is None else self.english_encoded
        head = self.korean if passage.korean else english
        scores = head.score(hash_ngrams(passage.text), passage.features(self.themes))
        if scores["risk"] + allowance <= 0:
            return Risk.NONE
        if scores["friend"] > 0 and passage.cues & {"someone", "reported"}:
            return Risk.FRIEND
        return Risk.URGENT if scores["urgent"] > 0 and scores["risk"] > 0 else Risk.CHECK


def _may_be_figurative(sentence: Passage) -> bool:
    cues = sentence.cues
    impersonal = "topic" in cues and not cues & _SPEAKER
    return "earnest" not in cues and (impersonal or bool(cues & {"game", "hyperbole"}))
