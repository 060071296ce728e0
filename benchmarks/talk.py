"""Things to say: LoCoMo's conversations where a data folder is given, and otherwise made-up talk of a team."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path

from .locomo import Said, read_conversations

BEGINNING = datetime(2027, 1, 4, 9, tzinfo=UTC)
BETWEEN_MESSAGES = timedelta(minutes=5)
MADE_UP = 1000

_WORDS = {
    "name": ("Priya", "Marcus", "Ines", "Tomas", "Yuna", "Farid", "Greta", "Oscar", "Leila", "Hugo"),
    "project": ("Apollo", "Borealis", "Cobalt", "Dynamo", "Everest", "Fjord", "Granite", "Harbor"),
    "thing": ("budget", "launch plan", "dashboard", "contract", "test suite", "roadmap", "invoice", "survey", "demo"),
    "state": ("in good shape", "a bit of a mess", "nearly finished", "stuck in review", "better than I expected"),
}
_SENTENCES = (
    "The {thing} for {project} is {state}.",
    "{name} thinks that the {thing} needs another pass before the customer sees it.",
    "I went through the {thing} with {name} and we agreed to keep it short.",
    "{name} leads {project}.",
    "Thanks, that helps a lot!",
    "Honestly the old {thing} was easier to read, but I can live with this one.",
    "We dropped the second vendor for {project} because their support was slow.",
)
_QUESTIONS = (
    "What did we decide about the {thing} for {project}?",
    "What does {name} think of the {thing}?",
    "Why did we drop the vendor for {project}?",
)


@dataclass(frozen=True)
class Talk:
    messages: Sequence[Said]
    questions: Sequence[str]

    def history(self, size: int, until: datetime | None = None) -> list[Said]:
        """The messages over and over, as one long channel. By default it starts when they did."""
        start = until - BETWEEN_MESSAGES * size if until else self.messages[0].at
        repeated = enumerate(islice(cycle(self.messages), size))
        return [replace(said, id=f"old{i}", at=start + BETWEEN_MESSAGES * i) for i, said in repeated]


def read_talk(folder: Path | None) -> Talk:
    if folder is None:
        return _made_up(random.Random(0))
    conversations = read_conversations(folder)
    return Talk(
        [said for conversation in conversations for said in conversation.messages],
        [question.text for conversation in conversations for question in conversation.questions],
    )


def _made_up(chance: random.Random) -> Talk:
    def one_of(patterns: Sequence[str]) -> str:
        return chance.choice(patterns).format_map({kind: chance.choice(words) for kind, words in _WORDS.items()})

    texts = (" ".join(one_of(_SENTENCES) for _ in range(chance.randint(1, 3))) for _ in range(MADE_UP))
    messages = [Said(str(i), chance.choice(("Ana", "Ben")), text, BEGINNING) for i, text in enumerate(texts)]
    return Talk(messages, [one_of(_QUESTIONS) for _ in range(MADE_UP)])
