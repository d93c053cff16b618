"""A folder of game records, each with a golden of its show."""

from pathlib import Path

from ..errors import RecordError, warn


def golden_paths(folder: Path) -> dict[Path, Path]:
    """Each record NAME.txt in `folder` with its NAME.frames. Warns of goldens without a record."""
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        records = [path for path in paths if path.suffix.lower() == ".txt" and not path.is_dir()]
    except OSError as error:
        raise RecordError(f"cannot read the folder {folder}: {error.strerror}") from None
    if not records:
        raise RecordError(
            f"{folder} holds no records of games; put each game there in a file NAME.txt"
        )
    goldens = {path: path.with_suffix(".frames") for path in records}
    unchecked = {path for path in paths if path.suffix == ".frames"} - set(goldens.values())
    for golden in sorted(unchecked):
        warn(f"{golden} has no record {golden.stem}.txt, so nothing checks it")
    return goldens
