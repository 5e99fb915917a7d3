import json

from sqlalchemy import select

from bot.storage import privacy
from bot.storage.tables import all_tables
from tests.studying import SERVER, Student

USER = 987654321987654321


async def everything(services):
    async with services.database.reading() as connection:
        return repr([(await connection.execute(select(table))).all() for table in all_tables()])


async def busy_server(services):
    student, other = Student(services, USER, "Wilhelmina", manages=True), Student(services, 2)
    for line in ("/settings forte", "/settings server british", "/leaderboard join", "/round intervals"):
        await student.say(line)
    for who in (student, other):
        await who.vote()
        await who.practise()
    await student.say("/round reveal")
    return student, other


async def test_an_export_holds_only_the_callers_rows(services):
    student, _ = await busy_server(services)
    exported = json.loads((await student.say("/privacy export")).files[0].content)
    assert len(exported["answers"]) == 2
    assert {row.get("user_id") or row["leader_id"] for rows in exported.values() for row in rows} == {str(USER)}
    assert set(exported) == {
        *("user_settings", "questions", "answers", "skills", "days", "scores", "players", "rounds", "round_answers")
    }


async def test_deleting_needs_ones_own_confirmation_and_leaves_no_trace(services):
    student, other = await busy_server(services)
    asking = await student.say("/privacy delete")
    assert (await other.press(asking, "Delete everything")).data == {"deleted": False}
    assert str(USER) in await everything(services)

    await student.press(asking, "Delete everything")
    left = await everything(services)
    assert str(USER) not in left
    assert "Wilhelmina" not in left
    assert services.choices.preferences(student.caller).conventions.packing == "rahn"
    assert await other.progress() == (2, 2)
    assert (await other.say("/round score")).data["correct"] == 1
    if services.database.is_sqlite:
        path = services.database.location
        assert b"Wilhelmina" not in b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))


async def test_a_servers_data_goes_and_its_members_keep_their_own(services):
    student, _ = await busy_server(services)
    await privacy.erase(services.database, services.choices, "server", SERVER)
    left = await everything(services)
    assert not any(trace in left for trace in (str(SERVER), "Wilhelmina", "british"))
    assert await student.progress() == (2, 2)


async def test_typed_text_is_not_stored(services):
    student = Student(services)
    await student.say("/quiz InTeRvAlS easy")
    await student.say(f"/quiz answer {(await student.question()).answer}!?!")
    stored = await everything(services)
    assert await student.progress() == (1, 1)
    assert "InTeRvAlS" not in stored
    assert "!?!" not in stored
