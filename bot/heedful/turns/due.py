"""What the clock starts: follow-ups, retries and jobs. Production and replay both drive it through these two calls."""

import logging
from collections import Counter
from datetime import datetime
from functools import cache
from itertools import product

from pydantic import ValidationError
from sqlalchemy import Connection, Executable, func, select, union_all

from ..api.runtime import Runtime
from ..api.turn import Turn
from ..chat.events import Tick
from ..chat.people import NOBODY
from ..chat.replies import Reply
from ..delivery import jobs, outbox
from ..delivery.damaged import put_off_unreadable
from ..delivery.parcel import Parcel
from ..errors import UserError
from ..language.packs import use_language
from ..plugins.declarations import Job
from ..plugins.dispatcher import PluginError
from ..store import schema
from ..store.preferences import Preferences
from ..tracking import clock_jumps
from ..tracking.follow_up import BATCH, follow_up
from .answering.app_history import keep_follow_ups, keep_turn
from .departures import Departures
from .hooks import Hooks

log = logging.getLogger(__name__)


class Due:
    def __init__(self, hooks: Hooks, runtime: Runtime, departures: Departures) -> None:
        self._departures = departures
        self._hooks = hooks
        self._runtime = runtime
        self._last_looked: datetime | None = None
        self._jobs_running: Counter[str] = Counter()
        self.platforms = {NOBODY.platform}
        """Only what belongs to these is touched. The rest waits for its adapter, in this process or another."""

    async def book_periodic_jobs(self) -> None:
        now = self._runtime.clock.now()
        for name, job in self._runtime.dispatcher.registry.jobs.items():
            if job.every:
                booking = jobs.Booking(job=name, scope=NOBODY.dm, repeat=job.every)
                await self._runtime.database.write(jobs.book, booking, now + job.every, keep_time=True)

    async def next(self) -> datetime | None:
        runtime, now = self._runtime, self._runtime.clock.now()
        if self._last_looked is None or now < self._last_looked - jobs.CLOCK_SLACK:
            await runtime.database.write(clock_jumps.recover, runtime.preferences, now)
        self._last_looked = now
        platforms = self._with_room()
        return await self._runtime.database.read(_earliest, platforms, tuple(filter(self._takes_jobs, platforms)))

    async def run(self) -> None:
        """Start a batch of what is due now. It does not wait for the sending, so a slow channel delays nothing else."""
        runtime, now = self._runtime, self._runtime.clock.now()
        for platform in self._with_room():
            await self._departures.before_delivery(platform)
            try:
                await self._start_batch(platform, now)
            except ValidationError:
                if not await runtime.database.write(put_off_unreadable, runtime.preferences, platform, now):
                    raise

    async def _start_batch(self, platform: str, now: datetime) -> None:
        def job_ended(_task: object) -> None:
            self._jobs_running[platform] -= 1
            runtime.courier.schedule_changed.set()

        runtime, database, has_model = self._runtime, self._runtime.database, self._runtime.model.available
        for parcels in await database.write(_claim_parcels, runtime.preferences, platform, now, has_model=has_model):
            runtime.courier.dispatch(parcels)
        for booking in await database.write(jobs.claim_due, platform, now) if self._takes_jobs(platform) else ():
            self._jobs_running[platform] += 1
            runtime.activity.tasks.spawn(self._run_job(booking, now)).add_done_callback(job_ended)

    def _takes_jobs(self, platform: str) -> bool:
        """Everybody's daily review falls due in the same minute. The rest wait in the database, and not in memory."""
        return self._jobs_running[platform] < jobs.BATCH

    def _with_room(self) -> tuple[str, ...]:
        claims = self._runtime.courier.claims
        return tuple(sorted(platform for platform in self.platforms if not claims.is_full(platform)))

    async def _run_job(self, booking: jobs.Booking, claimed_at: datetime) -> None:
        """A booking that is left alone comes due again after its lease, and so waits for its plugin to be back."""
        runtime, scope, due = self._runtime, booking.scope, booking.due or claimed_at
        tick = Tick(
            id=f"{booking.row_key}@{due.isoformat()}",
            person=scope.person,
            place=scope.place,
            at=due,
            reads_history=scope.reads_history,
        )
        turn = await runtime.turn_for(tick)
        job = runtime.dispatcher.registry.jobs.get(booking.job)
        if job and self._hooks.available({job.name: job}, turn):
            with use_language(turn.profile.language):
                settle = jobs.complete if await self._succeeds(job, turn, booking) else jobs.fail
            if turn.sent and runtime.model.available:
                await runtime.database.write(keep_turn, turn, turn.sent, runtime.clock.now())
            await runtime.database.write(settle, booking, claimed_at)
        elif booking.repeat and (job is None or job.plugin in turn.disabled_plugins):
            await runtime.database.write(jobs.complete, booking, claimed_at)  # The series goes on without this run.

    async def _succeeds(self, job: Job, turn: Turn, booking: jobs.Booking) -> bool:
        try:
            answers = await self._hooks.invoke(job, turn, booking.arguments, str | Reply)
        except UserError as error:
            log.warning("The job %s refused to run: %s", booking.job, error)
            return True
        except PluginError:
            return False
        for answer in () if booking.scope.person == NOBODY else filter(None, answers):
            await self._hooks.context(turn).send(answer)
        return True


def _claim_parcels(
    connection: Connection, preferences: Preferences, platform: str, now: datetime, *, has_model: bool
) -> list[list[Parcel]]:
    """In one commit, so that a retry is not sent just before the occurrence that replaces it."""
    retries = outbox.claim_due(connection, platform, now, BATCH)
    follow_ups = follow_up(connection, preferences, platform, now)
    if has_model:
        keep_follow_ups(connection, follow_ups, now)
    return [retries, follow_ups]


def _earliest(connection: Connection, platforms: tuple[str, ...], taking_jobs: tuple[str, ...]) -> datetime | None:
    return min(filter(None, connection.scalars(_minima(platforms, taking_jobs))), default=None)


@cache
def _minima(platforms: tuple[str, ...], taking_jobs: tuple[str, ...]) -> Executable:
    """One for each table and platform, since each of those is a single step in an index."""
    asked = [*product([schema.goals, schema.outbox], platforms), *product([schema.jobs], taking_jobs)]
    return union_all(*(select(func.min(table.c.wake_at)).where(table.c.platform == name) for table, name in asked))
