"""What the peers share: their data and their clock."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from workloads import Workload

# For each operation: a call, and how many operations one call makes.
Calls = dict[str, tuple[Callable[[], object], int]]


def best_microseconds(call: Callable[[], object], budget: float = 0.4) -> float:
    """The best of several rounds, after two calls that warm up and compile."""

    def round_of(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            call()
        return (time.perf_counter() - start) / calls

    round_of(2)
    times = [round_of(1)]
    calls = max(1, int(0.04 / times[0]))
    while len(times) < 2 or sum(times) * calls < budget:
        times.append(round_of(calls))
    return min(times) * 1e6


def random_batch(workload: Workload) -> tuple[Any, Any]:
    rng = np.random.default_rng(0)
    x = rng.standard_normal((workload.batch, *workload.shape), dtype="f")
    width = workload.layers[-1].width if workload.layers else 1000
    if workload.loss == "cross_entropy":
        return x, rng.integers(0, width, workload.batch)
    if workload.loss in ("mse", "mae", "huber"):
        return x, x if workload.shape == (width,) else rng.standard_normal(
            (workload.batch, width), dtype="f"
        )
    return x, rng.integers(0, 2, (workload.batch, 1)).astype("f")
