"""What the goals and planner plugins add to a turn in which no trigger fires, by CPU time, side by side."""

import asyncio
import time
from contextlib import AsyncExitStack
from statistics import median

from heedful.testing import Chat
from heedful.world.encoder import DEFAULT_MODEL

ROUNDS, TURNS_A_ROUND = 15, 20
MINUTES_APART = 10
TALK = (
    "We picked the second vendor for the launch.",
    "Who is on call this weekend?",
    "The new office has a much better kitchen.",
    "Lunch was at the noodle place again.",
    "How long does the nightly export take?",
    "Priya joins the data team next month.",
    "The standup notes are in the shared folder.",
)


async def cost(chat: Chat, *, addressed: bool) -> float:
    """CPU milliseconds a turn."""
    started = time.process_time()
    for number in range(TURNS_A_ROUND):
        await chat.wait(minutes=MINUTES_APART)
        await chat.say(TALK[number % len(TALK)], channel="team", addressed=addressed)
    return (time.process_time() - started) / TURNS_A_ROUND * 1000


async def open_chat(stack: AsyncExitStack, disabled: list[str]) -> Chat:
    chat = Chat(config={"memory": {"encoder": DEFAULT_MODEL}, "plugins": {"disabled": disabled}})
    await stack.enter_async_context(chat)
    await chat.say("/watch on", channel="team", manager=True)
    return chat


async def main() -> None:
    async with AsyncExitStack() as stack:
        chats = [await open_chat(stack, disabled) for disabled in (["goals", "planner"], [])]
        for label, addressed in (("overheard", False), ("addressed", True)):
            rounds = [[await cost(chat, addressed=addressed) for chat in chats] for _ in range(ROUNDS)]
            without, with_them = map(median, zip(*rounds, strict=True))
            print(f"{label}: {without:.1f} ms without, {with_them:.1f} ms with, {with_them / without:.2f} times")


if __name__ == "__main__":
    asyncio.run(main())
