"""Korean: its words, its phrases for times, and its cues for tasks."""

from .. import notation
from ..grammar import Language
from . import cue_words, time_words
from .tasks import TASKS
from .times import TIMES

KOREAN = Language(
    code="ko",
    vocabulary=notation.VOCABULARY | time_words.VOCABULARY | cue_words.VOCABULARY,
    times=TIMES,
    tasks=TASKS,
)
