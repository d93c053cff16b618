"""The folder of a batch, which knows whether a file in it is up to date.

Each file has a stamp: a digest of what it was made from and of its own bytes. So a file that was
changed, cut short or made with other options is never taken for good, however a run ended.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ..base.storage.writing import CannotWriteError, check_writable, write_files
from .gallery import GENERATOR


class OutputFolder:
    def __init__(self, path: Path, inputs: Sequence[Path] = ()) -> None:
        self.path = path
        self.gallery = path / "index.html"
        check_writable(self.gallery, inputs)
        if (head := _read(self.gallery, 1000)) and GENERATOR.encode() not in head:
            raise CannotWriteError(
                self.gallery,
                "it is not a gallery that ttt wrote; move it, or choose another folder",
            )

    def current_files(self, name: str, formats: list[str], fingerprint: bytes) -> dict[str, bytes]:
        """The bytes of each of a game's files whose stamp matches them and `fingerprint`."""
        files = {format: _read(self.path / f"{name}.{format}") for format in formats}
        return {
            format: data
            for format, data in files.items()
            if data and _read(self._stamp_path(name, format)) == _stamp(fingerprint, data)
        }

    def write(self, name: str, files: Mapping[str, bytes], fingerprint: bytes) -> None:
        contents = {}
        for format, data in files.items():
            contents[self.path / f"{name}.{format}"] = data
            contents[self._stamp_path(name, format)] = _stamp(fingerprint, data)
        write_files(contents)

    def _stamp_path(self, name: str, format: str) -> Path:
        return self.path / ".stamps" / f"{name}.{format}.stamp"


def _stamp(fingerprint: bytes, data: bytes) -> bytes:
    return sha256(fingerprint + data).hexdigest().encode()


def _read(path: Path, most: int = -1) -> bytes:
    """Empty for anything but a readable file. A named pipe would block."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(most)
    return b""
