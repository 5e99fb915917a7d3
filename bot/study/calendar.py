"""Days and weeks, which are the same for everyone: they turn at midnight UTC, and a week starts on Monday."""

from datetime import UTC, date, datetime, timedelta

DAY = 24 * 60 * 60


def day_of(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def week_of(moment: float) -> date:
    day = day_of(moment)
    return day - timedelta(days=day.weekday())
