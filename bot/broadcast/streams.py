"""The streams that this process runs, kept in step with the database."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields
from functools import partial
from typing import Any

from bot.broadcast.display import Display, Part
from bot.broadcast.options import Options
from bot.broadcast.queue import Waiting
from bot.broadcast.screens import Screens, screen_id
from bot.broadcast.stream import Stream
from bot.request import LOCAL_CALLER, Caller, Preferences
from bot.services import Services
from bot.storage import streams as stored
from bot.storage.errors import StorageError

LOCAL = 0  # stands for a server in `tritone stream`
KEY_BYTES = 20
REFRESH, RETRY = 60.0, 3.0  # seconds between readings of the database, when it works and when it does not


class Streams:
    """A front end lends this to `/stream` through `Services.provide`. `owns` picks the servers that are ours."""

    def __init__(self, services: Services, screens: Screens, owns: Callable[[int], bool]) -> None:
        assert services.studio is not None
        self.services, self.screens = services, screens
        self.address: Callable[[str], str] | None = None  # from a key; None while there is no overlay server
        self.twitch_status: Callable[[str], str] = lambda channel: "not connected"
        self.announce: Callable[[Waiting], None] = lambda waiting: None  # tells a host who is at a terminal
        self.changed = asyncio.Event()  # a stream started, stopped or changed its options
        self._studio, self.owns = services.studio, owns
        self._live: dict[int, Stream] = {}
        self._roles: dict[int, int | None] = {}
        self._lock = asyncio.Lock()
        self._unsaved: dict[int, Part | None] = {}
        self._to_save = asyncio.Event()

    def __iter__(self) -> Iterator[Stream]:
        return iter(list(self._live.values()))

    def find(self, server_id: int | None) -> Stream | None:
        return None if server_id is None else self._live.get(server_id)

    def host_role(self, server_id: int) -> int | None:
        return self._roles.get(server_id)

    def preferences(self, stream: Stream) -> Preferences:
        """The server's, for viewers who have no settings of their own."""
        caller = LOCAL_CALLER if stream.server_id == LOCAL else Caller(-1, "", stream.server_id)
        return self.services.choices.preferences(caller)

    def forget(self, viewer_id: str) -> None:
        self.forget_here(viewer_id)
        self.screens.forget_elsewhere(viewer_id)

    def forget_here(self, viewer_id: str) -> None:
        for stream in self:
            stream.forget(viewer_id)

    async def start(self, server_id: int) -> Stream:
        """A stream that is live keeps its key."""
        async with self._lock:
            row = await stored.start(self.services.database, server_id, secrets.token_hex(KEY_BYTES))
            await self._take_up(row)
            return self._live[server_id]

    async def stop(self, server_id: int) -> None:
        async with self._lock:
            await stored.stop(self.services.database, server_id)
            await self.drop(server_id)

    async def drop(self, server_id: int) -> None:
        """From this process alone: the database is not told."""
        if stream := self._live.pop(server_id, None):
            stream.display.revoke()
            await stream.close()
            self._unsaved.pop(server_id, None)
            self.changed.set()

    async def choose(self, server_id: int, **changes: Any) -> None:
        """Options outlast a stop, and can be chosen before a start."""
        async with self._lock:
            await self._take_up(await stored.choose(self.services.database, server_id, changes))

    async def refresh(self) -> None:
        """Raises `StorageError`. A row can also vanish, when the bot leaves its server."""
        async with self._lock:
            rows = [row for row in await stored.load(self.services.database) if self.owns(row.server_id)]
            self._roles.clear()
            for row in rows:
                await self._take_up(row)
            for server_id in self._live.keys() - {row.server_id for row in rows}:
                await self.drop(server_id)
            self.screens.complete = True

    async def keep_up(self) -> None:
        """Until it is cancelled. Storage logs its own outages, and the screens go on without it."""
        while True:
            self._to_save.clear()
            is_behind = self._unsaved or not self.screens.complete
            try:
                async with asyncio.timeout(RETRY if is_behind else REFRESH):
                    await self._to_save.wait()
                await asyncio.sleep(1)  # the card reaches the screen first, and several in a row are one write
            except TimeoutError:
                with suppress(StorageError):
                    await self.refresh()
            await self._save_cards()

    async def close(self) -> None:
        for stream in self:
            await stream.close()
        await self._save_cards()

    async def _take_up(self, row: stored.Row) -> None:
        known = {field.name for field in fields(Options)}
        options = Options(**{name: value for name, value in row.options.items() if name in known})
        self._roles[row.server_id] = options.role_id
        if (stream := self._live.get(row.server_id)) and stream.key == row.key:
            if stream.options != options:
                stream.choose(options)
                self.changed.set()
            return
        await self.drop(row.server_id)
        if row.key:
            display = Display(screen_id(row.key), self.screens, self._studio)
            stream = self._live[row.server_id] = Stream(row.server_id, row.key, options, display)
            stream.keep_card = partial(self._keep_card, row.server_id)
            stream.announce = lambda waiting: self.announce(waiting)
            stream.restore(row.card)
            self.changed.set()

    def _keep_card(self, server_id: int, card: Part | None) -> None:
        self._unsaved[server_id] = card
        self._to_save.set()

    async def _save_cards(self) -> None:
        with suppress(StorageError):
            for server_id, card in list(self._unsaved.items()):
                await stored.keep_card(self.services.database, server_id, card)
                if server_id in self._unsaved and self._unsaved[server_id] is card:
                    del self._unsaved[server_id]
