"""Finds the plain statements and corrections in a message, with no model. A doubtful sentence is left alone.

The rules are those of each language pack's `facts` module.
"""

from collections.abc import Iterator, Sequence

from heedful import Correction, Relation, Stance, Statement, statements_in, word_pattern

_AT_THE_START = r"\W*(?:\w{1,3}\W+)?{}"
_TASTES = (Relation.LIKES, Relation.DISLIKES, Relation.SPEAKS, Relation.HAS)


def read_statements(text: str, speaker: str) -> list[Statement | Correction]:
    """`speaker` is the display name."""
    found = statements_in(text, speaker)
    return [*found, *_replacing_the_last(text, found)]


def _replacing_the_last(text: str, found: Sequence[Statement | Correction]) -> Iterator[Correction]:
    """ "Oops, I'm allergic to cashews" takes back the allergy of the message before."""
    match found:
        case [Statement(stance=Stance.HOLDS) as only] if not word_pattern("facts.adding").search(text):
            markers = ["correcting"] if only.relation in _TASTES else ["correcting", "second_thought"]
            if any(word_pattern(f"facts.{name}", within=_AT_THE_START).match(text) for name in markers):
                yield Correction(subject=only.subject, relations=frozenset({only.relation}))
