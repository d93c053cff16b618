"""The folder of a batch, which knows whether a file in it is up to date.

Each file has a stamp: a digest of what it was made from and of its own bytes. So a file that was
changed, cut short or made with other options is never taken for good, however a run ended.
"""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path

from ..storage.writing import CannotWriteError, check_writable, write_files
from .gallery import GENERATOR


class OutputFolder:
    def __init__(self, path: Path, inputs: Sequence[Path] = ()) -> None:
        self.path = path
        self.gallery = path / "index.html"
        check_writable(self.gallery, inputs)
        if (head := _read(self.gallery, 1000)) and GENERATOR.encode() not in head:
            raise CannotWriteError(
                self.gallery, "it is not a gallery of ours; move it, or choose another folder"
            )

    def read_if_current(self, name: str, fingerprint: bytes) -> bytes | None:
        """The bytes of a file, or None unless its stamp matches them and `fingerprint`."""
        if (stamp := _read(self._stamp_path(name))) and (data := _read(self.path / name)):
            return data if stamp == _stamp(fingerprint, data) else None
        return None

    def write(self, files: Mapping[str, bytes], fingerprint: bytes) -> None:
        contents = {}
        for name, data in files.items():
            contents[self.path / name] = data
            contents[self._stamp_path(name)] = _stamp(fingerprint, data)
        write_files(contents)

    def _stamp_path(self, name: str) -> Path:
        return self.path / ".stamps" / f"{name}.stamp"


def _stamp(fingerprint: bytes, data: bytes) -> bytes:
    return sha256(fingerprint + data).hexdigest().encode()


def _read(path: Path, most: int = -1) -> bytes | None:
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return file.read(most)
    except OSError:
        return None
