"""The "Quiz me" action under a look-up. It names a topic, and so loads none of the engine."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from bot.reply import Action, Reply
from bot.request import Request

Result = TypeVar("Result")


def with_quiz(handler: Callable[[Request], Result], topic: str) -> Callable[[Request], Result | Reply]:
    """The action joins the last row of the reply's own."""

    def offering(request: Request) -> Result | Reply:
        reply = handler(request)
        if not isinstance(reply, Reply) or reply.form:
            return reply
        row = max((action.row for action in reply.actions), default=0)
        return replace(reply, actions=(*reply.actions, Action("Quiz me", f"/quiz {topic}", row)))

    return offering
