"""How each kind of database is connected to, and what its failures mean."""

import os
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event, exc
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage.location import Location, Server

LOCK_WAIT = 2.0  # seconds that SQLite waits for another program's lock
CONNECT_WAIT = 2.0
CONNECTIONS = 8

# By SQLite's name for the error, or by PostgreSQL's SQLSTATE. The first prefix that fits wins.
_CAUSES = (
    (("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "40"), "is locked by another program"),
    (("SQLITE_FULL", "53100"), "has run out of disk space"),
    (("SQLITE_NOTADB", "SQLITE_CORRUPT", "XX"), "is damaged, or is not a database"),
    (("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM", "25006", "42501"), "cannot be written to"),
    (("SQLITE_IOERR", "58"), "is on a disk that is full or failing"),
    (("28",), "refused my login"),
    (("3D000",), "does not exist on its server"),
    (("08", "53", "57"), "is not reachable"),
)


def engine_for(location: Location) -> AsyncEngine:
    return _postgresql(location) if isinstance(location, Server) else _sqlite(location)


async def connect_to(server: Server) -> Any:
    """asyncpg reads the address itself, since SQLAlchemy would not pass on options such as `sslmode`."""
    import asyncpg

    try:
        return await asyncpg.connect(server.dsn, timeout=CONNECT_WAIT)
    except (TimeoutError, ValueError, OverflowError, asyncpg.InterfaceError) as error:
        raise ConnectionError(type(error).__name__) from None  # its message may quote the address


def create_private_file(path: Path) -> None:
    """SQLite gives its journal the same permissions."""
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))


def cause_of(error: BaseException) -> str | None:
    """Finishes "The database...". None for a fault in our own code, such as a bad query."""
    if isinstance(error, TimeoutError | exc.TimeoutError):
        return "is locked or too slow to answer"
    original = error.orig if isinstance(error, exc.DBAPIError) else error
    code = getattr(original, "sqlite_errorname", None) or getattr(original, "sqlstate", None) or ""
    if cause := next((cause for prefixes, cause in _CAUSES if code.startswith(prefixes)), None):
        return cause
    if isinstance(error, OSError):
        return f"cannot be opened ({error.strerror})" if error.filename else "is not reachable"
    lost = isinstance(error, exc.InterfaceError) or getattr(error, "connection_invalidated", False)
    return "is not reachable" if lost else None


def _sqlite(path: Path) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        # With no isolation level the driver begins nothing, and `Database` begins each write itself.
        connect_args={"timeout": LOCK_WAIT, "isolation_level": None},
        pool_size=CONNECTIONS // 2,
        max_overflow=0,
        hide_parameters=True,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def _postgresql(server: Server) -> AsyncEngine:
    return create_async_engine(
        "postgresql+asyncpg://",
        async_creator=lambda: connect_to(server),
        pool_size=CONNECTIONS,
        max_overflow=0,
        pool_pre_ping=True,  # so that the first answer after the server restarts is not refused
        hide_parameters=True,
    )
