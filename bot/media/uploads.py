"""The worker that reads uploaded files. It is apart from the studio's, so a hard file never holds up a look-up."""

from collections.abc import Callable
from typing import TypeVar

from bot.media.jobs import Job, perform
from bot.media.pool import Limits, Pool, WorkFailed
from bot.media.scores.limits import SHORTEN
from bot.reply import File
from core.errors import InputError
from core.text import counted

T = TypeVar("T")

LIMITS = Limits(workers=1, queue=16, seconds=30.0, megabytes=450, idle_seconds=10.0)


class Uploads:
    """It starts its worker when there is a file, and keeps nothing."""

    def __init__(self, limits: Limits = LIMITS) -> None:
        self.pool = Pool("upload", limits)
        self._line: list[File] = []

    async def read(self, file: File, function: Callable[..., T], *arguments: object) -> T:
        """Raises `InputError` if `file` is too much for the worker, and `WorkFailed` if the fault is not the file's."""
        await self.pool.start()
        self._line.append(file)
        try:
            return await self.pool.call(function, *arguments)
        except WorkFailed as error:
            limits = self.pool.limits
            if error.cause == "timeout":
                late = f"That file took more than {limits.seconds:g} seconds, which is my limit. {SHORTEN}"
                raise InputError(f"{late} If it is short already, I was busy: try again.") from error
            if error.cause == "memory":
                large = f"That file needs more than {limits.megabytes} MB of memory, which is my limit."
                raise InputError(f"{large} {SHORTEN}") from error
            raise
        finally:
            del self._line[self._place(file)]

    async def render(self, job: Job, *, urgent: bool = False) -> File:
        return await self.pool.call(perform, job, urgent=urgent)

    def progress(self, file: File | None) -> str:
        if file is None:
            return "Fetching the file"
        if not any(other is file for other in self._line):
            return "Drawing the pictures"
        ahead = self._place(file)
        return f"Waiting behind {counted(ahead, 'other file')}" if ahead else "Reading and analyzing the score"

    def _place(self, file: File) -> int:
        return next(place for place, other in enumerate(self._line) if other is file)
