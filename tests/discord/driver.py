"""Drives the adapter and the real discord.py against simcord's simulated Discord."""

import re
from contextlib import asynccontextmanager
from functools import partial
from unittest.mock import patch

import discord
import simcord
from simcord.backend import serializers
from simcord.backend.models import Overwrite, User
from simcord.enums import OverwriteType
from simcord.http import router

from heedful_discord.adapter import DiscordAdapter
from heedful_discord.settings import DiscordSettings
from tests.contract.driver import Seen, TeamDriver
from tests.discord.openapi import check_request

IDS = {"ana": 800000000000000001, "ben": 800000000000000002, "robot": 800000000000000003}
SERVER_ID = 800000000000000100
CONTENT_INTENT = discord.ApplicationFlags(gateway_message_content_limited=True)


def typed(text):
    return re.sub(r"(?<!\S)@(ana|ben)\b", lambda name: f"<@{IDS[name[1]]}>", text)


class DiscordDriver(TeamDriver):
    """`portal` holds the privileged intents that are switched on in the developer portal, and `application`
    its other settings. ana is the operator."""

    message_limit = 2000
    expected_errors = 0

    def __init__(self, *arguments, portal=CONTENT_INTENT, application=None, **options):
        super().__init__(*arguments, **options)
        self.portal = portal
        self.application = {"bot_public": False} | (application or {})
        self.users, self.members = {}, {}

    @asynccontextmanager
    async def platform(self):
        approved = discord.Intents.all()
        approved.message_content = self.portal.gateway_message_content_limited
        # Not `simcord.run`, which must end in the task that began it, as a fixture's teardown does not.
        self.env = env = simcord.Env(_absent_bot(), approved_intents=approved, settle_timeout=30)
        self.backend = env.backend
        env.backend.clock.now = self.clock.now
        env._begin_operation = lambda _label: None  # simcord would allow only one action at a time.
        env.backend.subscribers += [self._name_the_author, self._obfuscate]
        await env.start()
        try:
            self._populate()
            with patch.object(router, "dispatch", partial(self._answer, router.dispatch)):
                yield
        finally:
            await env.shutdown()
        assert len(env.errors) == self.expected_errors, env.errors
        for request in env.http_requests:
            check_request(request.method, request.path, request.json, request.params)

    def _populate(self):
        self.server = self.env.create_guild("Team", id=SERVER_ID)
        self.channel = self.server.create_text_channel("general")
        self.managers = self.server.create_role("managers", permissions=discord.Permissions(manage_channels=True))
        for name, user_id in IDS.items():
            self.backend.users[user_id] = User(id=user_id, name=name, bot=name == "robot")
            self.users[name] = simcord.UserHandle(self.env, self.backend.users[user_id])
            self.members[name] = self.server.add_member(self.users[name], roles=[self.managers] * (name == "ana"))

    def make_adapter(self, catalog):
        return DiscordAdapter(self.config.for_plugin("discord", DiscordSettings), "test")

    @asynccontextmanager
    async def connected(self):
        client = self.adapter.attach(self.agent, self.portal)
        client.shard_count = client.shard_count or 1
        await self.env.restart_bot(client)
        try:
            yield
        finally:
            await self.env.restart_bot(_absent_bot())

    def seen(self):
        stored = sorted((message for message in self._stored() if message.author_id == self.bot_id), key=lambda m: m.id)
        return [self._as_seen(message) for message in stored]

    async def dm(self, text, user="ana", files=None):
        uploads = self.backend.store_attachments(self.users[user].dm_channel.id, list((files or {}).items()))
        return await self._done(self.users[user].send_dm(typed(text), attachments=uploads))

    async def post(self, text, user="ana", mention=True, under=None, channel=None):
        text = f"<@{self.bot_id}> " * mention + typed(text)
        reply_to = under and self.handle(under)
        return await self._done(self.members[user].send(channel or self.channel, text, reply_to=reply_to))

    async def command(self, name, /, user="ana", in_channel=False, **arguments):
        if in_channel:
            channel = self.channel if in_channel is True else in_channel
            return await self._answered(self.members[user].slash(channel, name, **arguments))
        return await self._answered(self.users[user].slash(name, **arguments))

    async def press(self, label, user="ana", form=None):
        visible = [seen for seen in self.seen() if label in seen.buttons and seen.only_for in (None, user)]
        assert visible, f"{user} sees no {label!r} button"
        actor = self._actor(visible[-1].id, user)
        result = await self._answered(actor.click(self.handle(visible[-1].id), label=label))
        return await self._answered(actor.submit_modal(result, form or {})) if result.modal else result

    async def use_menu(self, label, message_id, form, user="ana"):
        member, target = self.members[user], self.handle(message_id)
        channel = self.channel_handle(self.backend.channels[target.channel_id])
        result = await self._answered(member.context_menu(channel, label, target))
        return await self._answered(member.submit_modal(result, form)) if result.modal else result

    async def edit(self, message_id, text):
        stored = self.stored(message_id)
        text = f"<@{self.bot_id}> {text}" if stored.content.startswith(f"<@{self.bot_id}>") else text
        text = typed(text)
        await self._done(self._actor(message_id, self._name(stored.author_id)).edit(self.handle(message_id), text))

    async def delete(self, message_id):
        author = self._name(self.stored(message_id).author_id)
        await self._done(self._actor(message_id, author).delete(self.handle(message_id)))

    async def react(self, message_id, user="ana", emoji="👍"):
        await self._done(self._actor(message_id, user).set_reaction(self.handle(message_id), emoji, reacted=True))

    async def forward(self, message_id, user="ana"):
        original = {"type": 1, "channel_id": str(self.stored(message_id).channel_id), "message_id": message_id}
        forward = self.backend.create_message(self.users[user].dm_channel.id, IDS[user], reference=original)
        await self.settle()
        return str(forward.id)

    async def delete_channel(self):
        self.backend.delete_channel(self.channel.id)
        await self.settle()

    async def hide_channel(self, user):
        await self.deny(IDS[user], view_channel=True)

    async def mute_bot(self):
        await self.deny(self.bot_id, send_messages=True, send_messages_in_threads=True)

    async def deny(self, user_id, **permissions):
        denied = discord.Permissions(**permissions).value
        self.backend.set_overwrite(self.channel.id, Overwrite(user_id, OverwriteType.MEMBER, 0, denied))
        await self.settle()

    async def leave(self, user):
        self.server.remove_member(self.members[user])
        await self.settle()

    def id_of(self, user):
        return str(IDS[user])

    @property
    def bot_id(self):
        return self.backend.bot_user.id

    def stored(self, message_id):
        return next(message for message in self._stored() if message.id == int(message_id))

    def handle(self, message_id):
        return simcord.ResponseMessage(self.env, self.stored(message_id))

    def thread(self, private=False, under=None):
        """A new thread of ana's in the channel."""
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        starter = under and int(under)
        thread = self.backend.create_thread(self.channel.id, "aside", IDS["ana"], type=kind.value, message_id=starter)
        self.backend.add_thread_member(thread.id, self.bot_id)
        return self.channel_handle(thread)

    def channel_handle(self, channel):
        return simcord.ChannelHandle(self.env, self.server, channel)

    async def settle(self):
        await self.env.settle()
        await self.wait()

    async def _done(self, action):
        message = await action
        await self.settle()
        return message and str(message.id)

    async def _answered(self, action):
        result = await action
        await self.settle()
        assert result.acknowledged, "Discord would say that the application did not respond"
        assert not any(discord.MessageFlags._from_value(m.flags).loading for m in self._stored()), "Still thinking"
        return result

    def _name_the_author(self, event, payload):
        """Discord says whose message got a reaction, and simcord leaves that out."""
        if event == "MESSAGE_REACTION_ADD":
            payload["message_author_id"] = str(self.stored(payload["message_id"]).author_id)

    def _obfuscate(self, event, payload):
        """Over the gateway, Discord hides the name and the permissions of a channel that the bot cannot view."""
        channels = {"GUILD_CREATE": payload.get("channels"), "CHANNEL_CREATE": [payload], "CHANNEL_UPDATE": [payload]}
        view = discord.Permissions(view_channel=True).value
        for channel in channels.get(event, ()):
            server_id = self.backend.channels[int(channel["id"])].guild_id
            if server_id and not self.backend.compute_permissions(server_id, self.bot_id, int(channel["id"])) & view:
                closed = {"id": str(server_id), "type": 0, "allow": "0", "deny": str(view)}
                channel |= {"name": "___hidden___", "flags": 1 << 17, "permission_overwrites": [closed]}

    def _answer(self, dispatch, backend, method, path, **request):
        answer = dispatch(backend, method, path, **request)
        if backend is not self.backend or path != "/oauth2/applications/@me":
            return answer
        return answer | {"owner": serializers.user_payload(backend.users[IDS["ana"]])} | self.application

    def _stored(self):
        return [message for channel in self.backend.messages.values() for message in channel.values()]

    def _name(self, user_id):
        return self.backend.users[int(user_id)].name

    def _actor(self, message_id, user):
        in_server = self.backend.channels[self.stored(message_id).channel_id].guild_id
        return (self.members if in_server else self.users)[user]

    def _as_seen(self, message):
        channel = self.backend.channels[message.channel_id]
        readers = [message.interaction_metadata["user"]["id"]] if message.is_ephemeral else channel.recipient_ids
        roles = self.backend.guilds[SERVER_ID].roles
        return Seen(
            id=str(message.id),
            text=message.content,
            only_for=next((self._name(reader) for reader in readers if reader != self.bot_id), None),
            in_channel=channel.guild_id is not None,
            thread=str(channel.id) if channel.is_thread else message.reference and str(message.reference["message_id"]),
            buttons=[button["label"] for row in message.components for button in row["components"]],
            files=[attachment["filename"] for attachment in message.attachments],
            pings=[
                *map(self._name, message.ping_user_ids),
                *(roles[role].name for role in message.ping_role_ids),
                *(["everyone"] if message.mention_everyone else []),
            ],
        )


def _absent_bot():
    """simcord always has a client attached. This one hears no message, as while the agent is down."""
    return discord.Client(intents=discord.Intents(guilds=True))
