"""Where the processor's time goes."""

import time
from contextlib import suppress

import psutil


class Meter:
    def __init__(self, processes: dict[str, list[int]]) -> None:
        """Each group is some processes' ids. Their children count with them."""
        self._processes = processes
        self._began, self._before = time.monotonic(), self._used()

    def cores(self) -> dict[str, float]:
        """How many each group has kept busy, on average, since the meter was made."""
        seconds = time.monotonic() - self._began
        return {name: (used - self._before[name]) / seconds for name, used in self._used().items()}

    def _used(self) -> dict[str, float]:
        groups = {name: sum(map(_seconds, pids)) for name, pids in self._processes.items()}
        return groups | {"this benchmark": time.process_time()}


def _seconds(pid: int) -> float:
    parent, total = psutil.Process(pid), 0.0
    for process in [parent, *parent.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            used = process.cpu_times()
            total += used.user + used.system + used.children_user + used.children_system
    return total
