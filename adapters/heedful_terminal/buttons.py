"""A terminal has no buttons to click, so each gets a number. They are kept on disk, to work after a restart."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from heedful import Button

HIGHEST = 99
_SAVED = TypeAdapter(dict[str, Button])


class NumberedButtons:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._by_number: dict[str, Button] = {}
        with suppress(FileNotFoundError, ValidationError):
            self._by_number = _SAVED.validate_json(file.read_bytes())

    def get(self, number: str) -> Button | None:
        return self._by_number.get(number)

    def add(self, buttons: Sequence[Button]) -> list[str]:
        """Numbers start again after 99, so that they stay short."""
        last = int(next(reversed(self._by_number), "0"))
        numbers = [str((last + offset) % HIGHEST + 1) for offset in range(len(buttons))]
        for number, button in zip(numbers, buttons, strict=True):
            self._by_number.pop(number, None)
            self._by_number[number] = replace(button, label=number)  # A label may hold words that are erased later.
        self._file.touch(mode=0o600)
        self._file.write_bytes(_SAVED.dump_json(self._by_number))
        return numbers
