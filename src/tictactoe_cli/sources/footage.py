"""Until the replay command imports it from its new place."""

from ..frames.footage import Footage as Footage
