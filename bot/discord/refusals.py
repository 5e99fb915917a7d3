"""Discord bans an address after 10,000 refused requests in ten minutes, so a channel gets only so many."""

import logging

from cachetools import TTLCache

MOST_REFUSALS = 30
REST = 60.0  # seconds after a channel's last refusal
MOST_CHANNELS = 10_000

log = logging.getLogger(__name__)


class Refusals:
    def __init__(self) -> None:
        self._by_channel: TTLCache[int, int] = TTLCache(MOST_CHANNELS, REST)

    def is_resting(self, channel_id: int) -> bool:
        return self._by_channel.get(channel_id, 0) >= MOST_REFUSALS

    def count(self, channel_id: int, refusals: int) -> None:
        if refusals and not self.is_resting(channel_id):
            self._by_channel[channel_id] = self._by_channel.get(channel_id, 0) + refusals
            if self.is_resting(channel_id):
                log.warning("Channel %d keeps refusing answers, so mentions there rest for %.0f s.", channel_id, REST)
