"""Heedful's memory and mem0's behind one interface, each holding one channel, with the same encoder."""

import logging
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import Connection

from heedful import Encoder, MemoryKind, Message, Person, Place, Scope, open_database
from heedful.language.terms import stop_words
from heedful.world.memories import Memories
from heedful.world.retrieval.view import Search

from .harness import PLATFORM, WORKSPACE, Encode
from .locomo import Said

CHANNEL = Place(PLATFORM, WORKSPACE, "chat")
ASKER = Scope(Person(PLATFORM, "asker"), CHANNEL)
TOP = 10
DEEP = 200
"""How many results mem0 is asked for, and cut to ten, to reach the recall that is quoted for it."""


class HeedfulStore:
    def __init__(self, memories: Memories, now: datetime) -> None:
        self.memories = memories
        self._now = now

    async def search(self, question: str) -> list[str | None]:
        return [
            found.memory.message_id for found in await self.memories.search(Search(ASKER, question, self._now, TOP))
        ]


class Mem0Store:
    """With `keywords`, the BM25 encoder of mem0's "extras", it is hybrid. Without, it uses vectors alone."""

    def __init__(self, memory: Any, keywords: Any, depth: int) -> None:
        self.memory = memory
        self._depth = depth
        self._keywords = keywords

    def without_keywords(self) -> "Mem0Store":
        return Mem0Store(self.memory, False, self._depth)

    def at_depth(self, depth: int) -> "Mem0Store":
        return Mem0Store(self.memory, self._keywords, depth)

    def add(self, said: Said) -> None:
        self.memory.vector_store._bm25_encoder = self._keywords
        self.memory.add(f"{said.speaker}: {said.text}", user_id="chat", metadata={"message": said.id}, infer=False)

    async def search(self, question: str) -> list[str | None]:
        self.memory.vector_store._bm25_encoder = self._keywords
        found = self.memory.search(question, filters={"user_id": "chat"}, top_k=self._depth)
        return [result["metadata"]["message"] for result in found["results"][:TOP]]


class Mem0Embedder:
    def __init__(self, encode: Encode) -> None:
        self._encode = encode

    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        return [float(value) for value in self._encode(text).vector]


@asynccontextmanager
async def heedful_store(messages: Sequence[Said], encoder: Encoder | None, fill: Encode) -> AsyncIterator[HeedfulStore]:
    """`fill` encodes the messages and may be cached. Questions always go through `encoder`."""

    def add_all(connection: Connection) -> None:
        for said in messages:
            person = Person(CHANNEL.platform, said.speaker, name=said.speaker)
            message = Message(id=said.id, person=person, place=CHANNEL, at=said.at)
            memories.add(connection, message, MemoryKind.MESSAGE, said.text, fill(said.text))

    with TemporaryDirectory() as folder:
        async with open_database(Path(folder)) as database:
            memories = Memories(database, encoder)
            await database.write(add_all)
            yield HeedfulStore(memories, messages[-1].at)


@asynccontextmanager
async def mem0_store(
    messages: Sequence[Said], encoder: Encoder, fill: Encode, depth: int = TOP
) -> AsyncIterator[Mem0Store]:
    """mem0 with local Qdrant, no inference and no telemetry.

    `depth` results are asked for and cut to ten. It ranks only its nearest vectors, so a greater depth finds more.
    """
    with TemporaryDirectory() as folder:
        os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=folder)  # read when it is imported
        from fastembed import SparseTextEmbedding
        from mem0 import Memory

        logging.getLogger("mem0").setLevel(logging.ERROR)
        # It insists on building clients for a model and an embedder. Neither is ever called.
        unused = {"provider": "openai", "config": {"api_key": "unused"}}
        qdrant = {"path": f"{folder}/qdrant", "embedding_model_dims": encoder.dimensions, "on_disk": True}
        memory = Memory.from_config(
            {
                "llm": unused,
                "embedder": unused,
                "vector_store": {"config": qdrant},
                "history_db_path": f"{folder}/history",
            }
        )
        # The stop words are all that it would download.
        keywords = SparseTextEmbedding("Qdrant/bm25", folder, specific_model_path=folder, stopwords=stop_words())
        store = Mem0Store(memory, keywords, depth)
        memory.embedding_model = Mem0Embedder(fill)
        for said in messages:
            store.add(said)
        memory.embedding_model = Mem0Embedder(encoder.encode)
        try:
            yield store
        finally:
            memory.vector_store.client.close()
            memory.close()
