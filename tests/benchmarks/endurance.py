"""Memory over 100,000 mixed commands from nearly as many people. It takes several minutes."""

import asyncio
from itertools import islice
from statistics import median

from bot.media.uploads import LIMITS
from tests.benchmarks._traffic import MB, drive, mixed_commands, serving
from tests.figures import Figure

STEPS, STEP = 40, 2500
FILLING = 8  # steps in which the caches fill


def _megabytes(main):
    """Without the uploads' worker, which comes and goes, and is known by its last argument."""
    workers = [worker for worker in main.children() if worker.cmdline()[-1:] != [str(LIMITS.megabytes)]]
    return sum(process.memory_info().rss for process in (main, *workers)) / MB


def _forget_finished(discord):
    """Pictures are still on their way to the latest answers."""
    for kept in (discord.store.by_id, discord.store.blobs, discord.rest.exchanges):
        for key in list(kept)[: -2 * STEP]:
            del kept[key]


async def _figures():
    sizes = []
    async with serving() as (discord, meter, bot):
        commands = mixed_commands(discord, seed=1)
        for _ in range(STEPS):
            await drive(islice(commands, STEP))
            _forget_finished(discord)
            sizes.append(_megabytes(meter.main))
        faults = len(discord.violations) + bot.log.count(" ERROR ")
    early, late = median(sizes[FILLING : FILLING + 5]), median(sizes[-5:])
    detail = f"{late:.0f} MB against {early:.0f} MB; at most {max(sizes):.0f} MB"
    return (
        Figure("Memory after 100,000 commands, against after 25,000", late / early, at_most=1.05, detail=detail),
        Figure("Missed deadlines, broken limits and logged errors", faults, "", at_most=0),
    )


def run():
    yield from asyncio.run(_figures())
