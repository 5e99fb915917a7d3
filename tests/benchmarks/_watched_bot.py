"""The real program, which also logs each step of its event loop that takes more than a few milliseconds of CPU."""

import asyncio
import sys
import time

from bot.cli import main

NOTABLE = 0.005
run_step = asyncio.Handle._run


def timed_step(handle):
    started = time.thread_time()
    run_step(handle)
    if (taken := time.thread_time() - started) > NOTABLE:
        print(f"stall {taken * 1e3:.1f} in {handle}", file=sys.stderr, flush=True)


if __name__ == "__main__":
    asyncio.Handle._run = timed_step
    sys.exit(main())
