"""When a skill is next due, by FSRS."""

from datetime import UTC, datetime
from typing import Any

from fsrs import Card, Rating, Scheduler

_SCHEDULER = Scheduler(maximum_interval=365, enable_fuzzing=False)


def reviewed(stored: Any, right: bool, now: float) -> tuple[Any, float]:
    """The card after one more answer, as JSON values, and when it is due. `stored` is None for a new skill."""
    moment = datetime.fromtimestamp(now, UTC)
    card = Card.from_dict(stored) if stored else Card(card_id=0, due=moment)
    moment = max(moment, card.last_review or moment)  # another process's clock may be ahead
    card, _ = _SCHEDULER.review_card(card, Rating.Good if right else Rating.Again, moment)
    return card.to_dict(), card.due.timestamp()
