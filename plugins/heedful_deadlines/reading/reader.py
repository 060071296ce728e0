"""The two entry points: read a whole message, or a bare time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice

from .clauses import Clause, Message
from .english import ENGLISH
from .grammar import Language, Role
from .korean import KOREAN
from .prose import Prose
from .resolver import Setting, TooOftenError
from .results import MONDAY_TO_FRIDAY, REMINDER_HOUR, Reading, Task, Update, When
from .schedules import Schedule, choose
from .tasks import find_tasks, with_time
from .updates import find_update

MAX_TEXT_LENGTH = 40_000
"""The longest message of any platform. Text past it is not read."""
MAX_TIMES = 10
MAX_ANSWER_LENGTH = 200
MAX_STRAY_WORDS = 2
"""A bare time may come with this many words that are neither time nor filler."""

_HANGUL = re.compile("[가-힣ㄱ-ㅣ]")
_ENGLISH_WORD = re.compile(r"(?<![@#\w])[a-z']{2,}")
_SYLLABLES_IN_A_WORD = 2
_AGREEMENT_LENGTH = 100


def read(text: str, now: datetime, working_days: frozenset[int] = MONDAY_TO_FRIDAY) -> Reading:
    """Reads a message sent at `now`, which must be in the speaker's zone. Monday is working day 0."""
    prose = Prose.of(text[:MAX_TEXT_LENGTH])
    readings = []
    for language in _languages(prose):
        reading = _read(Message.of(prose, language), _setting(now, working_days, language))
        if reading.tasks or reading.update or reading.is_lookup:
            return reading
        readings.append(reading)
    return replace(readings[0], times=readings[0].times or readings[-1].times)


def read_time(
    text: str,
    now: datetime,
    *,
    working_days: frozenset[int] = MONDAY_TO_FRIDAY,
    default_hour: int = REMINDER_HOUR,
    anchor: datetime | None = None,
    alone: bool = False,
) -> When | None:
    """Reads a text that is just a time: "friday 5pm", "2h", "every weekday at 9". None if it is anything else.

    `anchor` is the time being moved: "Monday" keeps its hour, "4pm" keeps its day, and "by an hour" shifts it.
    `alone` allows no stray word, for where no time was asked for and "lunch at 1" must not pass as one.
    """
    if len(text) > MAX_ANSWER_LENGTH:
        return None
    prose = Prose.of(text.strip().strip("\"'`"))
    for language in _languages(prose):
        setting = _setting(now, working_days, language)
        setting = replace(setting, default_hour=default_hour, anchor=anchor and anchor.astimezone(setting.zone))
        message = Message.of(prose, language, is_answer=True)
        schedule = choose(message, message.mentions, (0, 0), setting, is_request=True)
        if schedule and _is_bare(message, 0 if alone else MAX_STRAY_WORDS) and (whens := _resolved(schedule, setting)):
            return whens[0]
    return None


def _languages(prose: Prose) -> list[Language]:
    """The likelier language first. A message that mixes the two is tried in both."""
    syllables = len(_HANGUL.findall(prose.folded))
    if not syllables:
        return [ENGLISH]
    words = len(_ENGLISH_WORD.findall(prose.folded))
    if not words:
        return [KOREAN]
    return [KOREAN, ENGLISH] if syllables >= words * _SYLLABLES_IN_A_WORD else [ENGLISH, KOREAN]


def _setting(now: datetime, working_days: frozenset[int], language: Language) -> Setting:
    if now.tzinfo is None:
        raise ValueError("`now` needs the speaker's time zone.")
    days = frozenset(working_days) & frozenset(range(7)) or MONDAY_TO_FRIDAY
    return Setting(now, days, month_always_first=language is KOREAN)


def _read(message: Message, setting: Setting) -> Reading:
    clauses = list(message.clauses())
    tasks, update = find_tasks(message, clauses, setting), find_update(message, clauses)
    if tasks and update and _is_second_thought(update, clauses):
        tasks[-1:] = _amended(tasks[-1], update, setting)
        update = update if update.kind == "done" else None
    dues = [task.due for task in tasks if task.due and not task.problem]
    return Reading(
        language=message.language.code,
        times=tuple(dict.fromkeys([*dues, *_mentioned_times(message, setting, len(dues))]))[:MAX_TIMES],
        tasks=tuple(tasks),
        update=update,
        agrees=bool(message.search(message.language.tasks.agreement, 0, _AGREEMENT_LENGTH)),
        is_lookup=any(clause.kind == "lookup" for clause in clauses),
    )


def _is_second_thought(update: Update, clauses: Sequence[Clause]) -> bool:
    """Whether the message ends by changing its own task: "Remind me at 5. Actually, make it 6"."""
    last_kind = next(clause.kind for clause in reversed(clauses) if clause.kind)
    return not update.subject and last_kind == update.kind


def _amended(task: Task, update: Update, setting: Setting) -> list[Task]:
    if update.kind != "moved":
        return [task] if update.kind == "done" and task.kind == "request" else []
    when = read_time(update.time_text, setting.now, working_days=setting.working_days, anchor=task.due)
    return [with_time(task, when, setting) if when and not task.recurrence else task]


def _mentioned_times(message: Message, setting: Setting, scheduled: int) -> Iterator[datetime]:
    """The best mention, completed by any that belong with it, and then the rest; none if tasks took them all."""
    mentions = list(islice((m for m in message.mentions if m.parts.is_time), MAX_TIMES))
    if len(mentions) <= scheduled:
        return
    best = choose(message, mentions, (0, 0), setting, is_request=False)
    rest = [Schedule(m, (m,)) for m in mentions if m.role is not Role.REJECTED and not (best and m in best.used)]
    for schedule in [best, *rest] if best else rest:
        yield from (when.due for when in _resolved(schedule, setting) if setting.is_ahead(when.due))


def _resolved(schedule: Schedule, setting: Setting) -> list[When]:
    try:
        return schedule.resolve(setting)
    except TooOftenError:
        return []


def _is_bare(message: Message, stray_words: int) -> bool:
    letters = list(message.prose.folded)
    for start, end in (mention.outer for mention in message.mentions):
        letters[start:end] = " " * (end - start)
    rest = message.language.without_filler("".join(letters))
    # A stray number is a part of the time that was not understood, and guessing without it would be wrong.
    return len(re.findall(r"\w+", rest)) <= stray_words and not re.search(r"\d", rest)
