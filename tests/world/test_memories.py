from copy import copy
from datetime import timedelta
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import delete, select, true, update

from heedful import Edit, MemoryKind, Message, Person, Place, Scope, temporary_database
from heedful.store.schema import memories as table
from heedful.testing.chat import MONDAY_MORNING
from heedful.world.memories import MOST_WITHDRAWN, Memories
from heedful.world.retrieval.cache import staleness
from heedful.world.retrieval.view import LOAD_BATCH, Search


def scope(user="ana", channel=None, workspace="team", thread=None):
    return Scope(Person("test", user, workspace, user), Place("test", workspace, channel, thread))


DM, CHANNEL = scope(), scope(channel="general")


class Stream:
    def __init__(self, database, encoder=None):
        self.database = database
        self.memories = Memories(database, encoder)
        self.now = MONDAY_MORNING

    def encode(self, text):
        return self.memories.encoder and self.memories.encoder.encode(text)

    async def say(self, *texts, where=DM, kind=MemoryKind.MESSAGE):
        def add_all(connection):
            for text in texts:
                self.now += timedelta(hours=4)
                message = Message(id=text, person=where.person, place=where.place, at=self.now)
                self.memories.add(connection, message, kind, text, self.encode(text))

        await self.database.write(add_all)

    async def find(self, text, where=DM, **options):
        found = await self.memories.search(Search(where, text, self.now, **options))
        return [recalled.memory.text for recalled in found if recalled.fits]

    def holds(self, term, where):
        view = self.memories.views.get(where.place_key)
        return bool(view) and view.index.keywords.holds(term)


@pytest.fixture
async def database():
    async with temporary_database() as opened:
        yield opened


@pytest.fixture
def stream(database):
    return Stream(database)


async def test_a_loaded_index_picks_up_new_memories(stream):
    assert await stream.find("kayak") == []
    await stream.say(*(f"filler {i}" for i in range(2 * LOAD_BATCH)), "a red kayak")
    assert await stream.find("kayak") == ["a red kayak"]


async def test_an_edit_reaches_the_channel_and_the_authors_dm(stream):
    await stream.say("meet in Porto", where=CHANNEL)
    assert await stream.find("porto", CHANNEL) == await stream.find("porto", DM) == ["meet in Porto"]
    edit = Edit(id="meet in Porto", person=CHANNEL.person, place=CHANNEL.place, at=stream.now, text="meet in Oslo")
    await stream.database.write(stream.memories.edit, edit, None)
    for where in (CHANNEL, DM):
        assert (await stream.find("porto", where), await stream.find("oslo", where)) == ([], ["meet in Oslo"])


@pytest.mark.parametrize("count", [1, MOST_WITHDRAWN + 1])
async def test_forgetting_clears_every_index_at_once(stream, count):
    await stream.say(*(f"secret {i}" for i in range(count)), "public", where=CHANNEL)
    for where in (CHANNEL, DM):
        await stream.find("secret", where)
        assert stream.holds("secret", where)
    assert await stream.database.write(stream.memories.forget, table.c.text != "public") == count
    for where in (CHANNEL, DM):
        assert not stream.holds("secret", where)
        assert (await stream.find("secret", where), await stream.find("public", where)) == ([], ["public"])


async def test_a_deletion_that_is_rolled_back_loses_nothing(stream):
    def forget_then_fail(connection):
        stream.memories.forget(connection, true())
        raise OSError

    await stream.say("a red kayak")
    await stream.find("kayak")
    with pytest.raises(OSError):
        await stream.database.write(forget_then_fail)
    assert await stream.find("kayak") == ["a red kayak"]


async def test_a_row_that_another_process_deleted_is_never_returned(stream):
    await stream.say("a red kayak", "a blue kayak")
    await stream.find("kayak")
    await stream.database.write(lambda connection: connection.execute(delete(table).where(table.c.id == 2)))
    assert await stream.find("kayak", limit=1) == ["a red kayak"]


async def test_indexes_stay_within_their_bound_and_load_again(stream):
    views, places = stream.memories.views, [scope(channel=f"c{i}") for i in range(8)]
    views.limit = 40_000
    for where in places:
        await stream.say(f"kayak {where.place.channel}", where=where)
        await stream.find("kayak", where)
    assert 0 < views.nbytes <= views.limit
    assert views.get(places[0].place_key) is None
    assert await stream.find("kayak", places[0]) == ["kayak c0"]


async def test_an_access_is_saved_with_the_next_memory(stream):
    await stream.say("a red kayak", "lunch")
    await stream.find("kayak")
    searched_at = stream.now
    await stream.say("later")
    assert (
        await stream.database.read(lambda c: c.scalar(select(table.c.accessed_at).where(table.c.id == 1)))
        == searched_at
    )


async def test_replies_are_searched_only_on_request_and_a_message_never_finds_itself(stream):
    await stream.say("kayak hire is 20 euros", kind=MemoryKind.REPLY)
    await stream.say("kayak time")
    assert await stream.find("kayak") == ["kayak time"]
    assert await stream.find("kayak", replies=True, during="kayak time") == ["kayak hire is 20 euros"]


@pytest.mark.parametrize("earlier", ["none", "another"])
async def test_a_new_encoder_embeds_the_old_memories_once(database, encoder, earlier):
    another = copy(encoder)
    another.fingerprint = "another"
    await Stream(database, another if earlier == "another" else None).say("I adopted a puppy", "the rent went up")
    stream = Stream(database, encoder)
    assert await stream.find("new dog") == []
    await stream.memories.embed_missing(DM)
    assert await stream.find("new dog") == ["I adopted a puppy"]

    restarted = Stream(database, encoder)
    assert await restarted.find("new dog") == ["I adopted a puppy"]
    assert not restarted.memories.lacks_vectors(DM)


SCOPES = [scope(*parts) for parts in product(["ana", "ben"], [None, "a", "b"], ["one", "two"], [None, "t"])]


@settings(derandomize=True, max_examples=10, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(SCOPES), st.sampled_from(MemoryKind), st.sampled_from(SCOPES)), min_size=8))
async def test_a_search_returns_exactly_what_its_scope_may_see(steps):
    def may_see(asker, where, kind):
        is_own = asker.person == where.person and kind in (MemoryKind.MESSAGE, MemoryKind.NOTE)
        return asker.place_key == where.place_key or (asker.place.is_dm and is_own)

    async with temporary_database() as database:
        stream, said = Stream(database), {}
        for number, (where, kind, asker) in enumerate(steps):
            said[text := f"kayak {number}"] = where, kind
            await stream.say(text, where=where, kind=kind)
            found = await stream.find("kayak", asker, limit=100, replies=True)
            assert set(found) == {text for text, origin in said.items() if may_see(asker, *origin)}


async def test_a_hurried_search_of_a_place_that_is_slow_to_load_reads_its_newest_memories(stream, monkeypatch):
    for name, value in {"LOAD_BATCH": 2, "PATIENCE_SECONDS": 0, "STAND_IN_MEMORIES": 3}.items():
        monkeypatch.setattr(f"heedful.world.retrieval.view.{name}", value)
    await stream.say("the old kumquat", *(f"filler {number}" for number in range(10)), "the new kumquat")
    assert await stream.find("kumquat", hurried=True) == ["the new kumquat"]
    assert stream.memories.is_loading(DM)
    await stream.memories.finish_loading(DM)
    assert sorted(await stream.find("kumquat", hurried=True)) == ["the new kumquat", "the old kumquat"]


async def test_another_workers_edit_is_read_again_without_loading_the_whole_place(stream):
    await stream.say("the code word is kumquat", "lunch was good")
    await stream.find("kumquat")
    views = stream.memories.views
    loaded = views.get(DM.place_key)
    edit = update(table).where(table.c.text.contains("kumquat")).values(text="papaya").returning(table.c.id)
    edited = await stream.database.write(lambda connection: connection.scalars(edit).all())
    views.drop_stale(staleness(DM.place_key, edited))
    assert (await stream.find("papaya"), await stream.find("kumquat")) == (["papaya"], [])
    assert views.get(DM.place_key) is loaded
    views.drop_stale(staleness(DM.place_key, ()))
    assert views.get(DM.place_key) is None
