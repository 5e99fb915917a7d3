"""One user's settings, for a terminal look-up: read with the bare driver, since SQLAlchemy is slow to load."""

import asyncio
import json
from contextlib import closing
from pathlib import Path

from bot.storage.location import Location, Server

SERVER_WAIT = 0.5  # seconds

_QUERY = "SELECT choices FROM user_settings WHERE user_id = $1"


async def choices_of(location: Location, user_id: int) -> dict[str, str]:
    """Empty if the database is missing, locked or down. Nothing is created or written."""
    try:
        stored = await _ask(location, user_id) if isinstance(location, Server) else _read(location, user_id)
        return dict(json.loads(stored or "{}"))
    except Exception:  # whatever is wrong, the look-up goes on, and the next quiz names the cause
        return {}


def _read(path: Path, user_id: int) -> str | None:
    if not path.exists():
        return None
    import sqlite3

    with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", timeout=0.05, uri=True)) as connection:
        row = connection.execute(_QUERY, {"1": user_id}).fetchone()
    return row[0] if row else None


async def _ask(server: Server, user_id: int) -> str | None:
    import asyncpg

    async with asyncio.timeout(SERVER_WAIT):
        connection = await asyncpg.connect(server.dsn)
        try:
            stored: str | None = await connection.fetchval(_QUERY, user_id)
            await connection.close()
        finally:
            connection.terminate()
    return stored
