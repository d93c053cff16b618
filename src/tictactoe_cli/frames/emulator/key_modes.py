"""How a program has asked for keys to be encoded, in kitty's keyboard protocol."""

_KITTY_FLAGS = 0b11111
_MAX_DEPTH = 64


class KittyKeyStack:
    """The flags of kitty's keyboard protocol. The main and the alternate screen each have one."""

    def __init__(self) -> None:
        self.flags = 0
        self._below: list[int] = []

    def push(self, flags: int) -> None:
        self._below = [*self._below[-_MAX_DEPTH:], self.flags]
        self.flags = flags & _KITTY_FLAGS

    def pop(self, count: int) -> None:
        self.flags = self._below[-count] if count <= len(self._below) else 0
        del self._below[-count:]

    def set(self, flags: int, how: int) -> None:
        """Replace the flags (1), turn these on (2), or turn these off (3)."""
        results = {1: flags, 2: self.flags | flags, 3: self.flags & ~flags}
        self.flags = results.get(how, self.flags) & _KITTY_FLAGS
