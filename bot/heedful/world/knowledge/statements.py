"""What one message says, before it is stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from .names import Name
from .relations import Relation, kind_of_value

SPEAKER = ""
"""The subject of a statement about whoever made it."""


class Stance(StrEnum):
    HOLDS = "holds"
    ENDED = "ended"
    """It was so, and is no longer: "I used to live in Porto"."""
    DENIED = "denied"
    """It is not so, and may never have been: "I don't live in Porto"."""


@dataclass(frozen=True, slots=True)
class Statement:
    subject: str
    relation: Relation
    value: str
    detail: str = ""
    stance: Stance = Stance.HOLDS
    when: str = ""
    """The words that may say when it starts or ends."""
    is_ahead: bool = False
    """It is in the future tense, and so is worth nothing without a date."""

    def names(self) -> Iterator[Name]:
        if self.subject != SPEAKER:
            yield Name(self.subject, self.relation.subject_kind)
        if kind := kind_of_value(self.relation, self.detail):
            yield Name(self.value, kind)


@dataclass(frozen=True, slots=True)
class Reading:
    names: tuple[Name, ...] = ()
    statements: tuple[Statement, ...] = ()
