"""Starts and stops all that streams need, beside whichever front end takes the hosts' commands."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from bot.broadcast.screens import Screens
from bot.broadcast.streams import LOCAL, Streams
from bot.services import Services
from bot.settings import Settings
from bot.storage.errors import StorageError
from bot.stream.overlay import Overlay
from bot.stream.twitch.chat import Chat


def is_a_server(server_id: int) -> bool:
    return server_id != LOCAL


@asynccontextmanager
async def on_air(
    settings: Settings, services: Services, owns: Callable[[int], bool] = is_a_server
) -> AsyncIterator[Streams]:
    screens = Screens()
    streams, overlay = Streams(services, screens, owns), Overlay(screens, settings.overlay)
    chat = Chat(streams, settings.twitch)
    streams.twitch_status = chat.connection.status
    services.provide(streams)
    tasks: list[asyncio.Task[None]] = []
    try:
        # First, so that OBS never finds the port open and its key unknown. If it fails, it is soon tried again.
        with suppress(StorageError):
            await streams.refresh()
        if await overlay.start():
            streams.address = overlay.address
        tasks += [asyncio.create_task(streams.keep_up()), asyncio.create_task(chat.run())]
        yield streams
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await overlay.close()
        await streams.close()
