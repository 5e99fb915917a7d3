"""One connection for all channels. It is open only while some stream wants one, and it mends itself."""

import asyncio
import logging
import random
import time
from collections.abc import Callable
from contextlib import suppress

import aiohttp

from bot.settings import TwitchSettings
from bot.stream.twitch import irc
from bot.stream.twitch.limits import JOINS, Outbox, Window
from bot.stream.twitch.validation import until_invalid

FIRST_RETRY, LONGEST_RETRY = 1.0, 60.0
LOGIN_PATIENCE = 15.0
QUIET = 60.0  # seconds of silence before we ask whether Twitch is still there; twice that, and it is not
SETTLED = 30.0  # a connection that lasted this long was a good one
TICK = 0.1
LINES_AT_ONCE = 50  # then others have a turn on the event loop
REFUSED = (
    "Twitch refused TWITCH_TOKEN: it may have expired, or lack the chat:read and chat:edit scopes. "
    "I will read chat without it, and answer on the overlay alone."
)

log = logging.getLogger(__name__)


class Connection:
    def __init__(self, settings: TwitchSettings, heard: Callable[[irc.Message], None]) -> None:
        self._settings, self._heard = settings, heard
        self._token = settings.token
        self._wanted: frozenset[str] = frozenset()
        self._asked: set[str] = set()
        self._joined: set[str] = set()
        self._notices: dict[str, str] = {}
        self._is_welcome = False
        self._outbox, self._joins = Outbox(share=settings.share), Window(*JOINS, settings.share)
        self._work = asyncio.Event()

    def want(self, channels: frozenset[str]) -> None:
        self._wanted = channels
        self._work.set()

    def say(self, channel: str, addressee: str, text: str) -> None:
        if self._token:
            self._outbox.add(channel, irc.privmsg(channel, addressee, text))
            self._work.set()

    def status(self, channel: str) -> str:
        notice = self._notices.get(channel)
        if channel not in self._joined:
            return f"not connected; Twitch said {notice}" if notice else "not connected yet"
        if notice:
            return f"reading; Twitch last said {notice}"
        refused = "reading only, as Twitch refused the token" if self._settings.token else "reading only, with no token"
        return "reading and replying" if self._token else refused

    async def run(self) -> None:
        retry = 0.0
        while True:
            while not self._wanted:
                self._work.clear()
                await self._work.wait()
            began = time.monotonic()
            try:
                await self._converse()
            except (aiohttp.ClientError, OSError, TimeoutError) as error:
                if retry <= FIRST_RETRY:
                    log.warning("Lost Twitch chat (%s). I will keep trying.", type(error).__name__)
            except Exception:
                log.exception("Twitch chat failed. I will connect again.")
            self._asked, self._joined, self._is_welcome = set(), set(), False
            retry = 0 if time.monotonic() - began > SETTLED else retry
            await asyncio.sleep(retry * random.uniform(1, 1.25))
            retry = min(max(FIRST_RETRY, 2 * retry), LONGEST_RETRY)

    async def _converse(self) -> None:
        """Returns when Twitch asks us to reconnect, refuses the login, or is no longer needed."""
        timeout = aiohttp.ClientTimeout(total=LOGIN_PATIENCE)
        async with aiohttp.ClientSession(timeout=timeout) as session, session.ws_connect(self._settings.url) as socket:
            for line in self._login():
                await _send(socket, line)
            tasks = [asyncio.create_task(self._read(socket)), asyncio.create_task(self._write(socket))]
            if self._token and (url := self._settings.validation_url):
                tasks.append(asyncio.create_task(self._watch_token(session, url, self._token)))
            try:
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                done.pop().result()
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)

    async def _watch_token(self, session: aiohttp.ClientSession, url: str, token: str) -> None:
        await until_invalid(session, url, token)
        self._give_up_token()

    def _give_up_token(self) -> None:
        if self._token:
            log.error(REFUSED)
            self._token, self._outbox = None, Outbox()

    def _login(self) -> list[str]:
        capabilities = "CAP REQ :twitch.tv/tags twitch.tv/commands"
        if self._token is None:  # a name of this form may read without an account
            return [capabilities, f"NICK justinfan{random.randrange(10_000, 100_000)}"]
        nick = self._settings.username or min(self._wanted, default="tritone")
        return [capabilities, f"PASS oauth:{self._token}", f"NICK {nick}"]

    async def _read(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        count, was_quiet = 0, False
        while True:
            try:
                frame = await socket.receive(QUIET if self._is_welcome else LOGIN_PATIENCE)
            except TimeoutError:
                if was_quiet or not self._is_welcome:
                    raise
                was_quiet = True
                await _send(socket, "PING :tritone")
                continue
            was_quiet = False
            if frame.type is not aiohttp.WSMsgType.TEXT:
                raise ConnectionResetError
            # Not `splitlines`, which would also split at characters that a viewer can type.
            for message in filter(None, map(irc.parse, frame.data.split("\r\n"))):
                if not await self._take(socket, message):
                    return
                if (count := count + 1) % LINES_AT_ONCE == 0:
                    await asyncio.sleep(0)

    async def _take(self, socket: aiohttp.ClientWebSocketResponse, message: irc.Message) -> bool:
        """False if this connection is finished."""
        if message.command == "PING":
            await _send(socket, f"PONG :{irc.one_line(message.text)}")
        elif message.command == "001":
            self._is_welcome = True
            self._work.set()
        elif message.command in ("JOIN", "ROOMSTATE") and message.channel in self._asked - self._joined:
            self._joined.add(message.channel)
            log.info("Joined the Twitch chat of %s: %s.", message.channel, self.status(message.channel))
        elif message.command == "NOTICE" and not self._is_welcome and self._token:
            self._give_up_token()
            return False
        elif message.command == "NOTICE" and (kind := message.tags.get("msg-id", "")).startswith("msg_"):
            if self._notices.get(message.channel) != (kind := irc.one_line(kind)[:40]):
                log.warning("Twitch turned something down in the chat of %s: %s.", message.channel, kind)
            self._notices[message.channel] = kind
        elif message.command == "USERSTATE":  # follows a message that went through
            self._notices.pop(message.channel, None)
        elif message.channel in self._wanted:
            self._heard(message)
        return message.command != "RECONNECT"

    async def _write(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        while self._wanted:
            self._work.clear()
            if self._is_welcome:
                await self._join_and_part(socket)
                while self._joined and (line := self._outbox.take()):
                    await _send(socket, line)
            with suppress(TimeoutError):
                async with asyncio.timeout(TICK if self._outbox or self._wanted != self._asked else None):
                    await self._work.wait()

    async def _join_and_part(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        for channel in self._asked - self._wanted:
            self._asked.discard(channel)
            self._joined.discard(channel)
            await _send(socket, f"PART #{channel}")
        for channel in sorted(self._wanted - self._asked):
            if self._joins.has_room(time.monotonic()):
                self._joins.use(time.monotonic())
                self._asked.add(channel)
                self._notices.pop(channel, None)
                await _send(socket, f"JOIN #{channel}")


async def _send(socket: aiohttp.ClientWebSocketResponse, line: str) -> None:
    await socket.send_str(line + "\r\n")
