"""The tables as they are today, a module for each subject. A change here needs a migration.

Two column names have a meaning. Rows with a `user_id` are exported and deleted by /privacy, and rows with a
`server_id` are deleted when the bot leaves that server. A column with `info=SECRET` is never exported.
Times are seconds since 1970.
"""

from importlib import import_module
from pkgutil import iter_modules

from sqlalchemy import MetaData, Table

SECRET = {"secret": True}

metadata = MetaData()


def all_tables() -> list[Table]:
    """A table comes after those that it refers to."""
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return metadata.sorted_tables
