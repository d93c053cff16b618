"""Takes chance out of `random`, and out of the order in which tasks are found in a set.

Secrets stay secret: os.urandom, and so `secrets` and `uuid`, are left alone.
"""

import os
from functools import wraps
from itertools import count
from typing import Any

from .patching import Function, replaces, when_imported

_serials = count()


def _serial(self: Any) -> int:
    """A hash that, unlike an address in memory, is the same on every run."""
    if not hasattr(self, "_ttt_serial"):
        self._ttt_serial = next(_serials)
    return int(self._ttt_serial)


def seed_generators(seed: int | str) -> None:
    """Seed `random`, and each generator that is made without a seed, NumPy's too."""

    @when_imported("random")
    def _(random: Any) -> None:
        seeds = random.Random(f"seeds {seed}")

        @wraps(real := random.Random.seed)
        def seeded(self: Any, a: Any = None, version: int = 2) -> None:
            real(self, seeds.getrandbits(64) if a is None else a, version)

        def reseed_child() -> None:
            seeds.seed(f"seeds {seed} {next(forks)} {seeds.random()}")
            random.seed()

        forks = count()
        os.register_at_fork(after_in_child=reseed_child, after_in_parent=forks.__next__)
        random.Random.seed = seeded
        random.seed = random._inst.seed
        random.seed(seed)

    @when_imported("numpy.random.bit_generator")
    def _(generators: Any) -> None:
        import random

        generators.randbits = random.Random(seed).getrandbits


def install() -> None:
    @when_imported("concurrent.futures._base")
    def _(futures: Any) -> None:
        futures.Future.__hash__ = _serial

    @when_imported("asyncio.tasks")
    def _(tasks: Any) -> None:
        tasks.Task = type("Task", (tasks.Task,), {"__hash__": _serial})
        if hasattr(tasks, "eager_task_factory"):  # from Python 3.12
            tasks.eager_task_factory = tasks.create_eager_task_factory(tasks.Task)

        @replaces(tasks, "as_completed")
        def _(real: Function, fs: Any, **options: Any) -> Any:
            return real([tasks.ensure_future(each) for each in dict.fromkeys(fs)], **options)

    @when_imported("asyncio.events")
    def _(events: Any) -> None:
        # On a real clock no two timers are set at one moment, so equal sleeps end in their order.
        class TimerHandle(events.TimerHandle):  # type: ignore[misc]
            def __init__(self, when: float, *arguments: Any, **keywords: Any) -> None:
                super().__init__(when, *arguments, **keywords)
                self._order = when, next(_serials)

            def __lt__(self, other: "TimerHandle") -> bool:
                return self._order < other._order

        events.TimerHandle = TimerHandle
