"""What runs in a worker: the real command line, with its waits shortened and a few gauges fitted."""

import ctypes
import os
import resource
import signal
import sys
import time
from datetime import timedelta
from multiprocessing.connection import Connection

import time_machine
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from heedful import Agent, agent
from heedful.cli.main import main
from heedful.delivery import courier, outbox, timer
from heedful.turns import backlog
from heedful_discord.adapter import DiscordAdapter
from heedful_discord.listener import Listener
from heedful_slack.adapter import SlackAdapter

MEMORY_CAP = 1 << 30
LONGEST_LIFE_SECONDS = 3600
SWEEP_SECONDS = 2


class Gauges(ctypes.Structure):
    """Memory that a worker shares with the harness, and that outlasts it."""

    _fields_ = [(name, ctypes.c_int) for name in ("connected", "turns", "sends", "clock_offset")]


def run(arguments: list[str], folder: str, variables: dict[str, str], gauges: Gauges, output: Connection) -> None:
    os.chdir(folder)
    for descriptor in (1, 2):
        os.dup2(output.fileno(), descriptor)
    sys.stdout = sys.stderr = os.fdopen(2, "w", buffering=1)
    os.environ.clear()  # No real token, proxy or database may be found.
    os.environ.update(variables, HOME=folder)
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    signal.alarm(LONGEST_LIFE_SECONDS)
    _shorten_waits()
    _fit(gauges)
    _let_the_clock_jump(gauges)
    if "LOOPBACK_DISCORD" in variables:
        _point_discord_at(yarl.URL(variables["LOOPBACK_DISCORD"]))
    main(arguments)


def _shorten_waits() -> None:
    timer.SWEEP_SECONDS = SWEEP_SECONDS
    timer.AFTER_AN_ERROR = courier.FIRST_BACK_OFF = agent.STALLED_AFTER = timedelta(seconds=1)
    courier.LONGEST_BACK_OFF = timedelta(seconds=4)
    outbox.LEASE = backlog.OVERLAP = backlog.SHARED_LOOK_BACK = timedelta(seconds=4 * SWEEP_SECONDS)


def _fit(gauges: Gauges) -> None:
    accept, connect = Agent.accept, Agent.connect

    def turn_ended(_task) -> None:
        gauges.turns -= 1

    async def counted_accept(self, event):
        if turn := await accept(self, event):
            gauges.turns += 1
            turn.add_done_callback(turn_ended)
        return turn

    async def reported_connect(self, adapter):
        await connect(self, adapter)
        gauges.connected = 1

    def counted(send):
        async def counted_send(self, outgoing):
            gauges.sends += 1
            try:
                return await send(self, outgoing)
            finally:
                gauges.sends -= 1

        return counted_send

    Agent.accept, Agent.connect = counted_accept, reported_connect
    for adapter in (SlackAdapter, DiscordAdapter):
        adapter.send = counted(adapter.send)


def _let_the_clock_jump(gauges: Gauges) -> None:
    """As when a system's clock is set: every library's wall time moves, and monotonic time does not."""
    real_start, started = time.time(), time.monotonic()

    def jump(*_signal) -> None:
        time_machine.travel(real_start + time.monotonic() - started + gauges.clock_offset).start()

    signal.signal(signal.SIGUSR1, jump)


def _point_discord_at(server: yarl.URL) -> None:
    async def without_pauses(listener, _shard, initial) -> None:
        listener._connection.guild_ready_timeout = 0.05

    Route.BASE = str(server / "api")
    DiscordWebSocket.DEFAULT_GATEWAY = (server / "gateway").with_scheme("ws")
    Listener.before_identify_hook = without_pauses
