"""Which of Discord's shards a process runs, and so which servers are its own."""

from dataclasses import dataclass


def shard_of(server_id: int, count: int) -> int:
    return (server_id >> 22) % count


@dataclass(frozen=True, slots=True)
class Shards:
    count: int | None = None  # None leaves it to Discord
    own: range | None = None  # None is all of them

    @property
    def share(self) -> float:
        return len(self.own) / self.count if self.own and self.count else 1.0

    @property
    def are_split(self) -> bool:
        """Other processes run the rest."""
        return self.share < 1

    def cover(self, server_id: int) -> bool:
        return not (self.own and self.count) or shard_of(server_id, self.count) in self.own
