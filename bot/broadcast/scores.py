"""A stream's leaderboard: a point for each right answer, however late in its window it came."""

import heapq
from collections.abc import Iterable
from typing import NamedTuple

from bot.broadcast.viewers import Viewer

MOST_SHOWN = 5
MOST_PLAYERS = 100_000


class Place(NamedTuple):
    rank: int  # shared by equal scores
    name: str
    points: int


class Scores:
    def __init__(self) -> None:
        self._points: dict[str, int] = {}
        self._names: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self._points)

    def award(self, viewers: Iterable[Viewer]) -> None:
        for viewer in viewers:
            if viewer.id in self._points or len(self._points) < MOST_PLAYERS:
                self._points[viewer.id] = self._points.get(viewer.id, 0) + 1
                self._names[viewer.id] = viewer.name

    def drop(self, viewer_id: str) -> bool:
        self._names.pop(viewer_id, None)
        return self._points.pop(viewer_id, None) is not None

    def top(self) -> list[Place]:
        best = heapq.nlargest(MOST_SHOWN, self._points.items(), key=lambda pair: pair[1])
        scores = [points for _, points in best]
        return [Place(scores.index(points) + 1, self._names[player], points) for player, points in best]
