"""Measures how much of each LoCoMo question's evidence is among ten results, beside mem0."""

import argparse
import asyncio
from functools import cache
from pathlib import Path
from statistics import fmean

from heedful import Encoder

from .locomo import read_conversations
from .stores import DEEP, heedful_store, mem0_store


async def compare(folder: Path) -> None:
    conversations, encoder = read_conversations(folder), Encoder.load()
    fill = cache(encoder.encode)
    stores = {
        "Heedful": lambda messages: heedful_store(messages, encoder, fill),
        "Heedful without an encoder": lambda messages: heedful_store(messages, None, fill),
        "mem0, hybrid": lambda messages: mem0_store(messages, encoder, fill, depth=DEEP),
    }
    for name, open_store in stores.items():
        shares = []
        for conversation in conversations:
            async with open_store(conversation.messages) as store:
                found = [(q.evidence, await store.search(q.text)) for q in conversation.questions]
            shares.append([len(evidence.intersection(ids)) / len(evidence) for evidence, ids in found])
        overall = fmean(share for each in shares for share in each)
        print(f"{name}: {overall:.3f} (by conversation {', '.join(f'{fmean(each):.2f}' for each in shares)})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds locomo.json")
    asyncio.run(compare(parser.parse_args().data))
