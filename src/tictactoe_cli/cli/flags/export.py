"""The flags of an export as one group of a command, with `--mask` and the sections of the help."""

import click

from ...base.flags import Flag, by_name
from ...errors.messages import add_redactor
from ...sinks.flags import CAST, COLOURS, FONT, FRAME, LOOK, PLAYBACK, RETIMING
from ...sinks.options import export_options
from .groups import option_group
from .outputs import OUTPUTS


def _mask_messages(
    ctx: click.Context, param: click.Parameter, masks: tuple[tuple[str, str], ...]
) -> object:
    """From here on, no message of the command shows what is masked."""
    if masks and not ctx.resilient_parsing:
        from ...timeline.masks import Redactor
        from ...timeline.masks.rules import checked_masks

        add_redactor(Redactor(checked_masks(masks)))
    return masks


TIMING = RETIMING | by_name(
    Flag(
        "--mask PATTERN TEXT",
        "Replace each match of a regular expression with TEXT, in frames and messages. May be "
        "repeated.",
        nargs=2,
        multiple=True,
        callback=_mask_messages,
    ),
)
EXPORT_SECTIONS = {
    "Outputs": [*OUTPUTS, *CAST, "verify", "report"],
    "Timing": [*TIMING, *PLAYBACK],
    "Colours": [*COLOURS],
    "Font": [*FONT],
    "Size and border": [*FRAME],
}
"""The sections of the help that every command which exports has."""

with_export_options = option_group("export_options", export_options, {**TIMING, **LOOK})
