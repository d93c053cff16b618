"""Tells whether the program has a connection to anything but itself."""

import _socket as socket
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from .kernel import ALWAYS, borrowed, if_given
from .tracees import Call, Handlers, Process

# The C library asks these for the names of users, or logs to them, on behalf of any program.
_SYSTEM_SERVICES = (
    *("/run/nscd/", "/var/run/nscd/", "/run/nslcd/", "/var/lib/sss/", "/run/samba/winbindd/"),
    *("/run/systemd/userdb/", "/run/systemd/journal/", "/dev/log"),
)
# To sort the addresses of a name, libraries connect to these ports, and send nothing.
_UNUSED_PORTS = ("port 0", "port 9")
_THIS_MACHINE = ("127.", "::ffff:127.")
_MAX_ADDRESS = 128
_Listener = Callable[[Process], None]


class Connections:
    def __init__(self, clock_socket: str, on_python: _Listener, on_network: _Listener) -> None:
        """A process is known for a Python of ours when it connects to `clock_socket`."""
        self._clock_socket = os.path.realpath(clock_socket)
        self._on_python, self._on_network = on_python, on_network
        self._own: set[str] = set(_UNUSED_PORTS)
        self._outside: dict[str, str] = {}
        """The name of the program that first connected to each address."""
        self._unaccepted = 0
        """How many connections to its own servers those have yet to accept."""
        self._visited = ""
        """The name of a server that has accepted any other."""

    def handlers(self) -> Handlers:
        return {
            "bind": (ALWAYS, self._bind),
            "getsockname": (ALWAYS, self._ask_name),
            "connect": (ALWAYS, self._connect),
            "accept": (ALWAYS, self._accept),
            "accept4": (ALWAYS, self._accept),
            "sendto": (if_given(4), lambda call: self._send(call, *call.arguments[4:])),
            "sendmsg": (ALWAYS, self._send_message),
            "sendmmsg": (ALWAYS, self._send_message),
        }

    def cause(self) -> str:
        """Nothing while the program keeps to itself."""
        for address, name in self._outside.items():
            return f"{name} connected to {address}"
        return self._visited and f"{self._visited} got a connection from outside"

    def _bind(self, call: Call) -> None:
        def on_return(call: Call) -> None:
            if call.result == 0:
                self._add_own(address)
                _send_at_once(call)

        address = _read_address(call, *call.arguments[1:3])
        call.thread.on_return = on_return

    def _ask_name(self, call: Call) -> None:
        """That is how a server learns the port that the system has chosen for it."""

        def on_return(call: Call) -> None:
            if call.result == 0:
                [length] = call.process.unpack("i", call.arguments[2])
                if (address := _read_address(call, call.arguments[1], length))[:1] not in "/@":
                    self._add_own(address)

        call.thread.on_return = on_return

    def _add_own(self, address: str) -> None:
        """A client may have tried it before the server was up."""
        self._own.add(address)
        self._outside.pop(address, None)

    def _connect(self, call: Call) -> None:
        address = _read_address(call, *call.arguments[1:3])
        self._unaccepted += address in self._own
        if address == self._clock_socket:
            self._on_python(call.process)
        elif address.startswith(("/", "@")):
            call.thread.on_return = partial(self._connect_locally, address)
        elif address:
            _send_at_once(call, address in self._own)
            self._on_network(call.process)
            self._note(call.process, address)

    def _connect_locally(self, address: str, call: Call) -> None:
        """Many programs try a socket file that is not there."""
        if call.result == 0:
            self._note(call.process, address)

    def _accept(self, call: Call) -> None:
        """The client waits in real time for its answer. Python's timers stay as they are."""

        def on_return(call: Call) -> None:
            if call.result >= 0 and self._unaccepted:
                self._unaccepted -= 1
            elif call.result >= 0 and not call.process.is_python:
                self._visited = call.process.name

        call.thread.on_return = on_return

    def _send_message(self, call: Call) -> None:
        self._send(call, *call.process.unpack("qi", call.arguments[1]))

    def _send(self, call: Call, address: int, length: int) -> None:
        if address:
            self._note(call.process, _read_address(call, address, length))

    def _note(self, process: Process, address: str) -> None:
        is_known = address in self._own or address in self._outside
        if address and not is_known and not address.startswith(_SYSTEM_SERVICES):
            self._outside[address] = process.name


def _read_address(call: Call, at: int, length: int) -> str:
    """As it is named in a message. Nothing for a kind that leads only to the kernel."""
    data = call.process.read(at, min(length % 2**32, _MAX_ADDRESS)).ljust(24, b"\0")
    family, port = int.from_bytes(data[:2], sys.byteorder), int.from_bytes(data[2:4], "big")
    if family == socket.AF_UNIX:
        if not (path := os.fsdecode(data[2:].partition(b"\0")[0])):
            return "@" + data[2:].strip(b"\0").decode("ascii", "replace")
        return os.path.realpath(os.path.join(f"/proc/{call.thread.id}/cwd", path))  # noqa: PTH118
    if family not in (socket.AF_INET, socket.AF_INET6):
        return ""
    host = socket.inet_ntop(family, data[4:8] if family == socket.AF_INET else data[8:24])
    is_here = host in ("0.0.0.0", "::", "::1") or host.startswith(_THIS_MACHINE)
    return f"port {port}" if is_here else f"{host} port {port}"


def _send_at_once(call: Call, is_own: bool = True) -> None:
    """TCP may hold a small message back for a real 40 ms, in which our clock would jump ahead."""
    if is_own:
        with suppress(OSError), borrowed(call.process.pid, call.integer(0)) as file:
            connection = socket.socket(fileno=file)
            try:
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            finally:
                connection.detach()
