"""Makes one HTML file, which needs no other, of a package's assets."""

from fnmatch import fnmatch
from importlib.resources import files
from string import Template


def webpage(package: str, name: str, **fields: str) -> str:
    """`assets/NAME.html`, with its stylesheet, its scripts and `fields`, which are markup.

    The scripts share one scope: common.js, then each NAME_*.js, and last NAME.js.
    """
    assets = files(package) / "assets"
    parts = sorted((a for a in assets.iterdir() if fnmatch(a.name, f"{name}_*.js")), key=str)
    scripts = [files(__package__) / "assets" / "common.js", *parts, assets / f"{name}.js"]
    script = "\n".join(path.read_text("utf-8") for path in scripts)
    html, style = ((assets / f"{name}.{suffix}").read_text("utf-8") for suffix in ("html", "css"))
    return Template(html).substitute(fields, style=style, script=script)
