"""Chooses between one answer, a batch and the prompt."""

import asyncio
import io
import os
import sys

from bot.commands.outcome import Answer
from bot.terminal.files import FileError
from bot.terminal.lines import piped_lines
from bot.terminal.session import Flags, Session

BAD_INPUT = 2
FAILURE = 1


def run(line: str | None, flags: Flags) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        # Not asyncio.run(), whose Ctrl-C handler would wait for a blocked read of standard input.
        return asyncio.new_event_loop().run_until_complete(_serve(line, flags))
    except FileError as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python flushes once more at exit, so give that somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILURE


async def _serve(line: str | None, flags: Flags) -> int:
    session = Session(flags, errors=sys.stdout if line is None else sys.stderr)
    try:
        return await _answer(line, session)
    finally:
        await session.services.close()


async def _answer(line: str | None, session: Session) -> int:
    if line is not None:
        outcome = await session.run(line)
        return 0 if isinstance(outcome, Answer) else BAD_INPUT if outcome.suggestions else FAILURE
    if sys.stdin.isatty() and sys.stdout.isatty():
        from bot.terminal.prompt import converse

        await converse(session)
    else:
        for piped in piped_lines():
            await session.run(piped)
            if not session.flags.json:
                print(flush=True)
    return 0
