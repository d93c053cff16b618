"""What must hold of the files and programs of all tapes before the first one runs."""

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...errors import OptionError
from ...errors.messages import option_name
from ...sinks.options import ExportOptions, export_options
from ...sinks.registry import traits
from ...sinks.request import ExportRequest
from ..script.words import Fault
from .looks import noting
from .plan import TRANSCRIPT, Plan, check_programs

_FOR_SOME_FORMATS = {"at", "dark_theme"}
"""After `Set` these are for the files that can follow them, as a tape's settings may be shared."""


def find_clashes(plans: Iterable[Plan]) -> bool:
    """Add a fault for each file that an earlier tape writes too, and say whether there is any."""
    writers: dict[str, Plan] = {}
    is_found = False
    for plan in plans:
        for path in plan.files:
            if (writer := writers.setdefault(os.path.realpath(path), plan)) is not plan:
                cause = f"{path} is written by {writer.tape.name} too"
                plan.found.faults.append(Fault(plan.places[path], cause))
                is_found = True
    return is_found


def check_plans(
    plans: list[Plan],
    *,
    verify: bool,
    report: Path | None = None,
    other_inputs: Iterable[Path] = (),
) -> None:
    """Add a fault for each program that is missing, and each file that cannot be made."""
    inputs = {*other_inputs, *(path for plan in plans for path in plan.inputs)}
    for plan in plans:
        check_programs(plan)
        if verify and plan.running.force:
            cause = (
                f"{option_name('verify', True)} writes nothing; leave out {option_name('force')}"
            )
            raise OptionError(cause, option="force")
        if verify and not (plan.files or plan.running.golden or plan.tape.faults):
            plan.found.faults.append(Fault(plan.tape.start, "there is no file to verify"))
        for path, format in plan.screenshots.items():
            if not traits(format).still:
                cause = "a Screenshot is a png, svg or txt"
                plan.found.faults.append(Fault(plan.places[path], cause))
        plan.request = _request(plan, inputs, verify, report)


def _request(plan: Plan, inputs: set[Path], verify: bool, report: Path | None) -> ExportRequest:
    def noted(path: Path | None) -> AbstractContextManager[None]:
        return noting(plan.found.faults, plan.places[path] if path else plan.tape.start)

    # The options have no say in the transcript or the golden.
    made = {} if verify and plan.golden else plan.outputs | plan.screenshots
    pictures = {path: format for path, format in made.items() if format != TRANSCRIPT}
    for path, format in pictures.items():
        file = plan.options[path]
        unbinding: dict[str, Any] = dict.fromkeys(_FOR_SOME_FORMATS - file.own)
        with noted(path):
            ExportRequest(options=replace(file.export, **unbinding), other_formats=[format])
    given = {name: plan.looks.keywords.get(name) for name in _FOR_SOME_FORMATS}
    options = export_options(**given) if made else ExportOptions()
    outputs = {path: pictures.get(path) for path in plan.files}
    return ExportRequest(outputs, options, inputs, verify, report, around_check=noted)
