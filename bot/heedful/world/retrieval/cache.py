"""Holds the views of the places that were searched most recently, within a memory bound."""

import asyncio
import threading
from collections import OrderedDict
from collections.abc import Iterable

from ...chat.people import Scope
from ..encoder import Encoder
from .view import View

INDEX_BYTES = 64 * 2**20


def staleness(place: str, ids: Iterable[int]) -> str:
    """Tells `drop_stale` that these memories of a place have changed or, with none, that any may have."""
    return f"{','.join(map(str, ids))} {place}"


class ViewCache:
    """Views by the key of their place. Safe to use from any thread."""

    def __init__(self, encoder: Encoder | None) -> None:
        self.limit = INDEX_BYTES
        self.nbytes = 0
        self._encoder = encoder
        self._views: OrderedDict[str, View] = OrderedDict()
        self._sizes: dict[str, int] = {}
        self._lock = threading.RLock()

    def get(self, place: str) -> View | None:
        return self._views.get(place)

    def open(self, scope: Scope) -> View:
        place = scope.place_key
        with self._lock:
            view = self._views[place] = self.get(place) or View(scope, self._encoder)
            self._views.move_to_end(place)
            return view

    def weigh(self, place: str) -> None:
        """Note this view's size, and drop the least recently opened until the bound holds or only one is left."""
        with self._lock:
            if not (view := self.get(place)):
                return
            size = view.index.nbytes
            self.nbytes += size - self._sizes.get(place, 0)
            self._sizes[place] = size
            while self.nbytes > self.limit and len(self._views) > 1:
                self.drop(next(iter(self._views)))

    def drop(self, place: str) -> None:
        with self._lock:
            self._views.pop(place, None)
            self.nbytes -= self._sizes.pop(place, 0)

    def drop_stale(self, announced: str) -> None:
        """Act, from the event loop, on a worker's `staleness`. With "", any place's memories may have changed."""
        ids, _, place = announced.partition(" ")
        if not ids:
            for stale in [place] if place else list(self._views):
                self.drop(stale)
        elif view := self.get(place):
            view.doubt(set(map(int, ids.split(","))))
            asyncio.get_running_loop().run_in_executor(None, view.withdraw_doubted)
