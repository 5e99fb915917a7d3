"""What storage raises. The messages are fit for users, and never hold the database's address."""


class StorageError(Exception):
    """The database cannot be used just now."""


class NewerDatabaseError(StorageError):
    def __init__(self) -> None:
        super().__init__(
            "The database was written by a newer version of Tritone, so I have left it untouched. "
            "Upgrade Tritone, or restore a backup from this version."
        )
