"""Finds the clauses of a message that promise, ask or decide something, with or without a time."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ...grammar.rules import QUOTE_MARK, TIME_MARKS
from ...language.packs import RECENT_TEXTS, cached_for_packs, language_parts
from ...reading.clauses import ParsedText, Span
from ...reading.prose import Prose, fold
from ...reading.titles import title_of
from ..heads import LinearHead, hash_ngrams
from .rules import ActGrammar, ActKind

MAX_TEXT_LENGTH = 4000
"""A longer message is a document, and only its opening is read."""
MAX_ACTS = 20
WORDS_JUDGED = 10
"""The classifier sees this many words from the cue's end of a clause. The rest is mostly subject matter."""

_PLACEHOLDERS = (
    (re.compile(f"[{TIME_MARKS}]+"), "TIME"),
    (re.compile(f"{QUOTE_MARK}+"), "QUOTE"),
    (re.compile(r"@[-\w.]+"), "@name"),
)


@dataclass(frozen=True)
class Act:
    """A clause whose wording may promise, ask or decide. Positions are in `Prose.of(text).original`."""

    kind: ActKind
    sentence_span: Span
    clause_span: Span
    """The cue, and the words that belong to it."""
    cue_span: Span
    _text: ParsedText
    _rules: ActGrammar

    @cached_property
    def confidence(self) -> float:
        """From 0 to 1, how likely it is meant: "I'll fix it" is a promise, and "I'll be there" is not."""
        odds = _classifier(self._rules).score(hash_ngrams(self.judged_words), self.signs)[self.kind]
        return 1 / (1 + math.exp(-odds))

    @property
    def language(self) -> str:
        return self._rules.grammar.code

    @property
    def sentence(self) -> str:
        return self._text.prose.original[slice(*self.sentence_span)]

    @property
    def judged_words(self) -> str:
        words = self._text.skeleton[slice(*self.clause_span)]
        for pattern, placeholder in _PLACEHOLDERS:
            words = pattern.sub(placeholder, words)
        return " ".join(words.split()[-WORDS_JUDGED:] if self._verb_last else words.split()[:WORDS_JUDGED])

    @property
    def signs(self) -> NDArray[np.float32]:
        """Which of the pack's signs the sentence shows."""
        text, (start, end), (cue_start, cue_end) = self._text.skeleton, self.sentence_span, self.cue_span
        clause_end = self.clause_span[1]
        marked = f"{text[start:cue_start]}«{text[cue_start:cue_end]}»{text[cue_end:clause_end]}¦{text[clause_end:end]}"
        pattern = self._rules.grammar.pattern
        return np.array([bool(pattern(sign).search(marked)) for sign in self._rules.signs], np.float32)

    def work(self, without: Span | None = None) -> str:
        """The words that say what is to be done, less those of its time."""
        start, end = self.clause_span
        title = title_of(self._text, (start if self._verb_last else self.cue_span[1], end), filter(None, [without]))
        for template, replacement in self._rules.edits:
            if match := self._rules.grammar.pattern(template).search(fold(title)):
                edited = title[: match.start()] + replacement + title[match.end() :]
                title = " ".join(edited.split()).strip(" ,.:;!?-")
        return title

    @property
    def _verb_last(self) -> bool:
        return self._rules.grammar.tasks.verb_last


@cached_for_packs(RECENT_TEXTS)
def find_acts(text: str) -> tuple[Act, ...]:
    """Every clause with a cue, in the order spoken, however unlikely. Code, quotations and logs are passed over."""
    prose = Prose.of(text[:MAX_TEXT_LENGTH])
    found = (act for rules in _rules_for(prose) for act in _acts(ParsedText.of(prose, rules.grammar), rules))
    return tuple(sorted(islice(found, MAX_ACTS), key=lambda act: act.cue_span))


def _rules_for(prose: Prose) -> list[ActGrammar]:
    """People mix languages within a sentence, so each whose letters occur is tried."""
    packs: list[ActGrammar] = [part.ACTS for part in language_parts("acts").values()]
    return [rules for rules in packs if rules.grammar.pattern(rules.letters).search(prose.folded)]


def _acts(text: ParsedText, rules: ActGrammar) -> Iterator[Act]:
    for start, end in text.sentences:
        sentence = text.skeleton[start:end]
        for kind, template in rules.cues.items():
            cues = [match.span() for match in rules.grammar.pattern(template).finditer(sentence)]
            for cue in cues:
                first, last = _clause(sentence, cue, cues, rules)
                clause, cue_span = (start + first, start + last), (start + cue[0], start + cue[1])
                yield Act(kind, (start, end), clause, cue_span, text, rules)


def _clause(sentence: str, cue: Span, cues: list[Span], rules: ActGrammar) -> Span:
    """A clause runs from its cue to the nearest break or other cue."""
    breaks = (match.span() for match in rules.grammar.pattern(rules.clause_break).finditer(sentence))
    limits = [span for span in (*cues, *breaks) if span != cue]
    if rules.grammar.tasks.verb_last:
        return max((end for _, end in limits if end <= cue[0]), default=0), cue[1]
    return cue[0], min((start for start, _ in limits if start >= cue[1]), default=len(sentence))


@cache
def _classifier(rules: ActGrammar) -> LinearHead:
    return LinearHead.load(rules.weights)
