"""What a front end hands to a command."""

from dataclasses import dataclass

from bot.reply import File
from core.conventions import DEFAULT, Conventions
from core.passage import Clef

ATTACHMENT_LIMIT = 10 * 2**20


@dataclass(frozen=True, slots=True)
class Preferences:
    conventions: Conventions = DEFAULT
    clef: Clef | None = None  # None lets the range decide
    tuning: str = "guitar"  # the name of an instrument or tuning, or its open strings


DEFAULT_PREFERENCES = Preferences()


@dataclass(frozen=True, slots=True)
class Request:
    text: str = ""  # as typed, without the command's name
    preferences: Preferences = DEFAULT_PREFERENCES
    attachment: File | None = None

    @property
    def conventions(self) -> Conventions:
        return self.preferences.conventions
