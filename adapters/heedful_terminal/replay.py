"""The adapter behind `heedful replay`: a transcript's lines become events, on a virtual clock."""

import asyncio
import logging
import re
import secrets
from collections.abc import Iterator
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from heedful import (
    Adapter,
    Agent,
    Config,
    Database,
    Mention,
    Message,
    Outgoing,
    Person,
    Place,
    VirtualClock,
    load_plugins,
    open_agent,
    open_database,
    run_until,
    temporary_database,
)

from .report import Report
from .transcript import Line

log = logging.getLogger(__name__)

_MENTION = re.compile(r"(?<![\w@#<])([@#])(\w[\w-]*)")


class Replay(Adapter):
    name = "replay"

    def __init__(self, config: Config, report: Report, data: Path | None, *, live: bool) -> None:
        self._config = config
        self._report = report
        self._data = data
        self._live = live
        self._clock = VirtualClock(datetime.now(UTC))
        self._unreported: list[tuple[Outgoing, datetime]] = []
        self._temporary: Database | None = None

    async def send(self, outgoing: Outgoing) -> str:
        self._unreported.append((outgoing, self._clock.now()))
        return outgoing.id

    async def play(self, lines: Iterator[Line]) -> None:
        if self._live and not (self._config.secrets.get("ANTHROPIC_API_KEY") or self._config.model_url):
            log.warning("--live has no model to use, so this runs without one. Set ANTHROPIC_API_KEY.")
        async with AsyncExitStack() as storage, AsyncExitStack() as scenario:
            agent = None
            while line := await asyncio.to_thread(next, lines, None):
                if line.scenario:
                    await scenario.aclose()
                    agent, self._data = None, None
                    self._report.begin(line.scenario)
                    continue
                agent = agent or await self._start(await self._database(storage), scenario, line.at)
                await self._advance(agent, line.at)
                if line.text is not None and (turn := await agent.receive(self._message(line, line.text))):
                    self._report.turn(turn)
                    await self._advance(agent, line.at)

    async def _database(self, storage: AsyncExitStack) -> Database:
        if self._data:
            return await storage.enter_async_context(open_database(self._data))
        if self._temporary:
            await self._temporary.empty()
        else:
            self._temporary = await storage.enter_async_context(temporary_database())
        return self._temporary

    async def _start(self, database: Database, scenario: AsyncExitStack, at: datetime) -> Agent:
        self._clock.moment = at
        folder = self._data or Path(scenario.enter_context(TemporaryDirectory(prefix="heedful-")))
        config, catalog = self._config.with_data_in(folder), load_plugins(self._config)
        opening = open_agent(
            config, [self], catalog=catalog, database=database, clock=self._clock, use_model=self._live
        )
        agent = await scenario.enter_async_context(opening)
        await self.run(agent)
        return agent

    async def _advance(self, agent: Agent, moment: datetime) -> None:
        await run_until(agent, self._clock, moment)
        for outgoing, at in self._unreported:
            self._report.message(outgoing, at)
        self._unreported.clear()

    def _message(self, line: Line, text: str) -> Message:
        return Message(
            id=line.id or secrets.token_hex(6),
            person=Person(self.name, line.user, line.workspace, line.user),
            place=Place(self.name, line.workspace, line.channel, name=line.channel or ""),
            at=line.at,
            text=text,
            addressed=line.channel is None or line.mention or text.lstrip().startswith("/"),
            zone=line.tz,
            manager=line.admin,
            workspace_manager=line.admin,
            mentions=tuple(_mention(line, *found) for found in dict.fromkeys(_MENTION.findall(text))),
        )


def _mention(line: Line, sign: str, name: str) -> Mention:
    """A transcript has no markup, and its names are its ids. As on a platform, pinging everyone takes a manager."""
    if sign == "#":
        return Mention("channel", name, name)
    if name in ("everyone", "here", "channel"):
        return Mention("everyone", name, name, allowed=line.admin)
    return Mention("person", name, name)
