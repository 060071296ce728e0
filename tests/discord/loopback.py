"""Discord on a loopback port: simcord's model of it, behind the HTTP and gateway transports that simcord leaves out."""

import asyncio
from collections import deque
from contextlib import asynccontextmanager, suppress
from unittest.mock import patch

import discord
import yarl
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.gateway import DiscordWebSocket
from discord.http import Route
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError
from simcord.http import router

from tests.discord.openapi import check_request

TOKEN = "the-right-token"
HELLO, HEARTBEAT, ACK, IDENTIFY, INVALID_SESSION, DISPATCH = 10, 1, 11, 2, 9, 0


class LoopbackDiscord:
    def __init__(self):
        self.backend = backend = Backend()
        self.ana = backend.make_user("ana")
        self.guild = backend.create_guild("Team")
        backend.add_member(self.guild.id, self.ana.id)
        self.channel = backend.create_channel(self.guild.id, "general")
        self.application = {"bot_public": False}
        self.permissions = discord.Permissions.all()
        self.shards, self.sessions_left = 1, 1000
        self.close_code = None
        self.identified = []
        self.posts = []
        self.post_faults = deque()
        """For each coming post: a response in place of taking it, or "lost" to take it and answer 503."""
        self.outages = 0
        self.nonces = {}
        self.middlewares = []
        self._sockets = {}
        self._events = asyncio.Queue()
        backend.subscribers.append(lambda *event: self._events.put_nowait(event))

    @asynccontextmanager
    async def serving(self):
        app = web.Application(middlewares=self.middlewares)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_route("*", "/api/{path:.*}", self._rest)
        async with TestServer(app) as server:
            self._gateway_url = str(server.make_url("/gateway").with_scheme("ws"))
            pump = asyncio.create_task(self._pump())
            with (
                patch.object(Route, "BASE", str(server.make_url("/api"))),
                patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(self._gateway_url)),
            ):
                try:
                    yield self
                finally:
                    pump.cancel()

    def dm(self, text):
        self.backend.create_message(self.backend.get_dm_channel(self.ana.id).id, self.ana.id, text)

    def said(self):
        messages = (message for channel in self.backend.messages.values() for message in channel.values())
        return [message.content for message in messages if message.author_id == self.backend.bot_user.id]

    async def lose_session(self):
        """Events until the next IDENTIFY are never delivered."""
        await self._sockets.pop(0).send_json({"op": INVALID_SESSION, "d": False})

    async def _rest(self, request):
        path = "/" + request.match_info["path"]
        body = await request.json() if request.body_exists else None
        check_request(request.method, path, body, request.query)
        if self.outages:
            self.outages -= 1
            return refusal(503)
        if not path.startswith(("/interactions", "/webhooks")) and request.headers["Authorization"] != f"Bot {TOKEN}":
            return refusal(401)
        try:
            if request.method == "POST" and path.endswith("/messages"):
                return self._post(path, body)
            return _json(self._answer(request.method, path, body, dict(request.query)))
        except BackendError as error:
            return _json(error.to_json(), error.status)

    def _answer(self, method, path, body, query):
        if path == "/gateway/bot":
            limit = {"total": 1000, "remaining": self.sessions_left, "reset_after": 1000, "max_concurrency": 1}
            return {"url": self._gateway_url, "shards": self.shards, "session_start_limit": limit}
        answer = router.dispatch(self.backend, method, path, json=body, params=query)
        if path == "/users/@me/guilds":
            return [server | {"permissions": str(self.permissions.value)} for server in answer]
        return answer | self.application if path == "/oauth2/applications/@me" else answer

    def _post(self, path, body):
        self.posts.append(body)
        fault = self.post_faults.popleft() if self.post_faults else None
        if isinstance(fault, web.Response):
            return fault
        if not (body["enforce_nonce"] and body["nonce"] in self.nonces):
            self.nonces[body["nonce"]] = self._answer("POST", path, body, {})
        return refusal(503) if fault == "lost" else _json(self.nonces[body["nonce"]])

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            match frame.json():
                case {"op": op} if op == HEARTBEAT:
                    await socket.send_json({"op": ACK})
                case {"op": op, "d": identity} if op == IDENTIFY:
                    self.identified.append(identity)
                    await (socket.close(code=self.close_code) if self.close_code else self._greet(socket, identity))
        return socket

    async def _greet(self, socket, identity):
        shard, count = identity["shard"]
        ready = {
            "user": serializers.user_payload(self.backend.bot_user),
            "guilds": [],
            "session_id": "session",
            "resume_gateway_url": self._gateway_url,
            "shard": identity["shard"],
        }
        await _dispatch(socket, "READY", ready)
        if (self.guild.id >> 22) % count == shard:
            await _dispatch(socket, "GUILD_CREATE", serializers.guild_create_payload(self.backend, self.guild))
        self._sockets[shard] = socket

    async def _pump(self):
        while True:
            name, payload = await self._events.get()
            if (socket := self._sockets.get(0)) is not None and not socket.closed:
                with suppress(ConnectionError):
                    await _dispatch(socket, name, payload)


def refusal(status, code=0, **fields):
    """Without a Via header, discord.py takes a 429 for a block by Cloudflare."""
    response = _json({"code": code, "message": "Refused", **fields}, status)
    response.headers["Via"] = "1.1 google"
    return response


def _json(payload, status=200):
    """discord.py does not parse a content type that names a character set."""
    response = web.json_response(payload, status=status)
    response.headers["Content-Type"] = "application/json"
    return response


async def _dispatch(socket, name, payload):
    await socket.send_json({"op": DISPATCH, "t": name, "s": 1, "d": payload})
