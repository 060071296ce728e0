"""The parcels that this worker has claimed and not yet finished with, and how long each claim is good for."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from ..clock import Clock
from ..store.database import Database
from . import outbox
from .parcel import Parcel

log = logging.getLogger(__name__)

MOST_HELD = 2000
TRUSTED_SHARE = 0.75
"""Of a lease. The rest is left for a post that is under way to arrive, before another worker looks for it."""


class Claims:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._since: defaultdict[str, dict[str, datetime]] = defaultdict(dict)
        """By platform and parcel id, when the lease was last set."""
        self._renewed_at = clock.now()

    def take(self, parcels: Iterable[Parcel]) -> list[Parcel]:
        """Note these newly claimed parcels, and return those that were not here already."""
        now, new = self._clock.now(), []
        for parcel in parcels:
            if parcel.id not in (held := self._since[parcel.to.place.platform]):
                held[parcel.id] = now
                new.append(parcel)
        return new

    def drop(self, parcels: Iterable[Parcel]) -> None:
        for parcel in parcels:
            del self._since[parcel.to.place.platform][parcel.id]

    def is_full(self, platform: str) -> bool:
        """Claim no more for it: what is due can wait in the database, or go to another worker."""
        return len(self._since[platform]) >= MOST_HELD

    def has_lapsed(self, parcel: Parcel) -> bool:
        """After a stall or an outage, another worker may have sent it."""
        return self._is_too_old(self._since[parcel.to.place.platform][parcel.id])

    async def renew(self) -> None:
        if (now := self._clock.now()) < self._renewed_at:
            log.warning("The clock was set back by at least %d seconds.", (self._renewed_at - now).total_seconds())
            await self._database.write(outbox.bring_forward, now)
        self._renewed_at = now
        for held in list(self._since.values()):
            if ids := self._still_good(held, list(held)):
                await self._database.write(outbox.renew, ids, now)
                held |= dict.fromkeys(self._still_good(held, ids), now)

    def _still_good(self, held: dict[str, datetime], ids: list[str]) -> list[str]:
        return [parcel_id for parcel_id in ids if parcel_id in held and not self._is_too_old(held[parcel_id])]

    def _is_too_old(self, since: datetime) -> bool:
        return self._database.is_shared and self._clock.now() - since > outbox.LEASE * TRUSTED_SHARE
