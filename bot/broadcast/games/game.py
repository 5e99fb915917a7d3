"""What every game shares: a poll with a countdown and a live tally, and pauses that the host can cut short."""

import asyncio
import time
from contextlib import suppress

from bot.broadcast.display import Display, Part
from bot.broadcast.games.poll import Poll
from bot.reply import Reply
from bot.request import Preferences

GRACE = 5.0  # seconds after the countdown: viewers see it late, by the stream's delay
TALLY_EVERY = 0.25
REVEAL = 9.0
SECOND_HEARING_FROM = 14  # seconds in the window


class Game:
    def __init__(self, display: Display, title: str, rounds: int, seconds: float, preferences: Preferences) -> None:
        self.title, self.rounds, self.seconds, self.preferences = title, rounds, seconds, preferences
        self.round = 0
        self.poll: Poll | None = None
        self.begun = asyncio.Event()  # the first question is on screen, or the game is over
        self._display = display
        self._panel: Part = {}
        self._sound: bytes | None = None
        self._hurry = asyncio.Event()

    async def run(self) -> None:
        try:
            await self._play()
        finally:
            if self.poll:
                self.poll.is_open = False

    def question(self) -> Reply:
        """The open question, with its picture or sound, for those who play from a chat that can show them."""
        raise NotImplementedError

    def hurry(self) -> None:
        self._hurry.set()

    def play_again(self) -> bool:
        self._display.play(self._panel.get("id"), self._sound)
        return self._sound is not None

    async def _play(self) -> None:
        raise NotImplementedError

    async def _ask(self, poll: Poll, panel: Part, sound: bytes | None) -> None:
        """Returns when the poll has closed."""
        self.poll, self.round = poll, self.round + 1
        self._hurry.clear()
        clock = {"ends": time.time() + self.seconds, "seconds": self.seconds}
        self._present({"id": poll.id, "step": f"{self.round} of {self.rounds}", **clock, **panel}, sound)
        self.begun.set()
        loop = asyncio.get_running_loop()
        closes = loop.time() + self.seconds + GRACE
        replay = loop.time() + self.seconds / 2 if self.seconds >= SECOND_HEARING_FROM else closes
        while (left := closes - loop.time()) > 0 and not await self._pause(min(left, TALLY_EVERY)):
            self._display.put(tally=self._tally())
            if replay <= loop.time() < closes:
                replay = closes
                self.play_again()
        poll.is_open = False

    def _present(self, panel: Part, sound: bytes | None) -> None:
        self._panel, self._sound = {"topic": self.title, **panel}, sound
        self._display.put(game=self._panel, tally=self._tally())
        self.play_again()

    def _tally(self) -> Part | None:
        return {"counts": self.poll.counts, "total": self.poll.total} if self.poll else None

    async def _pause(self, seconds: float) -> bool:
        """True if the host cut it short."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._hurry.wait()
        hurried = self._hurry.is_set()
        self._hurry.clear()
        return hurried
