"""Every question passes through here: it is run, composed into a post and delivered with its files."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

import aiohttp
import discord

from bot.commands import catalog
from bot.commands.dispatch import apology, dispatch
from bot.commands.line import split_line
from bot.commands.outcome import Answer, Outcome, Refusal
from bot.discord.compose import compose, refusal_post
from bot.discord.post import Post, in_full
from bot.discord.progress import showing_progress
from bot.discord.question import Question, build_request, command_of
from bot.discord.responders import Place, Responder
from bot.media.jobs import Job
from bot.media.pool import WorkFailed
from bot.media.studio import Studio
from bot.reply import File
from bot.request import LOCAL_CALLER, Preferences, Request
from bot.services import Services
from bot.storage.errors import StorageError
from core.conventions import DEFAULT
from core.errors import InputError
from core.text import write
from core.working import Working

PICTURE_WAIT = 0.7  # seconds from the question; after that the text goes first
LAST_ANSWERS_WAIT = 5.0  # seconds; Docker kills a container ten seconds after asking it to stop
NO_MUSIC = "I found no chords, notes, numerals or frets in that message."

Render: TypeAlias = Callable[..., Awaitable[File]]  # as `Studio.render`

log = logging.getLogger(__name__)


class Desk:
    def __init__(self, studio: Studio, services: Services) -> None:
        self._studio = studio
        self._services = services
        self._serving: set[asyncio.Task[object]] = set()
        self._awaiting_files: dict[int | None, Responder] = {}  # by the id of the message that they are for

    async def serve(self, question: Question, responder: Responder) -> None:
        """Never raises, so that one failing question cannot affect another."""
        task = asyncio.current_task()
        assert task is not None
        self._serving.add(task)
        try:
            question, command = self._as_chosen(question, responder.place), command_of(question)
            private = question.private or bool(command and command.private)
            prepare = self._prepare_upload if question.attachment else self._prepare
            post = await responder.in_time(prepare(question, responder), private=private)
            await self._deliver(post, responder)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            log.warning("An answer did not reach Discord: %s", without_address(error))
        except Exception as error:
            refusal = apology(None, error)
            if responder.message_id is None:
                with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
                    await responder.send(refusal_post(refusal, DEFAULT))
        finally:
            self._serving.discard(task)

    async def announce(self, answer: Answer, preferences: Preferences, responder: Responder) -> None:
        """Deliver an answer that nobody has just asked for. Unlike `serve`, it raises what Discord does."""
        post = compose(answer, Question(LOCAL_CALLER, answer.line), Request(preferences=preferences), responder.place)
        await self._deliver(replace(post, replaces=True), responder)

    async def finish(self) -> None:
        """Give the answers that are under way a moment to arrive."""
        with suppress(TimeoutError):
            async with asyncio.timeout(LAST_ANSWERS_WAIT):
                while self._serving:
                    await asyncio.wait(self._serving)

    def _as_chosen(self, question: Question, place: Place) -> Question:
        """A button under someone's own private message, such as Share, has already settled who sees its answer."""
        may_hide = place.allows_privacy and not place.alone and not place.under_own_message
        hidden = may_hide and self._services.choices.wants_privacy(question.caller)
        return replace(question, private=True) if hidden else question

    async def _prepare(self, question: Question, responder: Responder) -> Post:
        request, address = Request(), responder.address
        try:
            request = await build_request(question, self._services, str(address) if address else None)
            outcome = await self._outcome(question, request)
            working = await self._working(outcome) if question.aspect == "why" else ()
        except InputError as error:
            outcome, working = Refusal(None, write(error.message, request.conventions)), ()
        except WorkFailed as error:
            outcome, working = Refusal(None, str(error)), ()
        post = compose(outcome, question, request, responder.place, working)
        # The file is all that Hear, Piano or Guitar has to show, so it is worth a deferral.
        return post if question.aspect == "answer" else await self._with_files(post, urgent=True)

    async def _prepare_upload(self, question: Question, responder: Responder) -> Post:
        """Its pictures are drawn in the uploads' worker too, which keeps them out of the studio's cache."""
        request, uploads = Request(), self._services.uploads
        async with showing_progress(responder, lambda: uploads.progress(request.attachment)):
            try:
                request = await build_request(question, self._services, None)
                outcome = await self._run(question.line, request)
            except InputError as error:
                outcome = Refusal(None, write(error.message, request.conventions))
            post = compose(outcome, question, request, responder.place)
            return await self._with_files(post, urgent=True, render=uploads.render)

    async def _outcome(self, question: Question, request: Request) -> Outcome:
        line: str | None = await question.fetch_line() if question.fetch_line else question.line
        if question.explain:
            line = await self._studio.call(question.explain, question.line, request.conventions)
        if line is None:
            return Refusal(None, NO_MUSIC, ("/help",))
        outcome = await self._run(line, request)
        if isinstance(outcome, Refusal) and question.fallback:
            second = await self._run(question.fallback, request)
            return second if isinstance(second, Answer) else outcome
        return outcome

    async def _run(self, line: str, request: Request) -> Outcome:
        name, text = split_line(line)
        return await dispatch(name, replace(request, text=text), self._studio.call)

    async def _working(self, outcome: Outcome) -> Working:
        if not isinstance(outcome, Answer) or outcome.reply.why is None:
            return ()
        command = catalog.find(outcome.command)
        is_slow = command is not None and command.is_slow_for(outcome.text)
        return await self._studio.call(outcome.reply.why) if is_slow else outcome.reply.why()

    async def _deliver(self, post: Post, responder: Responder) -> None:
        if post.form and await responder.open_form(post):
            return
        if post.replaces:
            self._awaiting_files.pop(responder.place.message_id, None)
        if not post.jobs:
            await _send(post, responder)
            return
        finishing = asyncio.create_task(self._with_files(post))
        try:
            await asyncio.wait([finishing], timeout=PICTURE_WAIT - responder.elapsed)
            if finishing.done():
                await _send(finishing.result(), responder)
            elif await _send(post, responder):
                await self._add_files(finishing, responder)
        finally:
            finishing.cancel()

    async def _add_files(self, finishing: asyncio.Task[Post], responder: Responder) -> None:
        """Unless a button has replaced the message in the meantime."""
        self._awaiting_files[responder.message_id] = responder
        try:
            await asyncio.wait([finishing])
        finally:
            if still_ours := self._awaiting_files.get(responder.message_id) is responder:
                del self._awaiting_files[responder.message_id]
        if still_ours:
            await responder.edit(in_full(finishing.result()))

    async def _with_files(self, post: Post, *, urgent: bool = False, render: Render | None = None) -> Post:
        render = render or self._studio.render
        made = await asyncio.gather(*(self._file_or_note(job, post, urgent, render) for job in post.jobs))
        files = tuple(file for file in made if isinstance(file, File))
        notes = tuple(note for note in made if isinstance(note, str))
        return replace(post, files=files + post.files, notes=post.notes + notes, jobs=())

    async def _file_or_note(self, job: Job, post: Post, urgent: bool, render: Render) -> File | str:
        missing = {"sound": "No sound", "midi": "No MIDI file"}.get(job.kind, "No picture")
        try:
            return await render(job, urgent=urgent)
        except InputError as error:
            return f"{missing}: {write(error.message, post.conventions)}"
        except WorkFailed as error:
            return f"{missing}: {error}"
        except Exception as error:
            return f"{missing}: {apology(None, error).error}"


async def _send(post: Post, responder: Responder) -> bool:
    whole = await responder.send(post)
    if post.on_sent and responder.address:
        with suppress(StorageError):  # the address that the request gave still stands
            await post.on_sent(str(responder.address))
    return whole


def without_address(error: Exception) -> str:
    """aiohttp's messages can hold the address of a request, and an interaction's token is part of that."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
