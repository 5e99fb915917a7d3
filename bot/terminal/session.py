"""Runs lines under one set of flags, and prints what comes back."""

from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from bot.commands.dispatch import dispatch
from bot.commands.line import split_line
from bot.commands.outcome import Outcome, Refusal
from bot.request import DEFAULT_PREFERENCES, Request
from bot.services import Services
from bot.settings import database_location
from bot.terminal import files, output


@dataclass(frozen=True, slots=True)
class Flags:
    json: bool = False
    why: bool = False
    save: Path | None = None
    attach: Path | None = None


class Session:
    def __init__(self, flags: Flags, errors: TextIO) -> None:
        self.flags = flags
        self.preferences = DEFAULT_PREFERENCES
        self.services = Services(database_location)
        self._errors = errors
        self._attachment = files.read_attachment(flags.attach) if flags.attach else None

    async def run(self, line: str) -> Outcome:
        name, text = split_line(line)
        outcome = await dispatch(name, Request(text, self.preferences, self._attachment, services=self.services))
        self._show(outcome)
        return outcome

    def _show(self, outcome: Outcome) -> None:
        flags, conventions = self.flags, self.preferences.conventions
        if isinstance(outcome, Refusal):
            if flags.json:
                print(output.refusal_json(outcome), flush=True)
            else:
                print(output.refusal_text(outcome), file=self._errors, flush=True)
            return
        saved = files.save(outcome.reply, self.preferences, flags.save) if flags.save else []
        form = output.answer_json if flags.json else output.answer_text
        print(form(outcome, conventions, flags.why, saved), flush=True)
