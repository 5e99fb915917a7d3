"""Commands typed as ordinary messages."""

import pytest
from discord import Permissions

from bot.reply import Reply
from core.errors import InputError
from tests.loopback.server import MENTION
from tests.loopback.world import BOT_ID, EVERYDAY, HOME, Person

IN_DM = Person(guild_id=None)
DORIAN = "D E F G A B C"


@pytest.mark.parametrize(
    "text",
    [
        f"{MENTION} scale D dorian",
        f"<@!{BOT_ID}>, /scale D dorian",
        f"/scale D dorian {MENTION}",
        f"{MENTION} `/scale D dorian`",
    ],
)
async def test_a_mention_is_answered(discord, bot, text):
    assert DORIAN in (await discord.say(text)).message.text


async def test_a_dm_is_answered_and_a_bare_mention_gets_help(discord, bot):
    assert DORIAN in (await discord.say("scale D dorian", by=IN_DM)).message.text
    assert "/pcset" in (await discord.say(MENTION)).message.text


async def test_no_privileged_intent_is_asked_for_by_default(discord, bot):
    intents = discord.gateway.sessions[0].intents
    assert not (intents.message_content or intents.members or intents.presences)


async def test_in_the_open_only_our_own_commands_are_answered(discord, start):
    async with start(DISCORD_MESSAGE_CONTENT="true") as client:
        ignored = [
            await discord.say(text, wait=0) for text in ("/ban x", "!scale D dorian", "scale D dorian", "hi", "/")
        ]
        ignored.append(await discord.say(f"{MENTION} /scale D dorian", by=Person(bot=True), wait=0))
        assert DORIAN in (await discord.say("/scale D dorian")).message.text
        await client.desk.finish()
    assert not any(exchange.answered for exchange in ignored)


async def test_what_is_not_a_command_goes_to_ask(discord, start, add_command):
    def ask(request):
        if "?" not in request.text:
            raise InputError("Not a question.")
        return Reply(f"asked {request.text}")

    add_command("ask", ask)
    async with start():
        for text in ("whats in G7?", "scale with two sharps?"):
            assert (await discord.say(f"{MENTION} {text}")).message.text == f"asked {text}"
        assert "'locrain'" in (await discord.say("scale C locrain", by=IN_DM)).message.text
        assert "command 'scael'" in (await discord.say("/scael C major?", by=IN_DM)).message.text


async def test_a_private_reply_is_never_posted_in_a_channel(discord, start, add_command):
    add_command("mine", lambda request: Reply("Your data", private=True))
    async with start():
        offer = (await discord.say(f"{MENTION} mine x")).message
        assert "Your data" not in offer.text
        shown = (await discord.press(offer, "/mine x")).message
        assert (shown.text, shown.private) == ("Your data", True)
        assert (await discord.say("mine x", by=IN_DM)).message.text == "Your data"


@pytest.mark.parametrize("missing", ["attach_files", "embed_links", "read_message_history"])
async def test_the_text_arrives_without_a_permission(discord, bot, missing):
    discord.world.guilds[HOME].bot_permissions = (EVERYDAY & ~Permissions(**{missing: True})).value
    message = (await discord.say(f"{MENTION} scale D dorian")).message
    assert DORIAN in message.text
    assert "-# " in message.text
