"""One answer in a terminal, from launch to exit, against importing music21."""

import os
import subprocess
import sys
import time
from statistics import median

from tests.figures import Figure

ROUNDS = 7


def seconds(*arguments):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    started = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL, env=environment)
    return time.perf_counter() - started


def run():
    for line in ("/scale C# locrian", "/roman 0 major 8 maj", "/pcset 0 1 5 6 8"):
        rounds = [(seconds("-m", "bot", line), seconds("-c", "import music21")) for _ in range(ROUNDS)]
        ours, theirs = map(median, zip(*rounds, strict=True))
        detail = f"{ours * 1e3:.0f} ms against {theirs * 1e3:.0f} ms"
        yield Figure(f"tritone '{line}' over importing music21", ours / theirs, at_most=0.5, detail=detail)
