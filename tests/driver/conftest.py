import os
import sys

import pytest

OTHERS = os.environ.get("TTT_PYTHONS", "").split()


@pytest.fixture(params=[sys.executable, *OTHERS], ids=["this", *OTHERS])
def lines(request, python):
    """The lines that a program leaves. It has `time`, and `say`, which begins with the time."""

    def run(code, keys="", **options):
        preamble = """
        import time
        begun = time.monotonic()
        def say(*words): print(f"{time.monotonic() - begun:g}", *words)
        """
        *_, last = captured = python(
            preamble + code, keys, request.param, size=(100, 30), **options
        )
        assert captured.clock == "virtual"
        return [line.rstrip() for line in last.text.split("\n") if line.strip()]

    return run
