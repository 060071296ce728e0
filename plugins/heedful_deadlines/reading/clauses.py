"""Cuts a message into clauses, each with its times and the cue that says what it does."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from heedful import split_sentences

from .grammar import CLOCK_MARK, DAY_MARK, REPEAT_MARK, TIME_MARKS, TODAY_MARK, Cue, Language, captured
from .mentions import Mention, find_mentions
from .parts import Parts
from .prose import Prose

Span = tuple[int, int]


@dataclass(frozen=True)
class Clause:
    """All positions are in the whole message."""

    start: int
    end: int
    sentence: Span
    mentions: Sequence[Mention]
    cue: Cue | None = None
    cue_span: Span = (0, 0)
    who: Sequence[Span] = ()
    subject: Sequence[Span] = ()

    @property
    def kind(self) -> str | None:
        return self.cue.kind if self.cue else None


@dataclass(frozen=True)
class Message:
    """A message as one language sees it."""

    prose: Prose
    language: Language
    mentions: Sequence[Mention]
    skeleton: str
    """The folded text with every time masked, so that cues can refer to `{time}`."""

    @classmethod
    def of(cls, prose: Prose, language: Language, *, is_answer: bool = False) -> "Message":
        mentions = find_mentions(prose.folded, language, is_answer=is_answer)
        letters = list(prose.folded)
        for mention in mentions:
            if mention.parts.is_time:
                letters[mention.start : mention.end] = _mark(mention.parts) * (mention.end - mention.start)
        return cls(prose, language, mentions, "".join(letters))

    def search(self, template: str, start: int, end: int) -> re.Match[str] | None:
        """A search in which `^` and `$` are the ends of the stretch, and positions count from its start."""
        return self.language.pattern(template).search(self.skeleton[start:end])

    def clauses(self) -> Iterator[Clause]:
        starts = [mention.start for mention in self.mentions]
        for sentence in self._sentences():
            for start, end in self._cut(sentence):
                mentions = self.mentions[bisect_left(starts, start) : bisect_left(starts, end)]
                yield self._with_cue(Clause(start, end, sentence, mentions))

    def _sentences(self) -> Iterator[Span]:
        end = 0
        for sentence in split_sentences(self.skeleton):
            start = self.skeleton.index(sentence, end)
            end = start + len(sentence)
            yield start, end

    def _cut(self, sentence: Span) -> Iterator[Span]:
        start, end = sentence
        for gap in self.language.pattern(self.language.tasks.clause_break).finditer(self.skeleton, start, end):
            # A time or an "ok" alone is no clause: it belongs to what follows.
            if self.language.without_filler(self.skeleton[start : gap.start()]).strip(f" ,{TIME_MARKS}"):
                yield start, gap.start()
                start = gap.end()
        if start < end:
            yield start, end

    def _with_cue(self, clause: Clause) -> Clause:
        text = self.skeleton[clause.start : clause.end]
        for cue in self.language.rules_for(text, self.language.tasks.cues):
            if (match := self.language.pattern(cue.template).search(text)) and self._applies(cue, match, clause):
                span, who, subject = (
                    [(clause.start + start, clause.start + end) for start, end in spans]
                    for spans in ([match.span()], captured(match, "who"), captured(match, "subject"))
                )
                return Clause(clause.start, clause.end, clause.sentence, clause.mentions, cue, span[0], who, subject)
        return clause

    def _applies(self, cue: Cue, match: re.Match[str], clause: Clause) -> bool:
        inside, before = (clause.start, clause.end), (clause.sentence[0], clause.start + match.start())
        required = ((cue.needs, inside), (cue.only_after, before))
        small_talk = self.language.tasks.small_talk if cue.kind == "commitment" else ""
        forbidden = ((cue.unless, inside), (cue.unless_after, before), (small_talk, clause.sentence))
        return all(self.search(template, *span) for template, span in required if template) and not any(
            self.search(template, *span) for template, span in forbidden if template
        )


def _mark(parts: Parts) -> str:
    if parts.repeats:
        return REPEAT_MARK
    if parts.said == {"day_offset": 0}:
        return TODAY_MARK
    return CLOCK_MARK if parts.filled & {"hour", "instant", "shift", "offset"} else DAY_MARK
