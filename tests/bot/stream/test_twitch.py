import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.settings import TwitchSettings
from bot.stream.twitch import irc
from bot.stream.twitch.connection import Connection
from bot.stream.twitch.limits import Outbox
from tests.loopback.server import eventually
from tests.loopback.twitch import CHANNEL, TOKEN, chat_line
from tests.loopback.world import HOME
from tests.streaming import HOST, address_in, watching

MODERATOR = {"user": 9, "badges": "moderator/1,subscriber/3"}


@pytest.fixture
def chatting(live, discord, twitch, monkeypatch):
    monkeypatch.setattr("bot.stream.twitch.limits.IN_ONE_CHANNEL", 0)
    monkeypatch.setattr("bot.stream.twitch.connection.FIRST_RETRY", 0.01)

    @asynccontextmanager
    async def chatting(**settings):
        async with live(**settings) as streams:
            address = address_in(await discord.slash("stream", "start", by=HOST))
            await discord.slash("stream", f"twitch {CHANNEL}", by=HOST)
            await twitch.joined()
            async with watching(address) as page:
                yield streams.find(HOME), page

    return chatting


async def test_with_a_token_it_replies_in_one_line_and_never_in_a_viewers_words(chatting, twitch):
    async with chatting(TWITCH_TOKEN=f"oauth:{TOKEN}", TWITCH_USERNAME="TritoneBot"):
        assert twitch.received[1:3] == [f"PASS oauth:{TOKEN}", "NICK tritonebot"]
        asked = [
            "!scale C# locrian",
            "!chord /ban zonk",
            "!transpose [C]/ban zonk\u2028JOIN [G]zonk up 2",
            "!scale C locrain",
        ]
        for user, text in enumerate(asked, 1):
            await twitch.chat(text, user=user)
            await eventually(lambda user=user: len(twitch.said) == user)
        assert twitch.said[0].startswith("@viewer1 C# locrian: C# D E F# G A B")
        assert twitch.said[3].endswith("Try !scale C locrian")
        assert "zonk" not in "".join(twitch.said)
        await twitch.send(chat_line("!scale D major"), chat_line("!settings", 6), chat_line("!uptime", 7))
        await twitch.chat("!ask whats in a Bbm7", user=8)
        await eventually(lambda: len(twitch.said) > 4)
        assert [text[:14] for text in twitch.said[4:]] == ["@viewer8 Bbm7:"]


async def test_without_a_token_it_answers_on_the_overlay_and_moderators_run_it(chatting, twitch):
    async with chatting() as (stream, page):
        await twitch.chat("!chord G7", name="Ann")
        await eventually(lambda: stream.queue.waiting)
        await twitch.chat("!stream approve", user=2, badges="vip/1", name="badges=moderator/1")
        await twitch.chat("!stream approve", tags=";source-room-id=8", **MODERATOR)
        await twitch.chat("!stream stop", **MODERATOR)
        await twitch.heard()
        assert stream.queue.waiting
        await twitch.chat("!stream approve", **MODERATOR)
        assert (await page.sees("card"))["asker"] == "Ann"
        await twitch.chat("!scale D dorian", badges="broadcaster/1")
        await page.sees("card", lambda card: card["topic"] == "scale")
    assert not [line for line in twitch.received if line.startswith(("PASS", "PRIVMSG"))]


async def test_it_comes_back_when_asked_or_cut_off_and_leaves_when_told(chatting, twitch, discord):
    async with chatting():
        await twitch.send("PING :tmi.twitch.tv", "@ :", "")
        await eventually(lambda: "PONG :tmi.twitch.tv" in twitch.received)
        await twitch.send(":tmi.twitch.tv RECONNECT")
        await twitch.joined(logins=2)
        await twitch.drop()
        await twitch.joined(logins=3)
        await discord.slash("stream", "twitch other", by=HOST)
        await eventually(lambda: twitch.channels == {"other"})


async def test_a_refused_token_is_reported_once_and_chat_is_still_read(chatting, twitch, discord, caplog):
    async with chatting(TWITCH_TOKEN="expired-secret"):
        await twitch.heard()
        assert "refused the token" in (await discord.slash("stream", by=HOST)).message.text
    assert caplog.text.count("Twitch refused TWITCH_TOKEN") == twitch.received.count("PASS oauth:expired-secret") == 1
    assert "expired-secret" not in caplog.text


async def test_a_token_is_validated_again_and_dropped_once_revoked(twitch, monkeypatch):
    monkeypatch.setattr("bot.stream.twitch.validation.INTERVAL", 0.01)
    settings = TwitchSettings(twitch.environment["TWITCH_URL"], "bot", TOKEN, validation_url=twitch.validation_url)
    connection = Connection(settings, lambda message: None)
    connection.want(frozenset([CHANNEL]))
    twitch.validation_status = 500
    running = asyncio.create_task(connection.run())
    try:
        await eventually(lambda: twitch.validations > 2 and connection.status(CHANNEL) == "reading and replying")
        twitch.validation_status = 401
        await eventually(lambda: twitch.logins == 2 and "refused the token" in connection.status(CHANNEL))
        assert twitch.received.count(f"PASS oauth:{TOKEN}") == 1
    finally:
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)


async def test_a_host_is_told_why_a_chat_cannot_be_joined(chatting, discord, caplog):
    async with chatting():
        await discord.slash("stream", "twitch suspended", by=HOST)
        await eventually(lambda: "msg_channel_suspended" in caplog.text)
        assert "not connected; Twitch said" in (await discord.slash("stream", by=HOST)).message.text


def test_tags_are_unescaped_and_the_text_is_left_alone():
    message = irc.parse(r"@badges=lead_moderator/1;display-name=a\sb\:c\\ :a!a@a PRIVMSG #Room :hi :) #x")
    assert (message.nick, message.channel, message.text) == ("a", "room", "hi :) #x")
    assert message.tags["display-name"] == "a b;c\\"
    assert message.is_from_host


def test_a_reply_is_one_bounded_line_that_is_no_command():
    line = irc.privmsg("room", "/x\r\n", "/ban\r\nPART #room\x00\x01" + " long" * 200)
    assert line.startswith("PRIVMSG #room :@x /ban PART #room long")
    assert line.isprintable()
    assert len(line.partition(" :")[2]) <= 500


def test_replies_keep_within_the_rate_limits():
    now, sent = 0.0, []
    outbox = Outbox(lambda: now)
    for tick in range(1200):
        now = tick / 10
        outbox.add(channel := "ab"[tick % 2], f"{channel} {tick}")
        while line := outbox.take():
            sent.append((now, line[0]))
    assert len(sent) >= 60
    assert all(later - first > 30 for (first, _), (later, _) in zip(sent, sent[20:], strict=False))
    times = [time for time, channel in sent if channel == "a"]
    assert all(times[n + 1] - times[n] > 1 for n in range(len(times) - 1))
