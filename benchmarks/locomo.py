"""Reads the LoCoMo conversations (Maharana et al. 2024, CC BY-NC 4.0), which are not part of this project."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

UNANSWERABLE = 5
BETWEEN_TURNS = timedelta(seconds=20)


@dataclass(frozen=True)
class Said:
    id: str
    speaker: str
    text: str
    at: datetime


@dataclass(frozen=True)
class Question:
    text: str
    evidence: frozenset[str]


@dataclass(frozen=True)
class Conversation:
    messages: list[Said]
    questions: list[Question]


def read_conversations(folder: Path) -> list[Conversation]:
    """From `locomo.json` in the folder, without the questions that have no answer."""
    return [_conversation(sample) for sample in json.loads((folder / "locomo.json").read_text("utf-8"))]


def _conversation(sample: dict[str, Any]) -> Conversation:
    sessions = sample["conversation"]
    messages = [
        Said(turn["dia_id"], turn["speaker"], turn["text"], _start(sessions[f"{name}_date_time"]) + BETWEEN_TURNS * i)
        for name, turns in sessions.items()
        if isinstance(turns, list)
        for i, turn in enumerate(turns)
    ]
    known = {message.id for message in messages}
    questions = [Question(qa["question"], _cited(qa) & known) for qa in sample["qa"] if qa["category"] != UNANSWERABLE]
    return Conversation(sorted(messages, key=lambda said: said.at), [q for q in questions if q.evidence])


def _start(written: str) -> datetime:
    return datetime.strptime(written, "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)


def _cited(qa: dict[str, Any]) -> frozenset[str]:
    found = re.findall(r"D:?(\d+):(\d+)", " ".join(qa["evidence"]))
    return frozenset(f"D{int(session)}:{int(turn)}" for session, turn in found)
