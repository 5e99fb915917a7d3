"""Finds the command, if there is one, in an ordinary message."""

import re

import discord

from bot.commands import catalog
from bot.commands.line import split_line
from bot.discord.question import Question, caller_of
from bot.discord.scores import is_score, likeliest_score

_SLASHED = re.compile(r"[\s`]*/\w")


def question_in(message: discord.Message, bot_id: int) -> Question | None:
    if message.author.bot or message.is_system():
        return None
    # `message.mentions` would also count a reply to one of our answers, which is usually meant for other people.
    text, mentions = re.subn(rf"<@!?{bot_id}>[,:]?", "", message.content)
    addressed = bool(mentions) or isinstance(message.channel, discord.DMChannel)
    lines = lines_to_try(text, addressed=addressed)
    if not lines:
        return None
    if file := likeliest_score(message):
        command = catalog.find(split_line(text)[0])
        if (
            command
            and command.reads_attachment
            and (is_score(file) or not split_line(text)[1] or command.name == "score")
        ):
            return Question(caller_of(message), text, file)
        # A photo beside a question leaves the question to be answered.
        if addressed and not _SLASHED.match(text) and (is_score(file) or not text.strip()):
            return Question(caller_of(message), f"/score {text.strip()}", file)
    return Question(caller_of(message), lines[0], fallback=lines[1] if lines[1:] else None)


def lines_to_try(text: str, *, addressed: bool) -> tuple[str, ...]:
    """`key of Am F C G?` starts with a command's name, so it is tried as that command and then as a question."""
    slashed = _SLASHED.match(text) is not None
    if not addressed:
        return (text,) if slashed and catalog.find(split_line(text)[0]) else ()
    if not text.strip():
        return ("/help",)
    if slashed:
        return (text,)
    command, question = catalog.find(split_line(text)[0]), f"/ask {text.strip()}"
    if command is None:
        return (question,)
    return (text,) if command.name == "ask" else (text, question)
