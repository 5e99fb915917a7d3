"""Where a message stands, as text that can be stored, so that any process can change that message later."""

import json
from dataclasses import asdict, dataclass
from typing import Self


@dataclass(frozen=True, slots=True, repr=False)
class Address:
    channel_id: int | None
    message_id: int | None  # None for an interaction's first response, before it has been sent
    application_id: int | None = None
    token: str | None = None  # the interaction's. It lasts 15 minutes, and works where the bot is not in the server

    def __str__(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(**json.loads(text))
