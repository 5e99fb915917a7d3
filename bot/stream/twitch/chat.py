"""What a line of Twitch chat does. A reply never repeats a viewer's words: the bot's account answers for it."""

import asyncio
import logging
import re
from collections.abc import Coroutine
from contextlib import suppress

from bot.broadcast.cards import READ_ONLY_MUSIC, can_be_shown, card_of
from bot.broadcast.stream import Stream
from bot.broadcast.streams import Streams
from bot.broadcast.viewers import Viewer, clean_name
from bot.commands import catalog
from bot.commands.command import Command
from bot.commands.line import split_line
from bot.commands.outcome import Refusal
from bot.commands.topics.stream import hosting
from bot.commands.topics.stream.order import Order
from bot.plain import block_lines
from bot.settings import TwitchSettings
from bot.storage.errors import StorageError
from bot.stream.twitch.connection import Connection
from bot.stream.twitch.irc import Message
from core.errors import InputError
from core.text import write

MOST_AT_ONCE = 8  # viewers' look-ups, so that a raid cannot fill the workers' queue
LOOK_UP_GAP = 0.02  # seconds for which each keeps its place afterwards

# Chat clients add one of these so that Twitch lets a message be sent twice.
_PADDING = dict.fromkeys(map(ord, "\U000e0000\u034f"))
_COMMAND = re.compile(r"!(\w{1,20})(?:\s+(.*))?", re.DOTALL)

log = logging.getLogger(__name__)


class Chat:
    def __init__(self, streams: Streams, settings: TwitchSettings) -> None:
        self.connection = Connection(settings, self._heard)
        self._streams = streams
        self._by_channel: dict[str, list[Stream]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        self._start(self.connection.run())
        try:
            while True:
                self._streams.changed.clear()
                self._by_channel = {}
                for stream in self._streams:
                    if stream.options.twitch:
                        self._by_channel.setdefault(stream.options.twitch, []).append(stream)
                self.connection.want(frozenset(self._by_channel))
                await self._streams.changed.wait()
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def _heard(self, message: Message) -> None:
        for stream in self._by_channel.get(message.channel, ()):
            if message.command == "PRIVMSG":
                self._said(stream, message)
            elif message.command == "CLEARCHAT" and (banned := message.tags.get("target-user-id")):
                stream.forget(f"twitch:{banned}")

    def _said(self, stream: Stream, message: Message) -> None:
        text, poll = message.text.translate(_PADDING).strip(), stream.game.poll if stream.game else None
        if not (text.startswith("!") or (poll and poll.is_open)):
            return
        if message.tags.get("reply-parent-msg-id") and text.startswith("@"):
            text = text.partition(" ")[2]
        name = clean_name(message.tags.get("display-name", ""), clean_name(message.nick))
        viewer = Viewer(f"twitch:{message.tags.get('user-id') or message.nick}", name, message.is_from_host)
        match = _COMMAND.fullmatch(text)
        word, rest = (match[1].lower(), match[2] or "") if match else ("", "")
        is_choice = poll is not None and not rest and word.upper() in poll.markers
        command = catalog.find(word) if word and not is_choice else None
        if word in ("answer", "vote"):
            with suppress(InputError):  # thousands may answer, so none gets a reply
                if poll:
                    poll.answer(viewer, rest)
        elif word == "stream":
            if viewer.is_host:
                self._start(self._order(stream, viewer, message, rest))
        elif command and can_be_shown(command.name):
            if viewer.is_host or len(self._tasks) <= MOST_AT_ONCE:
                self._start(self._look_up(stream, viewer, message, command, rest))
        elif word == "tritone":
            self._help(stream, viewer, message)
        elif poll:
            poll.overhear(viewer, text.removeprefix("!"))

    def _help(self, stream: Stream, viewer: Viewer, message: Message) -> None:
        with suppress(InputError):
            stream.queue.take_turn(viewer, min(stream.options.cooldown, 5))
            names = " ".join(f"!{name}" for name in catalog.NAMES if can_be_shown(name))
            self._reply(message, f"Try !scale C# locrian. I know {names}. In a game, just type your choice.")

    async def _look_up(self, stream: Stream, viewer: Viewer, message: Message, command: Command, text: str) -> None:
        preferences, line = self._streams.preferences(stream), command.line(text)
        # A viewer who asks too soon, or finds the queue full, is not told: that would be a way to flood the chat.
        with suppress(InputError):
            outcome = await (
                stream.look_up(line, preferences) if viewer.is_host else stream.ask(viewer, line, preferences)
            )
            if isinstance(outcome, Refusal):
                self._reply(message, f"I couldn't read that. Try {_hint(command, outcome)}")
            else:
                card = card_of(outcome, preferences)
                self._reply(message, card.one_line())
                if viewer.is_host:
                    await stream.show(card)
                else:
                    stream.submit(card, viewer)
            await asyncio.sleep(LOOK_UP_GAP)

    async def _order(self, stream: Stream, viewer: Viewer, message: Message, text: str) -> None:
        """A moderator runs the screen, but cannot see the address, stop the stream or change who hosts it."""
        verb, rest = split_line(text)
        if verb.lower() not in hosting.VERBS:
            self._reply(message, f"After !stream comes one of: {', '.join(hosting.VERBS)}.")
            return
        preferences = self._streams.preferences(stream)
        try:
            reply = await hosting.carry_out(Order(self._streams, stream, viewer, verb.lower(), rest, preferences))
        except (InputError, StorageError) as error:
            problem = str(error)
            self._reply(message, "I couldn't read that." if rest and re.search("'.*'", problem) else problem)
        else:
            lines = [
                write(reply.headline, preferences.conventions),
                *block_lines(reply.blocks, preferences.conventions),
            ]
            self._reply(message, " | ".join(lines))

    def _reply(self, message: Message, text: str) -> None:
        self.connection.say(message.channel, message.nick, text)

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A command from Twitch failed.", exc_info=error)


def _hint(command: Command, refusal: Refusal) -> str:
    """A suggestion is the viewer's own line, mended. It is safe only if every word of it had to be music."""
    safe = (line for line in refusal.suggestions if split_line(line)[0] in READ_ONLY_MUSIC)
    return "!" + next(safe, command.line(command.examples[0]))[1:]
