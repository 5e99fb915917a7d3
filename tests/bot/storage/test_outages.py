import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import event, text

from bot.services import Services
from bot.storage.errors import StorageError
from bot.storage.location import Server, locate
from tests.studying import Student


@pytest.fixture
async def at():
    opened = []
    yield lambda url: opened.append(Services(lambda: locate(url))) or Student(opened[-1])
    for services in opened:
        await services.close()


def test_addresses_are_read_in_their_usual_forms():
    for scheme in ("postgres", "postgresql", "postgresql+asyncpg"):
        assert locate(f"{scheme}://a:b@host/db?sslmode=require") == Server("postgresql://a:b@host/db?sslmode=require")
    assert locate("sqlite:////var/my bot.db") == locate("sqlite+aiosqlite:////var/my bot.db") == Path("/var/my bot.db")
    assert locate("sqlite:///bot.db") == Path.cwd() / "bot.db"
    for url in ("mysql://a:secret@host/db", "sqlite://", "sqlite:///:memory:", "bot.db"):
        with pytest.raises(StorageError, match="must look like"):
            locate(url)


async def test_a_server_that_is_down_is_named_once_without_its_password(at, caplog):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        student = at(f"postgresql://bot:hunter2@127.0.0.1:{closed.getsockname()[1]}/db")
        for line in ("/quiz", "/progress", "/round", "/settings german"):
            assert "database is not reachable" in (await student.refused(line)).error
    assert (await student.say("/scale B major")).data["tonic"] == "B"
    assert len(caplog.records) == 1
    assert "hunter2" not in caplog.text


async def test_a_locked_database_refuses_the_answer_which_then_counts_once(services, monkeypatch):
    monkeypatch.setattr("bot.storage.engines.LOCK_WAIT", 0.05)
    student, locker = Student(services), Services(lambda: services.database.location)
    choice = (await student.say("/quiz intervals")).actions[0].line
    async with locker.database.writing() as connection:
        await connection.execute(text("UPDATE questions SET course = course"))
        with monkeypatch.context() as hurry:
            hurry.setattr("bot.storage.database.PATIENCE", 0.3)
            assert "locked" in (await student.refused(choice)).error
    await locker.close()
    assert (await student.say(choice)).data["counted"]
    assert (await student.progress())[1] == 1
    assert services.database.trouble is None


async def test_it_carries_on_when_postgresql_drops_its_connections(services):
    if services.database.is_sqlite:
        return pytest.skip("SQLite has no connections to drop")
    student, other = Student(services), Services(lambda: services.database.location)
    await student.say("/round intervals")
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    async with other.database.writing() as connection:
        await connection.execute(text(f"SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity WHERE {others}"))
    await other.close()
    assert (await student.vote()).data["counted"]
    return None


async def test_a_full_disk_is_named_and_loses_nothing(at, tmp_path):
    student = at(f"sqlite:///{tmp_path}/bot.db")
    await student.practise()
    engine = student.services.database.engine

    def fill(connection, _):
        connection.cursor().execute("PRAGMA max_page_count = 1")  # it stops at the size that the file has

    event.listen(engine.sync_engine, "connect", fill)
    await engine.dispose()
    outcomes = [await student.run("/quiz intervals") for _ in range(10)]
    assert any("disk space" in getattr(outcome, "error", "") for outcome in outcomes)
    event.remove(engine.sync_engine, "connect", fill)
    await engine.dispose()
    await student.practise()
    assert await student.progress() == (2, 2)


async def test_a_file_that_is_no_database_is_left_alone(at, tmp_path):
    (path := tmp_path / "notes.txt").write_text("My notes. " * 100)
    assert "not a database" in (await at(f"sqlite:///{path}").refused("/quiz")).error
    assert path.read_text() == "My notes. " * 100
    assert "cannot be opened" in (await at(f"sqlite:///{path}/bot.db").refused("/quiz")).error


async def test_a_newer_file_keeps_even_its_journal_mode(at, tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "bot.db")) as newer:
        newer.executescript("CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9999')")
    before = path.read_bytes()
    assert "newer version" in (await at(f"sqlite:///{path}").refused("/quiz")).error
    assert path.read_bytes() == before
