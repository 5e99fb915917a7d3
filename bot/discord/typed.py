"""Finds the command, if there is one, in an ordinary message."""

import re

import discord

from bot.commands import catalog
from bot.commands.line import split_line
from bot.discord.question import Question, caller_of

_SLASHED = re.compile(r"[\s`]*/\w")


def question_in(message: discord.Message, bot_id: int) -> Question | None:
    if message.author.bot or message.is_system():
        return None
    # `message.mentions` would also count a reply to one of our answers, which is usually meant for other people.
    text, mentions = re.subn(rf"<@!?{bot_id}>[,:]?", "", message.content)
    lines = lines_to_try(text, addressed=bool(mentions) or isinstance(message.channel, discord.DMChannel))
    if not lines:
        return None
    command = catalog.find(split_line(lines[0])[0])
    attachment = message.attachments[0] if message.attachments and command and command.reads_attachment else None
    return Question(caller_of(message), lines[0], attachment, fallback=lines[1] if lines[1:] else None)


def lines_to_try(text: str, *, addressed: bool) -> tuple[str, ...]:
    """`key of Am F C G?` starts with a command's name, so it is tried as that command and then as a question."""
    slashed = _SLASHED.match(text) is not None
    if not addressed:
        return (text,) if slashed and catalog.find(split_line(text)[0]) else ()
    if not text.strip():
        return ("/help",)
    ask = catalog.find("ask")
    if slashed or ask is None:
        return (text,)
    command, question = catalog.find(split_line(text)[0]), ask.line(text.strip())
    if command is None:
        return (question,)
    return (text,) if command is ask else (text, question)
