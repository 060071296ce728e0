"""The one path by which words are erased, with all that was drawn from them. Start reading at `withdraw`.

A new kind of record is covered if it is a memory or rests on one by a foreign key, a goal, a document with a message
stamp, or a row with a `person` and a `place`. Anything else needs a step here, or the hook `heedful_withdraw`.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import Connection, delete, func, select

from ..chat.events import Event
from ..chat.people import Person
from ..delivery import outbox
from ..delivery.parcel import Parcel
from ..goals import records
from ..goals.goal import OPEN, Goal, altered
from ..language.terms import terms_of
from ..store import schema, shown
from ..store.scope import Reach
from ..world.memory import OWN_KINDS
from ..world.percept import forget_percepts
from ..world.stores import Stores
from . import echoes, pending, stamped
from .goal_words import blanked, redacted, without_cited
from .prose import holds_any
from .traces import Traces, find_traces
from .withdrawal import MessageKey, Reason, Withdrawal

BATCH = 1000

_memories, _goals = schema.memories.c, schema.goals.c

TellPlugins = Callable[[Withdrawal], Awaitable[object]]


@dataclass(frozen=True, slots=True)
class Outcome:
    messages: int
    goals: int
    documents: int
    notices: tuple[Parcel, ...]
    """Stored for the owners of removed goals, and yet to be handed to the courier."""


async def withdraw(
    stores: Stores,
    withdrawal: Withdrawal,
    tell_plugins: TellPlugins,
    *,
    request: Event | None = None,
    rewrite: Callable[[Connection], object] | None = None,
    allows_unasked_dms: bool = False,
) -> Outcome:
    """Erase the words wherever they are. The `request` that asks for it is left to finish.

    The rows by which the rest is found go last and all at once, so that running it again after a crash completes it.
    For an edit, `rewrite` stores the new text in that same commit.
    """
    traces = await stores.database.read(find_traces, withdrawal)
    is_harmless = traces.edited_away == frozenset()  # An edit that has only added words.
    documents = 0 if is_harmless else await stamped.remove_documents(stores.database, withdrawal, traces)
    if withdrawal.reason is Reason.EDITED and traces.edited_away is None and traces.said:
        # Only goals hold the earlier words of a typed command, and the plugins are about to reword those.
        await stores.database.write(_erase_echoes, stores, withdrawal, traces)
    await tell_plugins(withdrawal.with_messages(traces.messages))

    def commit(connection: Connection) -> Outcome:
        goals = [] if is_harmless else _erase(connection, stores, withdrawal, traces, request)
        if rewrite:
            rewrite(connection)
        missed = goals if withdrawal.reason is Reason.REMOVED else []
        notices = pending.tell_owners(connection, stores, withdrawal, missed, unasked=allows_unasked_dms)
        pending.tell_waiters(connection, stores, withdrawal, goals, unasked=allows_unasked_dms)
        messages = {(said.place, said.message_id) for said in traces.said}
        return Outcome(len(messages), len(goals), documents, tuple(notices))

    return await stores.database.write(commit)


async def expire(stores: Stores, cutoff: datetime, tell_plugins: TellPlugins) -> None:
    """The retention period. However old, a goal is kept while it is open, lately due or yet to reach its reader."""
    expired, now = Withdrawal(reason=Reason.EXPIRED, before=cutoff), stores.clock.now()
    oldest = select(_memories.id).where(_memories.at < cutoff).order_by(_memories.id).limit(BATCH)
    while True:
        ids = await stores.database.read(lambda connection: frozenset(connection.scalars(oldest)))
        await withdraw(stores, replace(expired, memories=ids), tell_plugins)
        if len(ids) < BATCH:
            break
    settled = _goals.status.not_in(OPEN) & (func.coalesce(_goals.closed_at, _goals.created_at) < cutoff)
    not_lately_due = _goals.due.is_(None) | ~_goals.due.between(cutoff, now)
    lapsed = delete(schema.goals).where(settled, not_lately_due, ~outbox.names_goal())
    await stores.database.write(outbox.prune, cutoff)
    await stores.database.write(lambda connection: connection.execute(lapsed))


def _erase(
    connection: Connection, stores: Stores, withdrawal: Withdrawal, traces: Traces, request: Event | None
) -> list[Goal]:
    """Returns the goals that went whole."""
    if withdrawal.reason is not Reason.EXPIRED:
        _erase_echoes(connection, stores, withdrawal, traces)
        pending.drop_events(connection, withdrawal, request)
    erased_goals = _erase_from_goals(connection, withdrawal, traces)
    _erase_percepts(connection, traces)
    if withdrawal.reason is Reason.EDITED:
        _erase_stale_notes(connection, stores, traces)
    else:
        if withdrawal.is_wholesale:  # Quicker than by their foreign keys, a memory at a time.
            for drawn in (schema.mentions, schema.facts):
                connection.execute(delete(drawn).where(withdrawal.bounds(drawn)))
        stores.memories.forget(connection, traces.memories)
    if withdrawal.is_wholesale:
        _erase_remaining_rows(connection, stores, withdrawal)
    return erased_goals


def _erase_echoes(connection: Connection, stores: Stores, withdrawal: Withdrawal, traces: Traces) -> None:
    """The replies that repeat the words: remembered, waiting to be sent, or still being written."""
    is_edit, new_text = withdrawal.reason is Reason.EDITED, withdrawal.new_text or ""
    replies = echoes.later_replies(connection, traces, *([] if is_edit else [~traces.memories.is_(True)]))
    repeating = echoes.echoes(connection, traces, replies, new_text)
    _forget_by_id(connection, stores, repeating.union(traces.summaries))
    unsent = pending.unsent_replies(connection)
    pending.drop_replies(connection, echoes.echoes(connection, traces, unsent, new_text))
    shown.forget_words(connection)
    stores.memories.withdrawals.note(connection, echoes.places_in_view(traces))


def _erase_from_goals(connection: Connection, withdrawal: Withdrawal, traces: Traces) -> list[Goal]:
    """Returns those that went whole."""
    if withdrawal.reason is Reason.EXPIRED:
        return []
    citing = [g for g in records.select_goals(connection, traces.citing_goals) if _cites_any(g, traces.messages)]
    raised = records.select_goals(connection, traces.raised_goals)
    if withdrawal.new_text is not None:
        records.save(connection, [redacted(g, _edited_out_of(g, withdrawal, traces)) for g in (*citing, *raised)])
        return []
    erased = [] if withdrawal.reason is Reason.DELETED else records.select_goals(connection, traces.own_goals)
    records.save(connection, [*map(without_cited, citing), *map(blanked, raised)])
    for start in range(0, len(erased), BATCH):
        connection.execute(delete(schema.goals).where(_goals.id.in_([g.id for g in erased[start : start + BATCH]])))
    return erased


def _cites_any(goal: Goal, messages: Collection[MessageKey]) -> bool:
    return any((goal.scope.place_key, cited) in messages for cited in goal.cites)


def _edited_out_of(goal: Goal, withdrawal: Withdrawal, traces: Traces) -> frozenset[str]:
    """The earlier text of a typed command is not known. Its plugin has reworded its author's open goals, and any
    other goal keeps only the words that the command still has."""
    if traces.edited_away is not None:
        return traces.edited_away
    earlier = {term for said in traces.said for term in terms_of(said.text)}
    is_current = goal.owner == withdrawal.person and goal.status in OPEN and goal.parent is None
    return frozenset(earlier.difference(terms_of(f"{withdrawal.new_text} {goal.description if is_current else ''}")))


def _erase_percepts(connection: Connection, traces: Traces) -> None:
    moments = defaultdict(set)
    for said in traces.said:
        moments[said.person].add(said.at)
    for person, theirs in moments.items():
        forget_percepts(connection, person, theirs)


def _erase_stale_notes(connection: Connection, stores: Stores, traces: Traces) -> None:
    """The first memory of an edited message is rewritten. The others are notes that were taken of it."""
    own = select(_memories.id, _memories.text).where(traces.memories, _memories.kind.in_(OWN_KINDS))
    notes = connection.execute(own.order_by(_memories.id)).all()[1:]
    _forget_by_id(connection, stores, [id_ for id_, text in notes if holds_any(text, traces.edited_away or set())])


def _erase_remaining_rows(connection: Connection, stores: Stores, withdrawal: Withdrawal) -> None:
    person = withdrawal.person if withdrawal.places is None else None
    profile = person and stores.preferences.profiles(connection, [person])[person]
    for table in schema.metadata.sorted_tables:
        if ("person" if person else "place") in table.c and table is not schema.inbox:
            connection.execute(delete(table).where(withdrawal.bounds(table)))
    if withdrawal.person is None:
        stamped.delete_tables(connection, withdrawal.places or ())
        pending.drop_work_in(connection, withdrawal.places or ())
    if person and profile:
        _erase_as_waiter(connection, person)
        connection.execute(delete(schema.quotations).where(schema.quotations.c.quoted_in == person.dm.place_key))
        if profile.opted_out or profile.refused_senders:  # Erasing must not undo what protects them.
            stores.preferences.update_profile(
                connection, person, opted_out=profile.opted_out, refused_senders=profile.refused_senders, welcomed=True
            )


def _erase_as_waiter(connection: Connection, person: Person) -> None:
    """Take a person out of what others owe them. What they asked for loses their words."""
    owed = records.select_goals(connection, _goals.owed_to == person.key, _goals.reach != Reach.PLACE)
    records.save(connection, [altered(blanked(goal) if goal.asked else goal, owed_to=None) for goal in owed])


def _forget_by_id(connection: Connection, stores: Stores, ids: Collection[int]) -> None:
    ordered = sorted(ids)
    for start in range(0, len(ordered), BATCH):
        stores.memories.forget(connection, _memories.id.in_(ordered[start : start + BATCH]))
