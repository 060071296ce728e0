"""Prints what happened in a replay."""

import json
from abc import ABC, abstractmethod
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from heedful import CommandCall, Goal, Outgoing, Turn, priority

from .display import printable

UPCOMING = 3


class Report(ABC):
    scenario: str | None = None

    def begin(self, scenario: str) -> None:
        self.scenario = scenario

    @abstractmethod
    def turn(self, turn: Turn) -> None: ...

    @abstractmethod
    def message(self, outgoing: Outgoing, at: datetime) -> None: ...


class JsonReport(Report):
    def turn(self, turn: Turn) -> None:
        changed = {change.goal.id: change.goal for change in turn.changes if change.happened}
        self._print(
            "turn",
            turn.profile.local(turn.event.at),
            id=turn.event.id,
            percept=None if isinstance(turn.event, CommandCall) else _percept(turn),
            recalled=list(dict.fromkeys(memory.message_id for memory in turn.recalled if memory.message_id)),
            goals=[_goal(goal, turn) for goal in changed.values()],
        )

    def message(self, outgoing: Outgoing, at: datetime) -> None:
        reply = outgoing.reply
        self._print(
            "message",
            at.astimezone(ZoneInfo(outgoing.zone)),
            user=outgoing.to.person.id,
            workspace=outgoing.to.place.workspace,
            channel=outgoing.to.place.channel,
            private=reply.private,
            text=outgoing.spelled_text,
            buttons=[button.label for button in reply.buttons],
            files=[file.name for file in reply.files],
            reply_to=outgoing.reply_to,
            late=outgoing.late,
        )

    def _print(self, event: str, at: datetime, **fields: Any) -> None:
        line = {"event": event, "at": at, "scenario": self.scenario, **fields}
        print(json.dumps(line, default=datetime.isoformat), flush=True)


class ReadableReport(Report):
    def begin(self, scenario: str) -> None:
        print(printable(f"\n== {scenario} =="))

    def turn(self, turn: Turn) -> None:
        event = turn.event
        text = f"/{event.name} {event.text}" if isinstance(event, CommandCall) else event.text
        place = "" if event.place.is_dm else f" in #{event.place.channel}"
        self._print(turn.profile.local(event.at), event.person.name + place, text)

    def message(self, outgoing: Outgoing, at: datetime) -> None:
        reply, to = outgoing.reply, outgoing.to
        place = f" in #{to.place.channel}" if to.place.channel else ""
        reader = f" to {to.person.name}" if reply.private else ""
        extras = " ".join(
            [*(f"[{button.label}]" for button in reply.buttons), *(f"({file.name})" for file in reply.files)]
        )
        self._print(at.astimezone(ZoneInfo(outgoing.zone)), f"bot{reader}{place}", f"{outgoing.spelled_text}\n{extras}")

    def _print(self, at: datetime, speaker: str, text: str) -> None:
        heading = f"{at:%a %d %b %H:%M}  "
        print(
            printable(f"{heading}{speaker}: {text.strip()}").replace("\n", "\n" + " " * (len(heading) + 2)), flush=True
        )


def _percept(turn: Turn) -> dict[str, Any]:
    names = ("intents", "valence", "arousal", "emotion", "entities", "complexity", "crisis")
    times = [turn.profile.local(moment) for moment in turn.percept.times]
    return {**{name: getattr(turn.percept, name) for name in names}, "times": times}


def _goal(goal: Goal, turn: Turn) -> dict[str, Any]:
    local = turn.profile.local
    shown = {name: getattr(goal, name) for name in ("id", "type", "trigger", "description", "status")}
    shown |= {"priority": priority(goal, turn.event.at, turn.percept.valence), "due": goal.due and local(goal.due)}
    if goal.recurrence and goal.due:
        shown["next"] = [local(moment) for moment in (goal.due, *goal.recurrence.upcoming(goal.due, UPCOMING - 1))]
    return shown
