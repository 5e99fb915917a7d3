"""Resident memory of the idle bot, against a discord.py bot that does nothing."""

import asyncio

import psutil

from tests.figures import Figure
from tests.loopback.process import TRITONE, running
from tests.loopback.server import LoopbackDiscord

BASELINE = ("-m", "tests.benchmarks._idle_bot")
MB = 2**20


async def idle_megabytes(arguments):
    """Of the bot's own process and of each worker, once none of them is using the processor."""
    async with LoopbackDiscord() as discord, running(discord, arguments) as bot:
        await discord.ready()
        await discord.slash("help")
        main, before = psutil.Process(bot.process.pid), None
        while True:
            processes = [main, *main.children(recursive=True)]
            used = [process.cpu_times()[:2] for process in processes]
            if used == before:
                return [process.memory_info().rss / MB for process in processes]
            before = used
            await asyncio.sleep(2)


def run():
    (baseline,) = asyncio.run(idle_megabytes(BASELINE))
    ours, *workers = asyncio.run(idle_megabytes(TRITONE))
    detail = f"{ours:.1f} MB against {baseline:.1f} MB"
    yield Figure("Idle bot process against a bot that does nothing", ours / baseline, at_most=1.5, detail=detail)
    yield Figure(f"Idle bot with its {len(workers)} media workers", ours + sum(workers), "MB", at_most=300)
