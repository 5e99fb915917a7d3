"""Looks at a database without changing it."""

import asyncio

from sqlalchemy import text

from bot.storage.database import Database
from bot.storage.errors import StorageError

PING_WAIT = 2.0  # seconds


async def trouble_with(database: Database) -> str | None:
    """Finishes "The database...". A failed write counts until one succeeds, since a full disk can still be read."""
    try:
        async with asyncio.timeout(PING_WAIT), database.reading() as connection:
            await connection.execute(text("SELECT version_num FROM alembic_version"))
    except TimeoutError:
        return database.trouble or "is locked or too slow to answer"
    except StorageError:
        return database.trouble or "cannot be used"
    return database.trouble
