"""What dispatch hands back to a front end."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.reply import Reply


@dataclass(frozen=True, slots=True)
class Answer:
    command: str
    text: str
    reply: Reply
    redirected: bool = False  # the user typed something else, so show them `line`

    @property
    def line(self) -> str:
        """Running this gives the reply again."""
        return f"/{self.command} {self.text}".rstrip()


@dataclass(frozen=True, slots=True)
class Refusal:
    command: str | None
    error: str
    suggestions: tuple[str, ...] = ()  # command lines that work
    is_our_fault: bool = False


Outcome: TypeAlias = Answer | Refusal
