"""The real program, from start to exit."""

import sys

import pytest

from tests.loopback.process import running
from tests.loopback.server import MENTION
from tests.loopback.world import BOT_ID, TOKEN

PNG = b"\x89PNG"


async def test_it_logs_in_answers_and_stops_cleanly(discord):
    saved = f'\ufeffDISCORD_TOKEN = "{TOKEN}" \r\n'.encode()
    async with running(discord, dotenv=saved, DISCORD_TOKEN="") as bot:
        await discord.ready()
        scale = await discord.slash("scale", "C# locrian")
        assert "C# D E F# G A B" in scale.message["embeds"][0]["title"]
        await scale.until(lambda it: it.message.files, timeout=60)
        assert scale.message.files["staff.png"].startswith(PNG)
        assert "[11, 0, 4]" in (await discord.say(f"{MENTION} pcset 0 4 11")).message.text

        await discord.gateway.drop()
        assert "/scale" in (await discord.slash("help")).message.text
        assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)

        code = await bot.stop()
        if sys.platform != "win32":  # which has no SIGTERM to catch
            assert (code, discord.gateway.close_codes[-1]) == (0, 1000)
        assert f"oauth2/authorize?client_id={BOT_ID}" in bot.log
        assert not any(text in bot.log for text in (TOKEN, "secret-", "Traceback", "WARNING", "locrian")), bot.log


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "another.token"}, "Discord refused DISCORD_TOKEN"),
        ({"DISCORD_GUILD_ID": "my server"}, "DISCORD_GUILD_ID must be a number"),
    ],
)
async def test_a_failure_to_log_in_is_one_line(discord, settings, cause):
    async with running(discord, **settings) as bot:
        assert await bot.exit_code() == 1
        assert len(bot.log.splitlines()) == 1
        assert cause in bot.log
        assert "another.token" not in bot.log


async def test_a_refused_intent_says_where_to_switch_it_on(discord):
    discord.world.allows_message_content = False
    async with running(discord, DISCORD_MESSAGE_CONTENT="true") as bot:
        assert await bot.exit_code() == 1
        assert "Privileged Gateway Intents" in bot.log.splitlines()[-1]
        assert "Traceback" not in bot.log
