"""The real process under load, beside a bot that does nothing: rate, bursts, uploads and one person's flood."""

import asyncio
from itertools import cycle, islice
from statistics import median, quantiles

from tests.benchmarks._traffic import NULL_BOT, POPULAR, different_look_ups, drive, serving, somebody, upload
from tests.figures import Figure

ROUNDS, ROUND = 5, 1000
BURST = 1000


def _asked(discord, lines):
    return (discord.slash(*line, by=somebody()) for line in lines)


def _has_picture(exchange):
    return bool(exchange.message and exchange.message.files)


async def _round(discord, meter, lines):
    """Answers a second that came with their picture, and the bot's milliseconds of CPU for each."""
    before = sum(meter.cpu_seconds())
    exchanges, seconds = await drive(_asked(discord, islice(cycle(lines), ROUND)))
    whole = sum(bool(exchange.data.get("attachments")) for exchange in exchanges)
    discord.forget()
    return whole / seconds, (sum(meter.cpu_seconds()) - before) / ROUND * 1e3


async def _repeated(ours, null):
    """The two take turns, so that whatever else the machine does falls on both."""
    await drive(_asked(ours[0], POPULAR), at_once=1)
    await ours[1].rest()
    rounds = [(*await _round(*ours, POPULAR), *await _round(*null, [("picture", "C")])) for _ in range(ROUNDS)]
    rate, cpu, null_rate, null_cpu = map(median, zip(*rounds, strict=True))
    detail = f"{rate:.0f}/s and {cpu:.2f} ms of CPU each, against {null_rate:.0f}/s and {null_cpu:.2f} ms"
    return Figure("Repeated look-ups with pictures, against a null bot", rate / null_rate, at_least=0.7, detail=detail)


async def _burst(name, discord, meter, lines, at_most=0):
    before = meter.cpu_seconds()
    exchanges, _ = await drive(_asked(discord, lines), at_once=len(lines))
    await meter.rest()
    own, workers = (after - start for after, start in zip(meter.cpu_seconds(), before, strict=True))
    failed = sum(not exchange.answered or "too much to do" in _headline(exchange) for exchange in exchanges)
    slowest = max(exchange.latency or 0 for exchange in exchanges)
    pictures = sum(map(_has_picture, exchanges))
    discord.forget()
    detail = f"slowest {slowest:.2f} s; {pictures} got pictures; CPU {own:.1f} s, and {workers:.1f} s in workers"
    return Figure(f"Late or unanswered of {len(lines):,} at once, {name}", failed, "", at_most=at_most, detail=detail)


def _headline(exchange):
    return exchange.message.text.partition("\n")[0]


async def _latencies(discord, lines):
    exchanges, _ = await drive(_asked(discord, lines), at_once=1)
    return [exchange.latency or discord.deadline for exchange in exchanges]


def _slowdown(name, during, alone):
    late, usual = (quantiles(latencies, n=20)[-1] for latencies in (during, alone))
    detail = f"{late * 1e3:.0f} ms against {usual * 1e3:.0f} ms; slowest {max(during) * 1e3:.0f} ms"
    return Figure(f"95th percentile of new look-ups {name}", late / usual, at_most=2, detail=detail)


async def _beside_uploads(discord, lines):
    """Look-ups are timed only while a file is still being worked on."""
    files, latencies = asyncio.gather(*(upload(discord, notes=4000) for _ in range(3))), []
    await asyncio.sleep(0.5)  # the stand-in is busy making the files
    while lines and not files.done():
        latencies += await _latencies(discord, [lines.pop()])
    assert all(map(_has_picture, await files))
    return latencies


async def _beside_flood(discord, lines):
    flooder, sent = somebody(), []

    async def flood():
        for line in islice(cycle(POPULAR), 10_000):
            sent.append(asyncio.create_task(discord.slash(*line, by=flooder)))
            await asyncio.sleep(0.005)

    flooding = asyncio.create_task(flood())
    latencies = await _latencies(discord, lines)
    flooding.cancel()
    assert any(it.message.private and "slow down" in it.message.text for it in await asyncio.gather(*sent))
    return latencies


async def _figures():
    lines = different_look_ups(2 * BURST + 900, seed=1)
    async with serving(NULL_BOT) as (null_discord, null_meter, _), serving() as (discord, meter, _):
        figures = [await _burst("all different, just started", discord, meter, lines[:BURST])]
        figures.append(await _repeated((discord, meter), (null_discord, null_meter)))
        figures.append(await _burst("all different", discord, meter, lines[BURST : 2 * BURST]))
        figures.append(await _burst("repeated", discord, meter, list(islice(cycle(POPULAR), BURST))))
        figures.append(await _burst("the null bot", null_discord, null_meter, [("picture", "C")] * BURST, None))

        rest = lines[2 * BURST :]
        before = sum(meter.cpu_seconds())
        alone = await _latencies(discord, rest[0::3])
        cpu = (sum(meter.cpu_seconds()) - before) / len(alone) * 1e3
        figures.append(Figure("CPU for a new look-up and its pictures, workers included", cpu, "ms"))
        figures.append(_slowdown("beside uploads", await _beside_uploads(discord, rest[1::3]), alone))
        figures.append(_slowdown("beside one person's flood", await _beside_flood(discord, rest[2::3]), alone))
        return figures


def run():
    yield from asyncio.run(_figures())
