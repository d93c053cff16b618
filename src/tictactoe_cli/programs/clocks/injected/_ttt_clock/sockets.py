"""Blocking sockets wait on the virtual clock, and the driver learns whom they connect to."""

from contextlib import suppress
from functools import partial
from typing import Any

from .files import wait_until_readable
from .patching import Function, replaces, when_imported
from .scheduler import scheduler

# The methods that receive, each with the place of its `flags`.
_FLAGS_AT = {
    "accept": 0,
    "recv": 1,
    "recvfrom": 1,
    "recv_into": 2,
    "recvfrom_into": 2,
    "recvmsg": 2,
}
_THIS_MACHINE = ("", "localhost", "127.0.0.1", "0.0.0.0", "::1", "::")
_reported: set[tuple[str, str]] = set()


def install() -> None:
    @when_imported("socket")
    def _(socket: Any) -> None:
        def receive(at: int, real: Function, self: Any, *arguments: Any, **keywords: Any) -> Any:
            flags = keywords.get("flags", sum(arguments[at : at + 1]))
            blocks = self.gettimeout() != 0 and not flags & socket.MSG_DONTWAIT
            if blocks and self.fileno() >= 0:  # noqa: SIM102
                if not wait_until_readable(self.fileno(), self.gettimeout()):
                    raise TimeoutError("timed out")
            return real(self, *arguments, **keywords)

        for name, at in _FLAGS_AT.items():
            replaces(socket.socket, name)(partial(receive, at))

        @replaces(socket.socket, "bind", "listen")
        def _(real: Function, self: Any, *arguments: Any) -> None:
            real(self, *arguments)
            _report("bound", self.getsockname())

        @replaces(socket.socket, "connect", "connect_ex", "sendto")
        def _(real: Function, self: Any, *arguments: Any) -> Any:
            with suppress(IndexError):
                _report("connected", arguments[-1])
            return real(self, *arguments)


def _report(event: str, address: Any) -> None:
    if isinstance(address, tuple):
        host, port, *_ = address
        address = port if host in _THIS_MACHINE else (host, port)
    if (news := (event, ascii(address).replace(" ", ""))) not in _reported:
        _reported.add(news)
        scheduler.link.send(*news)
