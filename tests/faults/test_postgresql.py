import asyncio

import pytest

from tests.faults.cluster import PROGRAMS, own_cluster
from tests.faults.scene import Student, first_choice, started
from tests.loopback.server import eventually


@pytest.mark.skipif(PROGRAMS is None, reason="PostgreSQL's initdb is not installed")
async def test_a_round_survives_a_restart_of_postgresql(discord):
    async def vote(student):
        return (await discord.press(question, choice, by=student.person)).message.text

    early, *crowd, late = students = [Student(discord) for _ in range(12)]
    async with own_cluster() as cluster, started(discord, TRITONE_DATABASE_URL=cluster.url) as scene:
        question = (await discord.slash("round", "intervals 1q 600s", by=early.person)).message
        choice = first_choice(question)
        async with scene.fault("The database is not reachable"):
            assert "Your answer is in" in await vote(early)
            _, *receipts = await asyncio.gather(cluster.crash(), *map(vote, crowd))
            assert "Try again in a moment" in await vote(late)
            await scene.look_up()
            await cluster.start()

            assert "already answered" in await vote(early)
            assert "Your answer is in" in await vote(late)
            for student, receipt in zip(crowd, receipts, strict=True):
                again = await vote(student)
                assert "already answered" in again if "is in" in receipt else "Try again in a moment" in receipt
            await discord.press(question, "Reveal now", by=early.person)
            await eventually(lambda: f"of {len(students)} got it right" in question.text)
        assert [await student.answered() for student in students] == [1] * len(students)
        assert "The database is working again" in scene.bot.log
