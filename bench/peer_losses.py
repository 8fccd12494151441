"""Activations, heads and losses for the peers, written once for PyTorch and JAX."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Library:
    arrays: Any  # torch or jax.numpy
    nn: Any  # torch.nn.functional or jax.nn
    sigmoid: Callable[[Any], Any]
    gelu: Callable[[Any], Any]
    logsumexp: Callable[[Any, int], Any]
    lgamma: Callable[[Any], Any]
    fused_losses: dict[str, Callable[[Any, Any], Any]]

    def activation(self, name: str) -> Any:
        own = {
            "leaky_relu<>": self.nn.leaky_relu,
            "swish<>": self.nn.silu,
            "sigmoid": self.sigmoid,
            "gelu": self.gelu,
            "tanh": self.arrays.tanh,
            "sine": self.arrays.sin,
            "square": self.arrays.square,
        }
        return own.get(name) or getattr(self.nn, name)

    def head(self, loss: str, raw: Any) -> Any:
        """What a network trained with `loss` predicts, from the output of its head's dense layer."""
        xp, softmax, softplus = self.arrays, self.nn.softmax, self.nn.softplus
        match loss:
            case "cross_entropy":
                return softmax(raw, 1)
            case "binary":
                return self.sigmoid(raw)
            case "sigma" | "dirichlet":
                return softplus(raw)
            case "normal":
                return xp.concat([raw[:, :1], softplus(raw[:, 1:])], axis=1)
            case "mixture" | "laplace":
                parts = [softmax(raw[:, :4], 1), raw[:, 4:8], softplus(raw[:, 8:12])]
                asymmetries = [self.sigmoid(raw[:, 12:])] if loss == "laplace" else []
                return xp.concat(parts + asymmetries, axis=1)
            case "pinball":
                return xp.cumsum(
                    xp.concat([raw[:, :1], softplus(raw[:, 1:])], axis=1), 1
                )
        return raw

    def loss(self, name: str, raw: Any, y: Any) -> Any:
        """From the output of the head's dense layer."""
        if name in self.fused_losses:
            return self.fused_losses[name](raw, y)
        return self._terms(name, raw, y).mean()

    def _terms(self, name: str, raw: Any, y: Any) -> Any:
        xp, softplus = self.arrays, self.nn.softplus

        def normal(mean: Any, sigma: Any) -> Any:
            return xp.log(sigma) + (y - mean) ** 2 / (2 * sigma * sigma)

        def pinball(error: Any, level: Any) -> Any:
            return xp.maximum(level * error, (level - 1) * error)

        def mixed(surprises: Any) -> Any:
            return -self.logsumexp(self.nn.log_softmax(raw[:, :4], 1) - surprises, 1)

        match name:
            case "normal":
                return normal(raw[:, :1], softplus(raw[:, 1:]))
            case "sigma":
                return normal(0, softplus(raw))
            case "mixture":
                return mixed(normal(raw[:, 4:8], softplus(raw[:, 8:])))
            case "laplace":
                scale, level = softplus(raw[:, 8:12]), self.sigmoid(raw[:, 12:])
                return mixed(
                    pinball(y - raw[:, 4:8], level) / scale
                    - xp.log(level * (1 - level) / scale)
                )
            case "pinball":
                return pinball(
                    y - self.head(name, raw),
                    xp.asarray([0.1, 0.5, 0.9]),
                )
        concentration = softplus(raw)
        return (
            4 * self.lgamma(concentration / 4)
            - self.lgamma(concentration)
            + concentration * y
        )
