"""Makes one HTML file, which needs no other, of a package's assets."""

from importlib.resources import files
from string import Template


def webpage(package: str, name: str, **fields: str) -> str:
    """`assets/NAME.html`, with its stylesheet, its script and `fields`, which are markup."""
    html, style, script = (
        files(package).joinpath("assets", f"{name}.{suffix}").read_text("utf-8")
        for suffix in ("html", "css", "js")
    )
    common = files(__package__).joinpath("assets", "common.js").read_text("utf-8")
    return Template(html).substitute(fields, style=style, script=common + script)
