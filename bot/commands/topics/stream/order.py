"""One action on a live stream, from whichever chat it came."""

from dataclasses import dataclass

from bot.broadcast.stream import Stream
from bot.broadcast.streams import Streams
from bot.broadcast.viewers import Viewer
from bot.reply import Block, Reply
from bot.request import Preferences
from core.errors import InputError, quoted
from core.text import Text

NOT_A_HOST = "That is for the stream's hosts: those with Manage Server, or with the role that they have named."
ON, OFF = ("on", "yes"), ("off", "no", "none")


@dataclass(frozen=True, slots=True)
class Order:
    streams: Streams
    stream: Stream
    viewer: Viewer
    verb: str
    text: str
    preferences: Preferences

    def switch(self) -> bool:
        if (word := self.text.strip().lower()) not in ON + OFF:
            lines = [f"/stream {self.verb} {state}" for state in ("on", "off")]
            raise InputError(f"Say '{self.verb} on' or '{self.verb} off'.", suggestions=lines)
        return word in ON

    def number(self, low: int, high: int, example: int) -> int:
        digits = self.text.strip().lstrip("#").removesuffix("seconds").removesuffix("s").strip()
        if not (digits.isdecimal() and len(digits) < 10 and low <= int(digits) <= high):
            raise InputError(f"'{self.verb}' takes a number, such as {example}, from {low} to {high:,}.")
        return int(digits)


def takes_nothing(verb: str, text: str) -> None:
    if text.strip():
        raise InputError(
            f"'{verb}' takes nothing after it, and you added {quoted(text)}.", suggestions=[f"/stream {verb}"]
        )


def told(headline: Text, *blocks: Block) -> Reply:
    return Reply(headline, blocks, private=True)
