"""What the agent owes, worked out from what people asked for and what they were sent. It never reads the store."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

ON_TIME = timedelta(minutes=1)
DAY = timedelta(days=1)
CHECK_IN_WITHIN = 2 * DAY
LAST_CHANCE = timedelta(hours=18)
"""Long quiet hours can push a deadline's last nudge this far ahead of it."""


@dataclass(kw_only=True)
class Entry:
    word: str
    """In its title and in no other, so that a message can be traced to it."""
    owner: str
    reader: str
    """A person, or a channel with its #."""
    source: dict
    """The fields of the message that asked for it."""
    text: str
    coming: datetime | None
    is_deadline: bool = False
    daily: datetime | None = None
    """Any occurrence, on the clock that the series keeps to."""
    snoozed: datetime | None = None
    owed: list[datetime] = field(default_factory=list)
    """Times that have come, and have been neither delivered nor reported."""
    is_open: bool = True
    needs_naming: bool = False
    needs_report: bool = False
    was_reported: bool = False
    buttons: dict = field(default_factory=dict)
    """The latest with each label."""

    def fall_due(self, now):
        if self.snoozed and self.snoozed <= now:
            self.owed.append(self.snoozed)
            self.snoozed = None
        while self.coming and self.coming <= now:
            self.owed.append(self.coming)
            self.coming = self.daily and next_on_the_clock(self.daily, self.coming)

    def catch_up(self, now):
        """Whatever a series missed while it could not fire counts as the first of those times."""
        earlier = len(self.owed)
        self.fall_due(now)
        self.owed[earlier:] = sorted(self.owed[earlier:])[:1]

    def move(self, due):
        self.coming, self.snoozed, self.owed, self.needs_naming = due, None, [], False

    def close(self):
        self.move(None)
        self.is_open = False


class Ledger:
    def __init__(self, start):
        self.entries: dict[str, Entry] = {}
        self.endings = Counter()
        self._troubled_until = defaultdict(lambda: start)

    def excuse(self, until, person=None):
        """Until then a reminder may be late, or a deadline unnamed. With a person, only their deadlines."""
        self._troubled_until[person] = max(until, self._troubled_until[person])

    def skip_to(self, moment):
        """Time passes without the agent."""
        self.excuse(moment)
        for entry in self.entries.values():
            entry.catch_up(moment)
            entry.needs_naming &= entry.coming is not None

    def open_entries(self):
        return [entry for entry in self.entries.values() if entry.is_open]

    def fall_due(self, now):
        for entry in self.entries.values():
            if entry.needs_naming and entry.coming <= now:
                trouble = max(self._troubled_until[None], self._troubled_until[entry.owner])
                assert entry.coming - trouble < LAST_CHANCE, f"{entry.word} passed unnamed"
                entry.needs_naming = False
            entry.fall_due(now)

    def note(self, message, now):
        self.fall_due(now)
        lines = message.reply.text.splitlines()
        named = [(self.entries[word], line) for line in lines for word in line_words(line) & self.entries.keys()]
        for entry, line in named:
            entry.buttons |= {button.label: button for button in message.reply.buttons}
            if "couldn't deliver" in line:
                self._reported(entry, message, line)
            elif line.startswith("Reminder"):
                self._delivered(entry, message, now)
            elif " is due in " in line or "Did it get done?" in line:
                self._named(entry, message)
            elif "I'll check in beforehand" in line and entry.coming:
                entry.needs_naming = True

    def close_books(self, now):
        for entry in self.entries.values():
            may_wait = entry.is_deadline and all(now - time < CHECK_IN_WITHIN for time in entry.owed)
            assert may_wait or not entry.owed, f"{entry.word} was neither delivered nor reported"
            assert not entry.needs_report, f"{entry.word} was stopped, and its owner was not told"

    def _delivered(self, entry, message, now):
        assert reader_of(message) == entry.reader, f"{entry.word} went astray"
        assert entry.owed, f"{entry.word} came twice, early or unasked"
        if "Late:" in message.reply.text:
            assert min(entry.owed) <= self._troubled_until[None], f"{entry.word} came late for no reason"
            entry.owed = []  # A series catches up once.
            self.endings["late"] += 1
        else:
            assert now - entry.owed.pop() <= ON_TIME, f"{entry.word} came late with no label"
            entry.owed = [time for time in entry.owed if now - time > ON_TIME]  # A snooze that ends with the next.
            self.endings["on time"] += 1

    def _named(self, entry, message):
        assert reader_of(message) == entry.owner, f"{entry.word} went astray"
        assert entry.is_open, f"{entry.word} was named after it was settled"
        entry.needs_naming, entry.owed = False, []
        self.endings["named"] += 1

    def _reported(self, entry, message, line):
        assert reader_of(message) == entry.owner, f"{entry.word} was reported to somebody else"
        assert not line.endswith(": "), f"{entry.word} was reported with no reason"
        due = datetime.fromtimestamp(int(re.search(r"<t:(\d+)", line)[1]), UTC)
        entry.owed = [time for time in entry.owed if entry.daily and time > due]
        entry.needs_report, entry.was_reported = False, True
        self.endings["reported"] += 1


def line_words(line):
    return set(re.findall(r"\w+", line))


def reader_of(message):
    channel = message.to.place.channel
    return f"#{channel}" if channel and not message.reply.private else message.to.person.id


def next_on_the_clock(daily, after):
    local = after.astimezone(daily.tzinfo)
    candidates = (datetime.combine(local.date() + DAY * ahead, daily.timetz()).astimezone(UTC) for ahead in (0, 1))
    return next(moment for moment in candidates if moment > after)
