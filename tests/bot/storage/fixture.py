"""Writes a small database of the current format, with a row in every table: `python -m tests.bot.storage.fixture`."""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.services import Services
from bot.storage import privacy, streams
from bot.storage.migrations import revisions
from tests.databases import Clock
from tests.studying import SERVER, Student

FORMATS = Path(__file__).parent / "formats"
OVERLAY_KEY = "an-overlay-key-for-tests"


async def populate(services):
    """`test_formats.py` expects all of this of every format, so only add to it."""
    ann, bob = Student(services, 1, "Ann", manages=True), Student(services, 2, "Bob")
    for line in ("/settings server british", "/settings german, clef bass", "/leaderboard join"):
        await ann.say(line)
    await ann.practise("daily")
    await ann.practise("intervals easy", right=False)
    await ann.say("/round chords 2q 600s")
    await ann.vote()
    await bob.vote(right=False)
    await ann.say("/round reveal")
    await ann.say("/round next")
    await bob.vote()  # and this question stays open
    await ann.say("/quiz cadences")  # as does this
    await privacy.note_memberships(services.database, 7000, [SERVER])
    await streams.start(services.database, SERVER, OVERLAY_KEY)
    await streams.choose(services.database, SERVER, {"role_id": 5, "cooldown": 10})
    await services.close()


def main():
    target = FORMATS / f"{revisions()[-1]}.db"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tritone.db")
        asyncio.run(populate(Services(lambda: path, clock=Clock())))
        with closing(sqlite3.connect(path)) as database:
            database.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM")
        FORMATS.mkdir(exist_ok=True)
        target.write_bytes(path.read_bytes())
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
