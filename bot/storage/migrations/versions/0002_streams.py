"""Streams."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Column, String

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "streams",
        Column("server_id", BigInteger, primary_key=True, autoincrement=False),
        Column("overlay_key", String),
        Column("options", JSON, nullable=False),
        Column("card", JSON),
    )
