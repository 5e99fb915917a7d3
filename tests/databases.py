"""Empty databases for tests and benchmarks."""

import os
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from urllib.parse import urlsplit
from uuid import uuid4

POSTGRESQL = os.environ.get("TRITONE_TEST_POSTGRESQL")  # a server on which the tests may create databases
KINDS = ("sqlite", "postgresql") if POSTGRESQL else ("sqlite",)


class Clock:
    def __init__(self):
        self.now = datetime(2026, 3, 4, 12, tzinfo=UTC).timestamp()  # a Wednesday

    def __call__(self):
        self.now += 0.001
        return self.now


@asynccontextmanager
async def empty_database(kind, folder):
    if kind == "sqlite":
        yield f"sqlite:///{folder}/{uuid4().hex}.db"
        return
    import asyncpg

    name, server = f"tritone_test_{uuid4().hex}", await asyncpg.connect(POSTGRESQL)
    try:
        await server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(POSTGRESQL)._replace(path=name).geturl()
        finally:
            await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    finally:
        await server.close()
