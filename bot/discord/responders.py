"""The two ways to put a post on Discord: answering an interaction, and replying to a message."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import discord

from bot.discord import forms
from bot.discord.address import Address
from bot.discord.post import Contents, Post, as_plain_text, in_full, without_files

T = TypeVar("T")

DEFER_AFTER = 1.5  # seconds, of the three that Discord allows for a first response
LARGE_UPLOAD = 2**19  # bytes; uploading more than this could use up the rest of those three seconds
TOO_LARGE = 413

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Place:
    """Where a question was asked, as far as that decides who sees the answer."""

    alone: bool  # in a DM with the bot
    allows_privacy: bool = True
    under_own_message: bool = False  # on a message that nobody else can see
    under_shared_message: bool = False
    message_id: int | None = None  # of the message whose button was pressed


class Responder(ABC):
    def __init__(self, place: Place) -> None:
        self.place = place
        self.message_id: int | None = None  # of the post, once it is sent
        self.result = "undelivered"  # for the metrics
        self.answered_after: float | None = None  # seconds
        self.on_first_response: Callable[[], None] = lambda: None
        self.is_deferred = False
        self.refusals = 0  # for want of a permission
        self._arrived = time.monotonic()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._arrived

    @property
    def is_due(self) -> bool:
        """Discord's deadline for a first response is running."""
        return False

    @property
    def address(self) -> Address | None:
        """Of the post, as far as that is known yet."""
        return None

    async def in_time(self, work: Awaitable[T], *, private: bool, patience: float | None = None) -> T:
        """Wait for `work` without missing Discord's deadline. `private` is a guess at who will see the answer.

        `patience` is the seconds from the question after which to defer, if not the usual.
        """
        return await work

    async def show_progress(self, text: str) -> None:
        """A line that the post will replace, where there is a way to show one."""
        return

    async def open_form(self, post: Post) -> bool:
        """False where Discord does not allow it."""
        return False

    async def send(self, post: Post) -> bool:
        """Get the words through, at least. False if the files had to be left out."""
        layouts: list[Callable[[Post], Contents]] = [in_full, without_files, as_plain_text]
        code = None
        while True:
            layout = layouts.pop(0)
            contents = layout(post)
            try:
                await self._send(contents, post)
                self._note_delivery(post)
                if code is not None:
                    log.warning("Discord refused an answer (code %d), so a plainer one went in its place.", code)
                return layout is in_full
            except discord.HTTPException as error:
                self.refusals += error.status == 403
                if not layouts or error.status not in (400, 403, TOO_LARGE):
                    raise
                code = error.code

    def _note_delivery(self, post: Post) -> None:
        self.result = "failed" if post.is_our_fault else "refused" if post.failed else "answered"
        self.answered_after = self.elapsed

    @abstractmethod
    async def _send(self, contents: Contents, post: Post) -> None: ...

    @abstractmethod
    async def edit(self, contents: Contents) -> None:
        """Change the post that was sent."""


class MessageResponder(Responder):
    def __init__(self, message: discord.Message) -> None:
        alone = isinstance(message.channel, discord.DMChannel)
        super().__init__(Place(alone, allows_privacy=alone))
        self._message = message
        self._sent: discord.Message | None = None

    @property
    def address(self) -> Address | None:
        return Address(self._sent.channel.id, self._sent.id) if self._sent else None

    async def show_progress(self, text: str) -> None:
        if self._sent:
            await self._sent.edit(content=text)
        else:
            self._sent = await self._message.channel.send(text)

    async def _send(self, contents: Contents, post: Post) -> None:
        if self._sent:  # the line that showed progress
            self.message_id = self._sent.id
            await self.edit(contents)
            return
        # Quoting the question takes one more permission, so the plainest answer does without.
        quoted = self._message.to_reference(fail_if_not_exists=False) if contents.embeds else None
        self._sent = await self._message.channel.send(
            contents.text,
            embeds=contents.embeds,
            files=contents.files,
            view=contents.view,
            reference=quoted,  # type: ignore[arg-type]
        )
        self.message_id = self._sent.id

    async def edit(self, contents: Contents) -> None:
        assert self._sent is not None
        nobody = discord.AllowedMentions.none()  # an edit without text does not take the client's setting
        await self._sent.edit(
            content=contents.text,
            embeds=contents.embeds,
            attachments=contents.files,
            view=contents.view,
            allowed_mentions=nobody,
        )


class InteractionResponder(Responder):
    def __init__(self, interaction: discord.Interaction) -> None:
        alone, under = interaction.context.dm_channel, interaction.message
        place = Place(alone)
        if under is not None:
            own = alone or under.flags.ephemeral
            place = replace(place, under_own_message=own, under_shared_message=not own, message_id=under.id)
        super().__init__(place)
        self._interaction = interaction
        self._thinking_privately: bool | None = None  # None unless a "thinking" message stands in for the post
        self._follow_up_id: int | None = None

    @property
    def address(self) -> Address:
        interaction = self._interaction
        return Address(interaction.channel_id, self.message_id, interaction.application_id, interaction.token)

    @property
    def is_due(self) -> bool:
        return not self._interaction.response.is_done()

    async def in_time(self, work: Awaitable[T], *, private: bool, patience: float | None = None) -> T:
        task = asyncio.ensure_future(work)
        try:
            await asyncio.wait([task], timeout=(patience or DEFER_AFTER) - self.elapsed)
            if not task.done():
                await self._defer(private)
            return await task
        finally:
            task.cancel()

    async def show_progress(self, text: str) -> None:
        if self._thinking_privately is not None:
            await self._interaction.edit_original_response(content=text)

    async def _defer(self, private: bool) -> None:
        response = self._interaction.response
        if response.is_done():
            return
        if self.place.under_own_message:
            await response.defer()  # silently, since the answer may replace that message
        else:
            await response.defer(thinking=True, ephemeral=private)
            self._thinking_privately = private
        self.is_deferred = True
        self.on_first_response()

    async def open_form(self, post: Post) -> bool:
        interaction = self._interaction
        if post.form is None or interaction.response.is_done():
            return False
        if interaction.type is discord.InteractionType.modal_submit:  # a form cannot answer a form
            return False
        await interaction.response.send_modal(forms.modal(post.form, post.conventions, post.private))
        self._note_delivery(post)
        return True

    async def _send(self, contents: Contents, post: Post) -> None:
        interaction = self._interaction
        if sum(len(file.content) for file in post.files) > LARGE_UPLOAD:
            await self._defer(post.private)
        if not interaction.response.is_done():
            await self._respond(contents, post)
        elif post.replaces or self._thinking_privately == post.private:
            await self.edit(contents)
        elif self._thinking_privately is None:
            await self._follow_up(contents, post)
        else:
            # Privacy was fixed by the deferral, and a follow-up would inherit it while that is still "thinking".
            await interaction.edit_original_response(content="Answered below.")
            await self._follow_up(contents, post)
            await interaction.delete_original_response()

    async def _respond(self, contents: Contents, post: Post) -> None:
        response, text, embeds, view = self._interaction.response, contents.text, contents.embeds, contents.view
        if post.replaces:
            sent = await response.edit_message(content=text, embeds=embeds, attachments=contents.files, view=view)
        else:
            sent = await response.send_message(
                text, embeds=embeds, files=contents.files, view=view, ephemeral=post.private
            )
        self.message_id = sent.message_id if sent else None
        self.on_first_response()

    async def _follow_up(self, contents: Contents, post: Post) -> None:
        sent = await self._interaction.followup.send(
            contents.text or "",
            embeds=contents.embeds,
            files=contents.files,
            view=contents.view,
            ephemeral=post.private,
            wait=True,
        )
        self.message_id = self._follow_up_id = sent.id

    async def edit(self, contents: Contents) -> None:
        interaction, text, embeds, files = self._interaction, contents.text, contents.embeds, contents.files
        if self._follow_up_id:
            await interaction.followup.edit_message(
                self._follow_up_id, content=text, embeds=embeds, attachments=files, view=contents.view
            )
        else:
            edited = await interaction.edit_original_response(
                content=text, embeds=embeds, attachments=files, view=contents.view
            )
            self.message_id = edited.id
