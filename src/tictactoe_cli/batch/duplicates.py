"""Finds repeated names and games in a batch. It is on disk, so that memory stays flat."""

import sqlite3

from ..errors import ExportError


class DuplicateIndex:
    def __init__(self) -> None:
        self._database = sqlite3.connect("")  # a temporary file, with a small cache
        self._database.execute("CREATE TABLE seen (key PRIMARY KEY, value) WITHOUT ROWID")

    def count(self, name: str) -> int:
        """How often `name` has come, this time included."""
        return int(self._upsert(name, "1", "value + 1"))

    def first_with(self, fingerprint: bytes, name: str) -> str:
        """The first name that came with `fingerprint`, which may be `name`."""
        return self._upsert(fingerprint, name, "value")

    def close(self) -> None:
        self._database.close()

    def _upsert(self, key: str | bytes, if_new: str, if_known: str) -> str:
        statement = (
            f"INSERT INTO seen VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = {if_known}"
        )
        try:
            self._database.execute(statement, (key, if_new))
            ((value,),) = self._database.execute("SELECT value FROM seen WHERE key = ?", (key,))
        except sqlite3.Error as error:
            raise ExportError(f"cannot keep the batch in a temporary file: {error}") from None
        return str(value)
