"""Lets frames show themselves in a notebook, although they know no format."""

import sys


class ShownInNotebook:
    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        """The top of our package, which is always loaded first, says who draws it."""
        svg: str | None = sys.modules[__name__.partition(".")[0]]._draw_svg(self)
        return svg
