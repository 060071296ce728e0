"""Times a search beside mem0's, from the question's text to the stored results, in CPU time."""

import argparse
import asyncio
import time
from contextlib import AsyncExitStack
from functools import cache
from pathlib import Path
from statistics import median

from heedful import Encoder

from .stores import HeedfulStore, Mem0Store, heedful_store, mem0_store
from .talk import read_talk

USUAL, LARGE = 10_000, 100_000
ROUNDS, QUESTIONS_A_ROUND = 5, 20


async def milliseconds(store: HeedfulStore | Mem0Store, question: str) -> float:
    start = time.process_time()
    if not await store.search(question):
        raise SystemExit(f"Nothing was found for {question!r}, so the timing would mean nothing.")
    return (time.process_time() - start) * 1000


async def compare(folder: Path) -> None:
    talk, encoder = read_talk(folder), Encoder.load()
    questions = talk.questions[:: len(talk.questions) // (ROUNDS * QUESTIONS_A_ROUND)]
    fill = cache(encoder.encode)
    async with AsyncExitStack() as stack:
        peer = await stack.enter_async_context(mem0_store(talk.history(USUAL), encoder, fill))
        usual = await stack.enter_async_context(heedful_store(talk.history(USUAL), encoder, fill))
        large = await stack.enter_async_context(heedful_store(talk.history(LARGE), encoder, fill))
        stores = (peer, peer.without_keywords(), usual, large)
        times: dict[HeedfulStore | Mem0Store, list[float]] = {store: [] for store in stores}
        first = {store: await milliseconds(store, questions[0]) for store in times}
        for turn in range(ROUNDS):
            for store, taken in times.items():
                taken += [await milliseconds(store, question) for question in questions[turn::ROUNDS]]

    hybrid, vectors_alone, ours, ours_large = map(median, times.values())
    for name, theirs in (("hybrid", hybrid), ("vectors alone", vectors_alone)):
        print(f"mem0, {name}, at {USUAL:,}: {theirs:.1f} ms, {theirs / ours:.0f} times Heedful's")
    print(f"Heedful at {USUAL:,}: {ours:.2f} ms")
    print(f"Heedful at {LARGE:,}: {ours_large:.2f} ms, {ours_large / ours:.1f} times its cost at {USUAL:,}")
    for size, store in ((USUAL, usual), (LARGE, large)):
        print(f"Index of {size:,}: loads in {first[store] / 1000:.1f} s, {store.memories.views.nbytes / 1e6:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds locomo.json")
    asyncio.run(compare(parser.parse_args().data))
