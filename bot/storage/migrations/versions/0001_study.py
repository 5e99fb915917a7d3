"""Settings, quizzes, rounds and leaderboards."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Date, Double, ForeignKey, Index, Integer, String

revision = "0001"
down_revision = None


def upgrade() -> None:
    _settings()
    _quizzes()
    _leaderboards()
    _rounds()


def _settings() -> None:
    for owner in ("user", "server"):
        op.create_table(
            f"{owner}_settings",
            Column(f"{owner}_id", BigInteger, primary_key=True, autoincrement=False),
            Column("choices", JSON, nullable=False),
            Column("revision", BigInteger, nullable=False, index=True),
        )
    op.create_table("counters", Column("name", String, primary_key=True), Column("value", BigInteger, nullable=False))
    op.create_table(
        "memberships", Column("server_id", BigInteger, primary_key=True), Column("bot_id", BigInteger, primary_key=True)
    )


def _quizzes() -> None:
    op.create_table(
        "questions",
        Column("user_id", BigInteger, primary_key=True),
        Column("id", String, primary_key=True),
        Column("course", String, nullable=False),
        Column("question", String, nullable=False),
        Column("asked_at", Double, nullable=False, index=True),
        Column("result", String),
        Column("choice", Integer),
        Index("ix_questions_latest", "user_id", "asked_at"),
    )
    op.create_table(
        "answers",
        Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        Column("user_id", BigInteger, nullable=False, index=True),
        Column("skill", String, nullable=False),
        Column("result", String, nullable=False),
        Column("answered_at", Double, nullable=False),
    )
    op.create_table(
        "skills",
        Column("user_id", BigInteger, primary_key=True),
        Column("skill", String, primary_key=True),
        Column("answered", Integer, nullable=False),
        Column("correct", Integer, nullable=False),
        Column("card", JSON, nullable=False),
        Column("due_at", Double, nullable=False),
    )
    op.create_table(
        "days",
        Column("user_id", BigInteger, primary_key=True),
        Column("day", Date, primary_key=True),
        Column("answered", Integer, nullable=False),
        Column("correct", Integer, nullable=False),
        Column("streak", Integer, nullable=False),
    )


def _leaderboards() -> None:
    op.create_table(
        "scores",
        Column("server_id", BigInteger, primary_key=True),
        Column("week", Date, primary_key=True),
        Column("user_id", BigInteger, primary_key=True, index=True),
        Column("answered", Integer, nullable=False),
        Column("correct", Integer, nullable=False),
        Index("ix_scores_ranking", "server_id", "week", "correct"),
    )
    op.create_table(
        "players",
        Column("server_id", BigInteger, primary_key=True),
        Column("user_id", BigInteger, primary_key=True, index=True),
        Column("name", String, nullable=False),
    )


def _rounds() -> None:
    op.create_table(
        "rounds",
        Column("id", String, primary_key=True),
        Column("server_id", BigInteger, index=True),
        Column("channel_id", BigInteger, index=True),
        Column("leader_id", BigInteger, index=True),
        Column("course", String, nullable=False),
        Column("seed", BigInteger, nullable=False),
        Column("length", Integer, nullable=False),
        Column("last_number", Integer, nullable=False),
        Column("seconds", Integer, nullable=False),
        Column("ranked", Boolean, nullable=False),
        Column("started_at", Double, nullable=False, index=True),
    )
    op.create_table(
        "round_questions",
        Column("round_id", String, ForeignKey("rounds.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("question", String, nullable=False),
        Column("opened_at", Double, nullable=False),
        Column("closes_at", Double, nullable=False),
        Column("closed", Boolean, nullable=False),
        Column("address", String),
        Column("reveal_at", Double, index=True),
    )
    op.create_table(
        "round_answers",
        Column("round_id", String, ForeignKey("rounds.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("user_id", BigInteger, primary_key=True, index=True),
        Column("name", String, nullable=False),
        Column("choice", Integer, nullable=False),
        Column("answered_at", Double, nullable=False),
    )
