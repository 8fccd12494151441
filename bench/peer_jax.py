"""JAX, channels last. Short training steps run in one compiled scan, so that Python costs nothing."""

import functools
import math
from typing import Any

import jax
import numpy as np
import optax
from jax import lax
from jax import numpy as jnp
from peer_losses import Library
from peer_support import Calls, random_batch
from workloads import Layer, Shape, Workload

LIBRARY = Library(
    jnp,
    jax.nn,
    jax.nn.sigmoid,
    functools.partial(jax.nn.gelu, approximate=False),
    jax.nn.logsumexp,
    lax.lgamma,
    {
        "mse": lambda raw, y: ((raw - y) ** 2).mean(),
        "mae": lambda raw, y: abs(raw - y).mean(),
        "huber": lambda raw, y: optax.huber_loss(raw, y).mean(),
        "binary": lambda raw, y: optax.sigmoid_binary_cross_entropy(raw, y).mean(),
        "cross_entropy": lambda raw, y: optax.softmax_cross_entropy_with_integer_labels(
            raw, y
        ).mean(),
    },
)


def initial(layer: Layer, shape: Shape) -> Any:
    if layer.kind == "batch_norm":
        return jnp.ones(shape[0]), jnp.zeros(shape[0])
    if not layer.width:
        return ()
    sizes = (*[layer.kernel] * (len(shape) - 1), shape[0] // layer.groups, layer.width)
    weights = np.random.default_rng(1).uniform(-1, 1, sizes) / math.sqrt(
        math.prod(sizes[:-1])
    )
    return jnp.asarray(weights, "float32"), jnp.zeros(layer.width)


def apply(layer: Layer, parameters: Any, x: Any, training: bool) -> Any:
    rank = x.ndim - 2
    match layer.kind:
        case "dense":
            return x @ parameters[0] + parameters[1]
        case "conv":
            axes = "HW"[:rank]
            return parameters[1] + lax.conv_general_dilated(
                x,
                parameters[0],
                [layer.stride] * rank,
                [(layer.kernel // 2, layer.kernel // 2)] * rank,
                dimension_numbers=(f"N{axes}C", f"{axes}IO", f"N{axes}C"),
                feature_group_count=layer.groups,
            )
        case "max_pool":
            even = x[(slice(None), *(slice(size // 2 * 2) for size in x.shape[1:-1]))]
            pairs = [part for size in x.shape[1:-1] for part in (size // 2, 2)]
            return even.reshape(len(x), *pairs, -1).max(range(2, 2 * rank + 1, 2))
        case "batch_norm":
            standard = jax.nn.standardize(x, tuple(range(rank + 1))) if training else x
            return standard * parameters[0] + parameters[1]
        case "flatten":
            return x.reshape(len(x), -1)
        case "global_avg_pool":
            return x.mean(range(1, rank + 1))
    return LIBRARY.activation(layer.kind)(x)


def jax_calls(workload: Workload, scanned: bool) -> Calls:
    inputs, targets = random_batch(workload)
    x, y = jnp.asarray(np.moveaxis(inputs, 1, -1)), jnp.asarray(targets)
    start = [initial(layer, shape) for layer, shape in workload.with_inputs()]
    adam = optax.adam(1e-3)

    def network(parameters: Any, x: Any, training: bool) -> Any:
        for layer, own in zip(workload.layers, parameters, strict=True):
            x = apply(layer, own, x, training)
        return x

    def predict(parameters: Any, x: Any) -> Any:
        return LIBRARY.head(workload.loss, network(parameters, x, False))

    def step(state: Any, x: Any, y: Any) -> Any:
        parameters, moments = state
        loss, gradients = jax.value_and_grad(
            lambda p: LIBRARY.loss(workload.loss, network(p, x, True), y)
        )(parameters)
        changes, moments = adam.update(gradients, moments)
        return (optax.apply_updates(parameters, changes), moments), loss

    def pull_back(parameters: Any, x: Any, cotangent: Any) -> Any:
        outputs, transposed = jax.vjp(lambda x: predict(parameters, x), x)
        return outputs, transposed(cotangent)

    def call(function: Any, *arguments: Any) -> Any:
        compiled = jax.jit(function)
        return lambda: jax.block_until_ready(compiled(*arguments))

    state = (start, adam.init(start))
    if scanned:
        steps = min(int(2e8 / workload.flop("train_step")), 1000)
        scan = call(
            lambda s, x, y: lax.scan(lambda s, _: step(s, x, y), s, length=steps),
            state,
            x,
            y,
        )
        return (
            {"train_step": (scan, steps)}
            if steps > 1 and len(workload.shape) == 1
            else {}
        )
    return {
        "train_step": (call(step, state, x, y), 1),
        "predict": (call(predict, start, x), 1),
        "input_gradient": (call(pull_back, start, x, predict(start, x)), 1),
    }
