"""The websocket: sessions, shards, intents and resuming."""

import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web
from discord import Intents

from tests.loopback.world import BOT_ID, TOKEN, snowflake, user_json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class Session:
    def __init__(self, identify):
        self.id = snowflake()
        self.intents = Intents._from_value(identify["intents"])
        self.shard, self.shards = identify.get("shard") or (0, 1)
        self.socket = self.transport = None
        self.sequence = 0
        self.history = deque(maxlen=1000)

    def serves(self, guild):
        return self.shard == (guild.shard(self.shards) if guild else 0)

    async def send(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.history.append((self.sequence, frame))
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)


class Gateway:
    def __init__(self, world):
        self.world = world
        self.url = ""
        self.sessions = {}  # by shard
        self.identifies = self.resumes = 0
        self.close_codes = []
        self.down = False
        self.turned_away = 0  # while it was down

    @property
    def connected(self):
        sessions = self.sessions.values()
        return bool(sessions) and all(s.socket is not None and s.shards == len(sessions) for s in sessions)

    def session_for(self, guild):
        return next(session for session in self.sessions.values() if session.serves(guild))

    async def drop(self, code=None, resumable=True):
        """Close every connection with `code`, or else cut it."""
        for session in list(self.sessions.values()):
            socket, session.socket = session.socket, None
            if not resumable:
                session.id = None
            if socket is not None and code:
                await socket.close(code=code)
            elif socket is not None:
                session.transport.abort()

    async def connection(self, request):
        if self.down:
            self.turned_away += 1
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                await self._receive(frame.json(), socket, request.transport)
        self.close_codes.append(socket.close_code)
        for session in self.sessions.values():
            if session.socket is socket:
                session.socket = None
        return socket

    async def _receive(self, packet, socket, transport):
        if packet["op"] == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif packet["op"] == IDENTIFY:
            await self._identify(packet["d"], socket, transport)
        elif packet["op"] == RESUME:
            await self._resume(packet["d"], socket, transport)

    async def _identify(self, identify, socket, transport):
        self.identifies += 1
        session = Session(identify)
        if identify["token"] != TOKEN:
            await socket.close(code=4004)
        elif session.intents.message_content and not self.world.allows_message_content:
            await socket.close(code=4014)
        else:
            session.socket, session.transport = socket, transport
            await self._introduce(session)
            self.sessions[session.shard] = session

    async def _introduce(self, session):
        guilds = [guild for guild in self.world.guilds.values() if guild.has_bot and session.serves(guild)]
        ready = {"v": 10, "user": user_json(BOT_ID, bot=True), "application": {"id": str(BOT_ID), "flags": 0}}
        ready |= {"session_id": session.id, "resume_gateway_url": self.url, "shard": [session.shard, session.shards]}
        await session.send("READY", ready | {"guilds": [{"id": str(g.id), "unavailable": True} for g in guilds]})
        for guild in guilds if session.intents.guilds else ():
            await session.send("GUILD_CREATE", guild.json())

    async def _resume(self, resume, socket, transport):
        session = next((s for s in self.sessions.values() if s.id == resume["session_id"]), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        self.resumes += 1
        for sequence, frame in list(session.history):
            if sequence > resume["seq"]:
                await socket.send_str(frame)
        session.socket, session.transport = socket, transport
        await session.send("RESUMED", {})
