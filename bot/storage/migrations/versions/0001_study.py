"""Settings, quizzes, rounds and leaderboards."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Column, String

revision = "0001"
down_revision = None


def upgrade() -> None:
    _settings()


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
