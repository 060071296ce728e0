"""Works out the answer to an event, and commits it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from ..chat.events import CommandCall, Message, Press
from ..chat.replies import MAX_BUTTONS, Button, Reply, as_reply
from ..chat.text import Phrase, language_of
from ..delivery import failures, outbox
from ..delivery.draft import Draft
from ..delivery.parcel import Parcel
from ..llm.model import ModelError
from ..llm.tool_loop import converse
from ..runtime import Runtime
from ..store import inbox
from ..world.memory import MemoryKind
from ..world.percept import Crisis
from .commands import run_action, run_command
from .intake import is_kept_from_channel, is_remembered, take_back
from .notes import Notes, gather_notes, save_notes
from .turn import Turn

NO_MODEL = Phrase(
    "No language model is set up, so I can't hold a conversation. I can still recall what you tell me, set reminders "
    "(“remind me in 10 minutes to stretch”) and keep track of deadlines (“I'll send the report by Friday”). "
    "`{prefix}help` lists the rest.",
    "언어 모델이 설정되어 있지 않아 대화는 할 수 없어요. 그래도 들은 내용을 찾아 드리고, "
    "알림(“10분 뒤에 스트레칭하라고 알려줘”)과 기한(“금요일까지 보고서 보낼게”)은 챙길 수 있어요. "
    "나머지는 `{prefix}help`에 있어요.",
)
BROKE = Reply("Something went wrong on my side. What I confirmed stands; please send the rest again.", private=True)
CUT_OFF = Reply(
    "I was cut off in the middle of that. What I confirmed stands, and I haven't repeated it.", private=True
)


@dataclass(frozen=True, slots=True)
class Answer:
    replies: Sequence[Reply] = ()
    draft_id: str | None = None
    spoken: str = ""
    """The part that is conversation, and so is remembered."""


async def act(runtime: Runtime, turn: Turn) -> Answer:
    match event := turn.event:
        case CommandCall() | Press() if turn.cut_off_at:  # Run again, `done 2` would settle a second occurrence.
            return Answer([CUT_OFF])
        case CommandCall():
            return Answer(await run_command(runtime, turn, event))
        case Press():
            return Answer(await run_action(runtime, turn, event))
        case Message() if event.addressed and turn.crisis is not Crisis.URGENT:
            was_kept_out = is_kept_from_channel(turn)
            try:
                async with runtime.interruptions.of(event.person.key):
                    return await _answer_message(runtime, turn, event)
            finally:
                if is_kept_from_channel(turn) and not was_kept_out:  # A tool raised the level after intake.
                    await take_back(runtime, turn)
    return Answer()


async def reply(runtime: Runtime, turn: Turn, answer: Answer) -> None:
    """The last commit of a turn. Its parcels are sent only once they are on disk."""
    notes = await gather_notes(runtime, turn) if answer.replies and is_remembered(turn) else {}
    runtime.hand_over(turn, await runtime.database.write(_commit, runtime, turn, answer, notes))


async def apologise(runtime: Runtime, turn: Turn) -> None:
    """End a turn that failed, by a commit too plain to fail in the same way."""

    def commit(connection: Connection) -> list[Parcel]:
        now = runtime.clock.now()
        inbox.finish(connection, turn.event)
        return outbox.enqueue(connection, [turn.parcel(BROKE, now, private=True)] if turn.event.addressed else [], now)

    runtime.hand_over(turn, await runtime.database.write(commit))


async def _answer_message(runtime: Runtime, turn: Turn, message: Message) -> Answer:
    adapter = runtime.adapters[message.place.platform]
    if not runtime.model.available:
        if turn.cut_off_at is inbox.Stage.ACTED:  # Its confirmations are its answer.
            return Answer()
        taken = await _taken_by_a_plugin(runtime, turn)
        parts = [] if taken else await _without_model(runtime, turn)
        said_nothing = not (taken or parts or turn.sent)
        parts = [Reply(NO_MODEL(language_of(message.text), prefix=adapter.command_prefix))] if said_nothing else parts
        return taken or Answer(await _with_buttons(runtime, turn, _joined(parts)))

    resumed = turn.cut_off_at is not None
    async with Draft(adapter, message, turn.profile.zone, runtime.clock.now(), resumed=resumed) as draft:
        if taken := await _taken_by_a_plugin(runtime, turn):
            return replace(taken, draft_id=draft.message_id)
        try:
            spoken = await converse(runtime, turn, draft.update)
            parts = [Reply(spoken)] if spoken else []
        except ModelError as error:
            stands = " What I confirmed above still stands." if turn.sent and turn.changes else ""
            spoken, parts = "", [Reply(f"{error}{stands}"), *await _without_model(runtime, turn)]
    return Answer(await _with_buttons(runtime, turn, _joined(parts)), draft.message_id, spoken)


async def _taken_by_a_plugin(runtime: Runtime, turn: Turn) -> Answer | None:
    async for _, answers in runtime.dispatcher.answers("respond", str | Reply, runtime.context(turn)):
        replies = [as_reply(answer) for answer in answers]
        shared = [reply.text for reply in replies if turn.event.place.is_dm or not reply.private]
        return Answer(replies, spoken="\n\n".join(shared))
    return None


async def _without_model(runtime: Runtime, turn: Turn) -> list[Reply]:
    async for _, parts in runtime.dispatcher.answers("without_model", str | Reply, runtime.context(turn)):
        turn.answer_parts += map(as_reply, parts)
    return turn.answer_parts


async def _with_buttons(runtime: Runtime, turn: Turn, replies: Sequence[Reply]) -> list[Reply]:
    if not replies:
        return []
    first, *others = replies
    buttons = (*first.buttons, *await runtime.collect("reply_buttons", Button, turn))
    return [replace(first, buttons=buttons[:MAX_BUTTONS]), *others]


def _joined(parts: Sequence[Reply]) -> list[Reply]:
    """One public reply and one private one, at most."""
    groups = ([part for part in parts if part.private is private] for private in (False, True))
    return [
        Reply(
            "\n\n".join(part.text for part in group),
            tuple(button for part in group for button in part.buttons)[:MAX_BUTTONS],
            tuple(file for part in group for file in part.files),
            group[0].private,
        )
        for group in groups
        if group
    ]


def _commit(connection: Connection, runtime: Runtime, turn: Turn, answer: Answer, notes: Notes) -> list[Parcel]:
    event, now = turn.event, runtime.clock.now()
    parcels = [
        turn.parcel(reply, now, private=turn.answers_privately, replaces=None if number else answer.draft_id)
        for number, reply in enumerate(answer.replies)
    ]
    if isinstance(event, Message | CommandCall) and event.addressed and turn.crisis is Crisis.NONE:
        parcels += failures.unreported(connection, event, now)
    # What was shown to one person alone must not become the channel's to recall.
    if is_remembered(turn) and not turn.erased and (event.place.is_dm or not turn.answers_privately):
        for result in turn.tool_results:
            runtime.memories.add(connection, event, MemoryKind.RESULT, result, None)
    if answer.spoken and is_remembered(turn):
        runtime.memories.add(connection, event, MemoryKind.REPLY, answer.spoken, None)
    inbox.finish(connection, event)
    save_notes(connection, notes)
    return outbox.enqueue(connection, parcels, now)
