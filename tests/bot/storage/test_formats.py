"""A database of each released format is migrated and used, on both kinds of database."""

import shutil

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, select

from bot.storage import migrations, settings, streams
from tests.bot.storage.fixture import FORMATS, OVERLAY_KEY
from tests.studying import SERVER, Student


def copy_rows(connection, source, revision):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations.FOLDER))
    command.upgrade(config, revision)
    engine, old = create_engine(f"sqlite:///{source}"), MetaData()
    old.reflect(engine, only=lambda name, _: name != "alembic_version")
    with engine.connect() as reading:
        for table in old.sorted_tables:
            columns = [column for column in table.c if (table.name, column.name) != ("answers", "id")]
            rows = reading.execute(select(*columns)).mappings().all()
            assert rows, f"The fixture has nothing in {table.name}"
            connection.execute(table.insert().inline(), rows)
    engine.dispose()


@pytest.mark.parametrize("fixture", sorted(FORMATS.glob("*.db")), ids=lambda path: path.stem)
async def test_nothing_is_lost(services, fixture, tmp_path):
    database = services.database
    if database.is_sqlite:
        shutil.copy(fixture, database.location)
    else:
        async with database.engine.begin() as connection:
            await connection.run_sync(copy_rows, shutil.copy(fixture, tmp_path), fixture.stem)
    services.clock.now += 60
    ann, bob = Student(services, 1, "Ann"), Student(services, 2, "Bob")

    await settings.refresh(database, services.choices)
    assert services.choices.in_force(ann.caller) == {"cadences": "british", "note_names": "german", "clef": "bass"}
    assert (await ann.progress(), await bob.progress()) == ((2, 3), (0, 1))
    assert (await ann.say(f"/quiz answer {(await ann.question()).answer}")).data["result"] == "right"
    assert (await ann.say("/quiz daily")).data["counted"] is False
    await ann.say("/round reveal")
    assert await bob.progress() == (1, 2)
    assert (await ann.say("/leaderboard")).data["leaders"] == [{"place": 1, "name": "Ann", "points": 3}]
    (stream,) = await streams.load(database)
    assert (stream.server_id, stream.key, stream.options["role_id"]) == (SERVER, OVERLAY_KEY, 5)


def test_there_is_a_fixture():
    assert list(FORMATS.glob("*.db"))
