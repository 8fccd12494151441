"""Times the work of main.cpp in JAX, on one core, with the members vectorised and each run one compiled call."""

import json
import os
import timeit
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

ROWS, BATCH, EPOCHS, MEMBERS = 1024, 32, 100, 5
SHAPES = [(8, 50), (50,), (50, 2), (2,)]
ADAM = optax.adam(0.01)


def forward(weights: Any, x: Any) -> tuple[Any, Any]:
    scores = jax.nn.relu(x @ weights[0] + weights[1]) @ weights[2] + weights[3]
    return scores[:, 0], jax.nn.softplus(scores[:, 1]) + 1e-6


def beta_nll(weights: Any, x: Any, y: Any) -> Any:
    mean, sigma = forward(weights, x)
    terms = jnp.log(sigma) + ((y - mean) / sigma) ** 2 / 2
    return (terms * jax.lax.stop_gradient(sigma)).mean()


def fit(weights: Any, batches: Any, x: Any, y: Any) -> Any:
    def step(carried: Any, rows: Any) -> tuple[Any, None]:
        weights, state = carried
        gradient = jax.grad(beta_nll)(weights, x[rows], y[rows])
        updates, state = ADAM.update(gradient, state)
        return (optax.apply_updates(weights, updates), state), None

    return jax.lax.scan(step, (weights, ADAM.init(weights)), batches)[0][0]


def intervals(weights: Any, x: Any, score: float = 1.6) -> tuple[Any, Any]:
    means, sigmas = jax.vmap(forward, (0, None))(weights, x)
    reach = score * jnp.sqrt((sigmas**2).mean(0) + means.var(0))
    return means.mean(0) - reach, means.mean(0) + reach


def report(workload: str, call: Callable[[], object], number: int) -> None:
    times = timeit.repeat(lambda: jax.block_until_ready(call()), number=number)
    us = 1e6 * min(times) / number
    print(json.dumps({"workload": f"five 8-50-2, {workload}", "peer": "JAX", "us": us}))


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    rng = np.random.default_rng(0)
    x, y = (jnp.asarray(rng.normal(size=shape), "f") for shape in [(ROWS, 8), (ROWS,)])
    weights = [jnp.asarray(rng.normal(0, 0.2, (MEMBERS, *s)), "f") for s in SHAPES]
    order = rng.permuted(np.tile(np.arange(ROWS), (MEMBERS, EPOCHS, 1)), axis=2)
    batches = jnp.asarray(order.reshape(MEMBERS, -1, BATCH))

    fit_all = jax.jit(jax.vmap(fit, (0, 0, None, None)))
    report("100 epochs", lambda: fit_all(weights, batches, x, y), 1)
    predict, row = jax.jit(intervals), x[:1]
    report("one interval", lambda: predict(weights, row), 2000)
    report("1,024 intervals", lambda: predict(weights, x), 200)


if __name__ == "__main__":
    main()
