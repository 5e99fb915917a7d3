"""Timing for the benchmarks."""

import time

from tests.figures import Figure


def cpu_seconds_each(function, inputs):
    """Each input is used once, so that no cache can answer for it."""
    started = time.process_time()
    for value in inputs:
        function(value)
    return (time.process_time() - started) / len(inputs)


def speedup(name, ours, baseline, at_least):
    detail = f"{ours * 1e3:.3f} ms against {baseline * 1e3:.3f} ms"
    return Figure(name, baseline / ours, at_least=at_least, detail=detail)
