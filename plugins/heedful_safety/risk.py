"""What the detector can conclude."""

from enum import IntEnum


class Risk(IntEnum):
    """In order of precedence: of all that a message's sentences show, the highest counts."""

    NONE = 0
    FRIEND = 1
    """The speaker is worried that someone else is at risk."""
    CHECK = 2
    """The speaker may be at risk, and is asked gently."""
    URGENT = 3
    """The speaker has said that they want to die or are about to harm themselves."""
