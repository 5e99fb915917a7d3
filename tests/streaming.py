"""For the tests and benchmarks of streams: `tritone stream` in its own process, a page without a browser, a browser."""

import asyncio
import json
import os
import re
import shutil
import socket
import sys
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from urllib.parse import urlsplit

import aiohttp

from tests.loopback.process import ROOT
from tests.loopback.server import eventually
from tests.loopback.world import Person

MANAGE_SERVER = 1 << 5
HOST = Person(10, permissions=Person().permissions | MANAGE_SERVER)
ADDRESS = re.compile(r"https?://\S+/overlay/[0-9a-f]+")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
    "--autoplay-policy=no-user-gesture-required",  # as in OBS
]
NO_BROWSER = (
    "Playwright is not installed" if not find_spec("playwright") else "" if CHROMIUM else "Chromium is not on the PATH"
)


def address_in(exchange):
    return ADDRESS.search(exchange.message.text)[0]


class Host:
    """Someone at the terminal of `tritone stream`."""

    def __init__(self, process):
        self.process, self.printed = process, ""

    @property
    def address(self):
        return ADDRESS.findall(self.printed)[-1]

    async def type(self, line, expect=""):
        before = len(self.printed)
        self.process.stdin.write(f"{line}\n".encode())
        await eventually(lambda: len(self.printed) > before and expect in self.printed[before:])

    async def read(self):
        async for line in self.process.stdout:
            self.printed += line.decode()


@asynccontextmanager
async def hosting(folder, twitch, *arguments, **settings):
    """`twitch` is a stand-in, and is required so that no run can dial the real one."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "TRITONE_", "TWITCH_"))}
    own = {"PYTHONPATH": str(ROOT), "TRITONE_DATABASE_URL": f"sqlite:///{folder}/bot.db", "TRITONE_OVERLAY_PORT": "0"}
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "stream", *arguments),
        cwd=folder,
        env=inherited | own | settings | twitch.environment,
        stdin=pipe,
        stdout=pipe,
        stderr=asyncio.subprocess.STDOUT,
    )
    host = Host(process)
    reading = asyncio.create_task(host.read())
    try:
        await eventually(lambda: "quit." in host.printed or reading.done(), 60)
        yield host
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await asyncio.wait_for(asyncio.gather(process.wait(), reading), 30)


class Watcher:
    """What a page has been sent."""

    def __init__(self, socket):
        self.socket, self.parts, self.messages = socket, {}, []

    async def read(self):
        async for frame in self.socket:
            self.messages.append(frame.data)
            self.parts |= json.loads(frame.data)

    async def sees(self, name, condition=bool):
        await eventually(lambda: self.parts.get(name) and condition(self.parts[name]))
        return self.parts[name]


@asynccontextmanager
async def watching(address):
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{address}/socket") as link:
        watcher = Watcher(link)
        reading = asyncio.create_task(watcher.read())
        try:
            await eventually(lambda: watcher.messages)
            yield watcher
        finally:
            reading.cancel()


@asynccontextmanager
async def stalled(address):
    """A page that connects and then never reads, as a frozen OBS would."""
    parts, loop = urlsplit(address), asyncio.get_running_loop()
    headers = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: " + "A" * 22
    with socket.socket() as raw:
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        raw.setblocking(False)
        await loop.sock_connect(raw, (parts.hostname, parts.port))
        await loop.sock_sendall(raw, f"GET {parts.path}/socket HTTP/1.1\r\nHost: x\r\n{headers}==\r\n\r\n".encode())
        yield


async def fetch(address, method="GET"):
    async with aiohttp.ClientSession() as session, session.request(method, address) as response:
        await response.read()
        return response


@asynccontextmanager
async def browser_window():
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        try:
            yield await browser.new_context(viewport={"width": 1280, "height": 720})
        finally:
            await browser.close()
