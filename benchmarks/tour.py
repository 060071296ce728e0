"""A visit to every command and button, written as a person would take it. `commands.py` times each step."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Step:
    kind: str
    """A `command`, a `press` of the latest button whose label starts with `words`, a `dm`, a `wait` of minutes,
    a `post` by a colleague, a DM that makes the model call a `tool`, or a `refill` of the data."""
    words: str = ""
    values: Mapping[str, str] = field(default_factory=dict)
    in_channel: bool = False
    """It needs a channel, so the terminal leaves it out."""
    dms_closed: bool = False

    def __str__(self) -> str:
        said = " ".join([self.words, *self.values.values()])[:30]
        return f"[{self.words}]" if self.kind == "press" else f"{said}{' in a channel' * self.in_channel}"


def run(name: str, /, **arguments: str) -> Step:
    return Step("command", name, arguments)


def run_in_channel(name: str, /, **arguments: str) -> Step:
    return Step("command", name, arguments, in_channel=True)


def press(label: str, **form: str) -> Step:
    return Step("press", label, form)


def press_in_channel(label: str) -> Step:
    return Step("press", label, in_channel=True)


def hear(text: str) -> Step:
    """A colleague says this to the bot. `@you` names the visitor."""
    return Step("post", text, in_channel=True)


def say(text: str) -> Step:
    return Step("dm", text)


NUDGE = (say("I'll send the poster in 40 minutes"), Step("wait", "30"))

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
SHARING = (
    hear("remind me in 2 minutes to join the demo"),
    press_in_channel("Remind me too"),
    Step("wait", "2", in_channel=True, dms_closed=True),
    press_in_channel("Show me"),
    hear("remind @you in 2 minutes to sign the form"),
    Step("wait", "2", in_channel=True),
    press_in_channel("Refuse"),
    press_in_channel("Allow again"),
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
    say("Priya leads Apollo."),
    run("remember", text="The locker code word is pelican"),
    run("recall", question="What did we decide about the budget?"),
    run_in_channel("recall", question="Who leads Apollo?"),
    say("What is the locker code word?"),
    *map(run, ("why", "memory", "insights", "map")),
    run("map", name="Apollo"),
    run("forget", what="pelican"),
    run("remember", text="The vendor wants a longer contract"),
    run("forget", what="vendor contract price"),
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
EXPORTS = (run("export"), run("goals", do="export"))
"""They have no target, since the file itself grows with the data."""
EVERYDAY = (*SETTINGS, *REMINDERS, *SHARING, *PLANS, *MEMORY, *EXPORTS)

WITH_A_MODEL = (
    Step("tool", "Publish the notes"),
    press("Run it"),
    Step("tool", "Publish them again"),
    press("Don't"),
    run("coach"),
    press("Fill in the form", situation="A review", thought="I am a fraud", action="I hid", reaction="Shame"),
    press("Not really"),
    run("coach", text="My manager keeps criticising me in front of the team and I'm so stressed"),
    *map(press, ("It helped", "Make it a goal", "Show reasoning")),
    run("coach", text="map"),
    run("coach", text="forget"),
    press("Erase them"),
    Step("wait", "1"),  # For Slack's rate limit.
)

ENDING = (
    *SUPPORT,
    hear("What do we know about the budget?"),
    run("goals", do="cancel", details="all"),
    press("Cancel all"),
    run("forget", what="everything confirm"),
)
"""These silence the agent and leave no data, so they come last, and the data is stored again for each round."""


def without_a_model(rounds: int) -> tuple[Step, ...]:
    """There are only three nudges a day, so one nudge's button serves for all rounds."""
    nudged = (*NUDGE, *[press("Break it down")] * rounds)
    return (*nudged, *EVERYDAY * rounds, *ENDING, *(Step("wait", "1"), Step("refill"), *ENDING) * (rounds - 1))
