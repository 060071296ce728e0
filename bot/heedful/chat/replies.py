"""What the agent says."""

from dataclasses import dataclass

from pydantic import ConfigDict, with_config

from .people import Mention

MAX_LABEL = 75
MAX_RECORD = 64
MAX_BUTTONS = 25


@dataclass(frozen=True, slots=True)
class Button:
    """Holds an action's name and a record's id, never a closure, so that it works after a restart."""

    label: str
    action: str
    record: str = ""

    def __post_init__(self) -> None:
        if not 0 < len(self.label) <= MAX_LABEL or len(self.record) > MAX_RECORD:
            raise ValueError(f"A button's label takes 1 to {MAX_LABEL} characters, and its record up to {MAX_RECORD}.")


@with_config(ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))
@dataclass(frozen=True, slots=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    """Markdown. Pass people's words through `escape`, and times through `show_time`."""
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()
    private: bool = False
    pings: tuple[Mention, ...] = ()
    """The only way to notify anyone: a mention in `text` never does."""
    in_place: bool = False
    """In answer to a button: rewrite the message that holds it, where the platform can."""

    def __post_init__(self) -> None:
        if len(self.buttons) > MAX_BUTTONS:
            raise ValueError(f"A reply takes at most {MAX_BUTTONS} buttons.")


def as_reply(answer: str | Reply) -> Reply:
    return Reply(answer) if isinstance(answer, str) else answer
