"""The networks that are timed: a fixed set of headlines, and fresh shapes drawn from a seed."""

import itertools
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

Shape = tuple[int, ...]

ACTIVATIONS = [
    "relu",
    "leaky_relu<>",
    "sigmoid",
    "tanh",
    "softplus",
    "elu",
    "swish<>",
    "gelu",
    "sine",
    "square",
]

# For each loss: the head and the loss as Ingot spells them, and the width of the head's dense layer.
ENDINGS = {
    "mse": ("dense<{0}>, mse", 0),
    "mae": ("dense<{0}>, mae", 0),
    "huber": ("dense<{0}>, huber", 0),
    "cross_entropy": ("dense<{0}> | softmax, cross_entropy", 0),
    "binary": ("dense<1> | sigmoid, binary_cross_entropy", 1),
    "normal": ("normal<1>, normal_loss", 2),
    "sigma": ("sigma<1>, normal_loss", 1),
    "mixture": ("mixture<1, 4>, mixture_loss", 12),
    "laplace": ("laplace_mixture<1, 4>, mixture_loss", 16),
    "pinball": ("quantiles<0.1, 0.5, 0.9>, pinball", 3),
    "dirichlet": ("concentration, dirichlet_loss<4>", 1),
}


@dataclass(frozen=True)
class Layer:
    """`kind` is an activation, "dense", "conv", "max_pool", "batch_norm", "flatten" or "global_avg_pool"."""

    kind: str
    width: int = 0
    kernel: int = 1
    stride: int = 1
    groups: int = 1

    def output(self, shape: Shape) -> Shape:
        match self.kind:
            case "dense":
                return (self.width,)
            case "conv":
                return (
                    self.width,
                    *((size - 1) // self.stride + 1 for size in shape[1:]),
                )
            case "max_pool":
                return (shape[0], *(size // 2 for size in shape[1:]))
            case "flatten":
                return (math.prod(shape),)
            case "global_avg_pool":
                return shape[:1]
        return shape

    def multiply_adds(self, shape: Shape) -> int:
        depth = shape[0] // self.groups * self.kernel ** (len(shape) - 1)
        return int(depth * math.prod(self.output(shape))) if self.width else 0

    def declaration(self, shape: Shape) -> str:
        rank = len(shape) - 1
        options = f"{{.stride = {self.stride}, .padding = {self.kernel // 2}, .groups = {self.groups}}}"
        return {
            "dense": f"dense<{self.width}>",
            "conv": f"conv{rank}d<{self.width}, {self.kernel}, {options}>",
            "max_pool": f"max_pool{rank}d<2>",
        }.get(self.kind, self.kind)

    def label(self) -> str:
        if self.kind != "conv":
            return {
                "dense": str(self.width),
                "max_pool": "pool",
                "batch_norm": "bn",
            }.get(self.kind, "")
        stride = f"s{self.stride}" if self.stride > 1 else ""
        return f"{self.width}k{self.kernel}{stride}{'dw' if self.groups > 1 else ''}"


@dataclass(frozen=True)
class Workload:
    name: str
    shape: Shape
    layers: tuple[Layer, ...]  # the head's dense layer is the last
    loss: str
    batch: int
    operations: tuple[str, ...] = ("train_step", "predict", "input_gradient")
    published: str = ""  # the name of a model that Ingot and torchvision both have, in place of `layers`

    def with_inputs(self) -> Iterator[tuple[Layer, Shape]]:
        shape = self.shape
        for layer in self.layers:
            yield layer, shape
            shape = layer.output(shape)

    def declaration(self) -> str:
        if self.published:
            return f"models::{self.published}"
        body = [layer.declaration(shape) for layer, shape in self.with_inputs()][:-1]
        ending = ENDINGS[self.loss][0].format(self.layers[-1].width)
        return f"model({' | '.join([f'input<{str(list(self.shape))[1:-1]}>', *body, ending])})"

    def flop(self, operation: str) -> float:
        """Of direct convolution. Training needs no gradient of the first layer's input."""
        counts = [
            layer.multiply_adds(shape) for layer, shape in self.with_inputs()
        ] or [0]
        passes = {"predict": 1, "input_gradient": 2, "train_step": 3}[operation]
        return (
            2.0
            * self.batch
            * (passes * sum(counts) - (counts[0] if operation == "train_step" else 0))
        )


def dense(
    name: str, widths: list[int], activation: str, loss: str, batch: int
) -> Workload:
    layers = [
        layer
        for width in widths[1:]
        for layer in (Layer("dense", width), Layer(activation))
    ]
    return Workload(name, (widths[0],), tuple(layers[:-1]), loss, batch)


def headlines() -> list[Workload]:
    def block(width: int) -> tuple[Layer, ...]:
        return Layer("conv", width, 3), Layer("relu"), Layer("max_pool")

    def resnet(name: str, batch: int) -> Workload:
        return Workload(
            f"{name}_b{batch}",
            (3, 224, 224),
            (),
            "cross_entropy",
            batch,
            ("predict",),
            name,
        )

    trained = [
        dense("circles", [2, 3, 1], "tanh", "binary", 200),
        dense("narrow", [8, 32, 32, 1], "relu", "mse", 256),
        dense("sigma", [1, 64, 64, 1], "relu", "sigma", 300),
        dense("normal", [1, 128, 128, 2], "relu", "normal", 300),
        dense("autoencoder3", [365, 3, 365], "tanh", "mse", 3071),
        dense("autoencoder30", [365, 30, 365], "tanh", "mse", 3071),
        dense("mlp", [784, 256, 10], "relu", "cross_entropy", 128),
        dense("wide", [1024, 1024, 1024, 10], "relu", "cross_entropy", 512),
        Workload(
            "cnn",
            (1, 28, 28),
            (*block(32), *block(64), Layer("flatten"), Layer("dense", 10)),
            "cross_entropy",
            64,
        ),
    ]
    steps = [
        Workload(w.name, w.shape, w.layers, w.loss, w.batch, ("train_step",))
        for w in trained
    ]
    return [
        *steps,
        resnet("resnet18", 1),
        resnet("resnet18", 16),
        resnet("resnet50", 1),
    ]


def drawn(seed: int, count: int) -> list[Workload]:
    """Two dense networks to each convolutional one. Activations, losses and kinds of convolution take turns."""
    rng = random.Random(seed)

    def spread(low: int, high: int) -> int:
        return round(math.exp(rng.uniform(math.log(low), math.log(high))))

    def turns(choices: list[str]) -> Iterator[str]:
        return itertools.cycle(rng.sample(choices, len(choices)))

    def convolutions(kind: str, activation: str) -> tuple[Shape, list[Layer]]:
        size = spread(12, 64)
        shape = (spread(1, 16), *((4 * size,) if kind == "series" else (size, size)))
        layers: list[Layer] = []
        for _ in range(rng.randint(1, 3)):
            width = spread(8, 128)
            kernel = 1 if kind == "pointwise" else rng.choice([3, 3, 5])
            layers.append(
                Layer(
                    "conv",
                    width,
                    1 if kind == "depthwise" else kernel,
                    2 if kind == "strided" else 1,
                )
            )
            if kind == "depthwise":
                layers.append(Layer("conv", width, kernel, groups=width))
            layers += [Layer("batch_norm")] * (kind == "normalised") + [
                Layer(activation)
            ]
            layers += [Layer("max_pool")] * (kind != "strided" and rng.random() < 0.5)
        return shape, [*layers, Layer(rng.choice(["flatten", "global_avg_pool"]))]

    activations, losses = turns(ACTIVATIONS), turns(list(ENDINGS))
    kinds = turns(
        ["plain", "series", "strided", "depthwise", "pointwise", "normalised"]
    )
    workloads = []
    for number in range(count):
        activation, loss = next(activations), next(losses)
        if number % 3 == 2:
            (shape, layers), batch = (
                convolutions(next(kinds), activation),
                spread(2, 128),
            )
        else:
            shape, batch, typical = (
                (spread(2, 1024),),
                spread(1, 10_000),
                spread(2, 1024),
            )
            widths = [
                min(max(spread(typical, 4 * typical) // 2, 2), 1024)
                for _ in range(rng.randint(1, 8) - 1)
            ]
            if activation == "square":
                del widths[2:]  # a higher power overflows
            layers = [
                layer
                for width in widths
                for layer in (Layer("dense", width), Layer(activation))
            ]
        layers.append(Layer("dense", ENDINGS[loss][1] or spread(2, 64)))
        labels = ["x".join(map(str, shape)), *filter(None, map(Layer.label, layers))]
        name = f"{'-'.join(labels)} {activation.removesuffix('<>')} {loss} b{batch}"
        workloads.append(Workload(name, shape, tuple(layers), loss, batch))
    return workloads
