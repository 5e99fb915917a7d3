import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import inspect

from bot.media.drawing import lettering
from bot.operations import doctor, probe
from bot.settings import load_settings
from bot.storage.checkup import examine
from tests.loopback.process import running
from tests.loopback.world import TOKEN

DOCTOR = ("-m", "bot", "doctor")


def settings_of(tmp_path, **environment):
    own = {"TRITONE_OVERLAY_PORT": "0", "TRITONE_MONITOR_PORT": "0"}
    return load_settings(own | environment, tmp_path / ".env")


async def test_a_sound_set_up_passes_and_nothing_is_made(discord, tmp_path):
    async with running(discord, DOCTOR, TRITONE_DATABASE_URL=f"sqlite:///{tmp_path}/new/bot.db") as program:
        assert await program.exit_code() == 0, program.log
        checked = {line.split()[1] for line in program.log.splitlines() if line.startswith("ok")}
        assert checked == {"settings", "token", "database", "drawing", "ports"}
        assert TOKEN not in program.log
    assert (list(tmp_path.iterdir()), discord.gateway.identifies, discord.violations) == ([], 0, [])


async def test_every_fault_is_named_with_its_remedy(discord, tmp_path, taken_port):
    (tmp_path / "bot.db").write_text("Not a database. " * 100)
    faulty = {
        "DISCORD_TOKEN": "another.token",
        "TWITCH_USERNAME": "tritone",
        "TRITONE_DATABASE_URL": f"sqlite:///{tmp_path}/bot.db",
        "TRITONE_OVERLAY_PORT": taken_port,
    }
    async with running(discord, DOCTOR, **faulty) as program:
        assert await program.exit_code() == 1
        for remedy in ("Set both", "Reset Token", "Restore a backup", "change TRITONE_OVERLAY_PORT", "4 to mend"):
            assert remedy in program.log
        assert "another.token" not in program.log


async def test_an_unreadable_setting_is_a_fault(discord):
    async with running(discord, DOCTOR, TRITONE_MONITOR_PORT="high") as program:
        assert await program.exit_code() == 1
        assert "TRITONE_MONITOR_PORT must be a number" in program.log


async def test_a_database_is_examined_without_being_migrated(services):
    database = services.database
    assert not await examine(database.location)
    async with database.engine.connect() as connection:
        assert await connection.run_sync(lambda it: inspect(it).get_table_names()) == []
    await database.open()
    assert await examine(database.location)


def test_a_newer_database_is_a_fault_and_is_left_as_it_was(tmp_path):
    file = tmp_path / "my 100% #1.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE alembic_version AS SELECT '9999' version_num")
    before = file.read_bytes()
    (finding,) = doctor._database(settings_of(tmp_path, TRITONE_DATABASE_URL=f"sqlite:///{file}"))
    assert (finding.verdict, finding.remedy.split(",")[0]) == ("FAULT", "Upgrade Tritone")
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], before)


async def test_a_wrong_password_is_named_but_not_shown(database_url, tmp_path):
    if database_url.startswith("sqlite"):
        pytest.skip("SQLite has no password")
    settings = settings_of(tmp_path, TRITONE_DATABASE_URL=database_url.replace("@", "hunter2@"))
    (finding,) = await asyncio.to_thread(list, doctor._database(settings))
    assert "refused my login" in finding.what
    assert "hunter2" not in str(finding)


def test_a_damaged_font_is_a_fault(tmp_path, monkeypatch):
    (tmp_path / lettering.MUSIC_FONT).write_text("Not a font.")
    monkeypatch.setattr(lettering, "FONTS", tmp_path)
    (finding,) = doctor._drawing(settings_of(tmp_path))
    assert (finding.verdict, lettering.MUSIC_FONT in finding.what) == ("FAULT", True)


@pytest.mark.parametrize(("answer", "verdict"), [(None, "FAULT"), ({"gateway": "ok"}, "note")])
def test_a_port_is_no_fault_if_the_bot_itself_has_it(tmp_path, taken_port, monkeypatch, answer, verdict):
    monkeypatch.setattr(probe, "ask", lambda _: answer)
    findings = doctor._ports(settings_of(tmp_path, TRITONE_MONITOR_PORT=taken_port))
    assert [finding.verdict for finding in findings] == ["ok", verdict]
