"""A tape's golden file, and which of the tape's other files it finds to be out of date.

An output is up to date if it exists, the golden's screens still pass, and the golden has its
fingerprint. Its bytes are not compared, as they differ with every run on the real clock.
"""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...base.storage.spool import Spool
from ...errors import CaptureError, FrameError
from ...errors.messages import option_name
from ...errors.wording import counted
from ...framefile.reader import read_frame_file
from ...framefile.writer import FrameFile
from ...frames.frame import Frame
from ...sinks.encoding import Encoded
from ...sinks.export import ExportedFile, write_or_verify
from ...sinks.verifying.screens import frames_difference
from ...sinks.verifying.stale import verify_files
from .fingerprints import fingerprint_of, fingerprint_of_steps, fingerprint_of_styles
from .plan import Plan
from .screens import Screens

_STEPS = "."
"""Among the names of the outputs, this stands for the tape itself."""


class TapeGolden:
    def __init__(self, path: Path, plan: Plan) -> None:
        self._path, self._plan = path, plan
        self._paths = {self._name_of(each): each for each in plan.outputs | plan.screenshots}
        self._fingerprints = {
            name: fingerprint_of(each, plan) for name, each in self._paths.items()
        }
        self._fingerprints[_STEPS] = fingerprint_of_steps(plan)
        self._stored: FrameFile | None = None
        with suppress(FrameError):  # of which `verify` tells
            self._stored = None if plan.running.force else read_frame_file(path)
        self._recorded = (self._stored and self._stored.outputs) or {}
        if plan.request.verify and self._stored and self._stored.outputs is None:
            cause = (
                "was written by ttt 0.4, and lacks screens that a golden now has; write it again"
            )
            verify_files({}, plan.request.report, {path: cause})

    @property
    def screens(self) -> dict[str, Frame]:
        """The stored ones by their names, unless the tape has changed since."""
        if not self._stored or self._recorded.get(_STEPS) != self._fingerprints[_STEPS]:
            return {}
        return {frame.marker or "": frame for frame in self._stored.frames()}

    def verify(self, screens: Screens) -> list[ExportedFile]:
        self._add_styles(screens)
        advice = self._plan.run_options().advice_if_stale
        golden = self._encoded(self._compared(screens))._replace(advice_if_stale=advice)
        causes = self._stale_outputs() if self._stored else {}
        verify_files({self._path: golden}, self._plan.request.report, causes)
        return [*map(_left_alone, self._paths.values()), _left_alone(self._path, *golden.notes)]

    def write(self, screens: Screens, made: dict[Path, Encoded]) -> list[ExportedFile]:
        """Write those of `made` that are out of date, and the golden if it changes."""
        self._add_styles(screens)
        files, recorded = dict(made), dict[str, str]()
        stored = self._stored if self._recorded else None
        if stored and not self._differs(stored, actual := self._compared(screens)):
            recorded = self._recorded
            files = {path: made[path] for path in self._stale_outputs()}
        else:
            actual = self._file(screens.golden())
        golden = self._encoded(replace(actual, outputs=recorded | self._fingerprints))
        if not self._fingerprints.items() <= recorded.items():
            files[self._path] = golden
        written = {file.path: file for file in write_or_verify(files, self._plan.request)}
        return [
            written.get(path) or _left_alone(path, "left alone") for path in (*made, self._path)
        ]

    def _add_styles(self, screens: Screens) -> None:
        """They are the second word in the fingerprint of a still with scrollback."""
        plan = self._plan
        by_path = {plan.tape.cwd / name: each for name, each in screens.styles_above.items()}
        for name, path in self._paths.items():
            if plan.options[path].running.scrollback and plan.files[path] != "txt":
                styles = by_path.get(path, screens.styles_above.get("", []))
                self._fingerprints[name] += f" {fingerprint_of_styles(styles)}"

    def _differs(self, stored: FrameFile, actual: FrameFile) -> bool:
        return bool(frames_difference(stored, actual, "", self._plan.tape.ignores))

    def _stale_outputs(self) -> dict[Path, str]:
        """With the cause of each."""
        causes = {}
        for name, path in self._paths.items():
            if not path.is_file():
                causes[path] = "is missing"
            elif name not in self._recorded:
                causes[path] = f"was not written with {option_name('golden', True)}"
            elif self._recorded[name].split()[:1] != self._fingerprints[name].split()[:1]:
                causes[path] = "is out of date: the tape or the options that made it have changed"
            elif self._recorded[name] != self._fingerprints[name]:
                causes[path] = "is out of date: the colours of what scrolled away have changed"
        return causes

    def _compared(self, screens: Screens) -> FrameFile:
        return self._file(screens.golden(self.screens.keys() or None) or screens.golden())

    def _file(self, frames: list[Frame]) -> FrameFile:
        if not frames:
            raise CaptureError("no screen stands still, so there is no golden; add a Marker")
        return FrameFile.of(frames, self._fingerprints)

    def _encoded(self, file: FrameFile) -> Encoded:
        (content := Spool()).writelines(file.pieces())
        notes = (counted(len(file.stored), "screen"),)
        ignores = self._plan.tape.ignores
        return Encoded(content, 0, "frames", notes, frame_file=file, ignore_text=ignores)

    def _name_of(self, path: Path) -> str:
        return Path(os.path.relpath(path, self._plan.tape.cwd)).as_posix()


def _left_alone(path: Path, *notes: str) -> ExportedFile:
    return ExportedFile(path, path.stat().st_size, 0, notes)
