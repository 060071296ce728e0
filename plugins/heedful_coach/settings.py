"""`[plugins.coach]` in `config.toml`."""

from functools import cached_property
from typing import Self

from pydantic import PositiveFloat, PrivateAttr, model_validator

from heedful import ConfigPath, Settings

from .notes import Library, Note, built_in, read_folder


class CoachSettings(Settings):
    unasked: bool = True
    """Coach in a DM when someone brings a difficulty, and not only for the command."""
    notes: ConfigPath | None = None
    timeout_seconds: PositiveFloat = 60
    """For each model call."""
    _added: list[Note] = PrivateAttr(default_factory=list)

    @model_validator(mode="after")
    def _read_notes(self) -> Self:
        """At start-up, so that a bad folder is reported to the operator and not to someone who wants help."""
        self._added = read_folder(self.notes) if self.notes else []
        return self

    @cached_property
    def library(self) -> Library:
        return Library([*built_in(), *self._added])
