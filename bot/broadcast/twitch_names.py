"""A Twitch channel's name, as people paste it."""

import re

from core.errors import InputError, quoted

_CHANNEL = re.compile(r"<?(?:(?:https?://)?(?:www\.|m\.)?twitch\.tv/|[#@])?(\w{1,25})/?(?:\?\S*)?>?", re.ASCII | re.I)


def read_channel(text: str) -> str:
    """In lower case, which is how Twitch's chat knows it."""
    if match := _CHANNEL.fullmatch(text.strip()):
        return match[1].lower()
    problem = f"{quoted(text)} is not a Twitch channel's name" if text.strip() else "Name the Twitch channel"
    raise InputError(f"{problem}: it is the word after twitch.tv/ in its address.", suggestions=["/stream twitch off"])
