"""Taking samples, and writing figures beside their targets."""

import time
from collections.abc import Callable

from benchmarks.harness import seconds

SIZES = (10, 200, 2000)
MOST_GROWTH = 12
Work = Callable[[], object]


def samples(prepare: Callable[[], Work], most: int, budget: float, fewest: int = 2) -> list[float]:
    """Times the work that `prepare` returns: `most` times, or fewer once `budget` seconds pass."""
    deadline = time.monotonic() + budget
    times: list[float] = []
    while len(times) < most and (len(times) < fewest or time.monotonic() < deadline):
        times.append(seconds(prepare()))
    return times


def marked(text: str, value: float, target: float | None) -> str:
    return f"**{text}**" if target is not None and value > target else text


def duration(taken: float | None, target: float | None = None) -> str:
    return "" if taken is None else marked(f"{taken * 1000:,.0f} ms", taken, target)


def growth(smaller: float, larger: float, target: float = MOST_GROWTH) -> str:
    return marked(f"{larger / smaller:.1f}x", larger / smaller, target)
