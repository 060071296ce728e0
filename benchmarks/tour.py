"""A visit to every command and button, written as a person would take it. `commands.py` times each step."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Step:
    kind: str
    """A `command`, a `press` of the latest button whose label starts with `words`, a `dm`, or a `wait` of minutes."""
    words: str
    values: Mapping[str, str] = field(default_factory=dict)
    in_channel: bool = False

    def __str__(self) -> str:
        said = " ".join([self.words, *self.values.values()])[:30]
        return f"[{self.words}]" if self.kind == "press" else f"{said}{' in a channel' * self.in_channel}"


def run(name: str, /, **arguments: str) -> Step:
    return Step("command", name, arguments)


def run_in_channel(name: str, /, **arguments: str) -> Step:
    return Step("command", name, arguments, in_channel=True)


def press(label: str, **form: str) -> Step:
    return Step("press", label, form)


def say(text: str) -> Step:
    return Step("dm", text)


SETTINGS = (
    *map(run, ("help", "usage", "plugins", "status", "helpline", "stats", "experiments", "timezone")),
    press("Set time zone", zone="London"),
    run("timezone", zone="UTC"),
    run("quiet", hours="23:00-07:00"),
    run("workdays", days="mon-fri"),
    run("pause", until="tomorrow"),
    run("pause", until="off"),
    run("optout"),
    run("optout", state="off"),
    run_in_channel("watch", state="on"),
    run_in_channel("town", action="report"),
)
REMINDERS = (
    run("remind", text="in 2 minutes to stretch"),
    Step("wait", "2"),
    press("Snooze"),
    press("Done"),
    run("remind", text="next friday to pay the caterer"),
    press("Make it"),
    press("Undo"),
    press("Change", when="in 3 days"),
    run("goals", do="why", details="caterer"),
    press("Rename", title="pay the florist"),
    press("Cancel"),
    say("remind me to call Sam"),
    press("Set a time", when="in 2 days"),
    run("goals", do="done", details="Sam"),
    run("goals"),
    press("Next"),
    press("Open"),
    run("goals", do="why", details="2"),
    run("goals", do="cancel", details="all"),
    run_in_channel("goals"),
    run_in_channel("goals", do="channel"),
)
PLANS = (
    say("I'll send the brochure by Friday"),
    run("plan", show="steps", details="brochure"),
    press("Write the steps", steps="outline; draft"),
    press("Done 1"),
    press("Done 2"),
    press("Mark it done"),
    say("I'll file the permit by Friday"),
    press("Not a deadline"),
    run("plan"),
    press("What now?"),
    press("Running late"),
    run("plan", show="briefing", details="8:30"),
    run_in_channel("plan"),
)
MEMORY = (
    run("remember", text="The locker code word is pelican"),
    run("recall", question="What did we decide about the budget?"),
    run_in_channel("recall", question="Who leads Apollo?"),
    say("What is the locker code word?"),
    *map(run, ("why", "memory", "insights", "map")),
    run("map", name="Apollo"),
    run("forget", what="pelican"),
    run("forget", what="vendor"),
    press("Forget 1"),
)
SUPPORT = (
    say("I'm so worried and stressed about the audit!"),
    press("No support, thanks"),
    press("Undo"),
    say("I don't want to be here anymore"),
    press("No, I'm safe"),
    say("I don't want to be here anymore"),
    press("Yes, I am"),
    press("Undo pause"),
)
WITHOUT_A_MODEL = (*SETTINGS, *REMINDERS, *PLANS, *MEMORY)

COACHING = (
    run("coach"),
    press("Fill in the form", situation="A review", thought="I am a fraud", action="I hid", reaction="Shame"),
    press("Not really"),
    run("coach", text="My manager keeps criticising me in front of the team and I'm so stressed"),
    *map(press, ("It helped", "Make it a goal", "Show reasoning")),
    run("coach", text="map"),
    run("coach", text="forget"),
    press("Erase them"),
)

LAST = (
    *SUPPORT,
    run("goals", do="cancel", details="all"),
    press("Cancel all"),
    run("forget", what="everything confirm"),
)
"""Taken once, because they silence the agent or leave no data."""
