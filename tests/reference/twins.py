"""The models of models.hpp, in PyTorch's own modules and distributions."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import distributions, nn
from torch.nn import functional


@dataclass
class Twin:
    """`forward` gives the scores, from which `head` makes the outputs and `loss` the loss."""

    layers: nn.Sequential
    shape: tuple
    forward: Callable = lambda layers, x: layers(x)
    head: Callable = lambda scores: scores
    loss: Callable | None = None  # of the scores, the target and the black box
    training_loss: Callable | None = None  # if it differs
    scores_are_logits: bool = False
    targets: int = 0
    classes: int = 0
    black_box: int = 0
    frozen: tuple = ()
    arrange: Callable = lambda layers, rows: None  # puts rows on kinks and ties


class Apply(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, x):
        return self.function(x)


def named(*layers):
    """Numbers the layers as `nn.Sequential` does, but for those given as (name, layer)."""
    pairs = (
        entry if isinstance(entry, tuple) else (str(i), entry)
        for i, entry in enumerate(layers)
    )
    return nn.Sequential(OrderedDict(pairs))


def against_target(loss):
    return lambda scores, target, _: loss(scores, target)


def positive(scores):
    return functional.softplus(scores) + 1e-6


def activations():
    branches = [
        nn.Identity(),
        nn.ReLU(),
        nn.LeakyReLU(),
        nn.LeakyReLU(0.2),
        nn.Sigmoid(),
        nn.Tanh(),
    ]
    branches += [
        nn.Softplus(),
        nn.ELU(),
        nn.SiLU(),
        Apply(lambda x: x * torch.sigmoid(1.5 * x)),
        nn.GELU(),
    ]
    branches += [
        Apply(torch.sin),
        Apply(torch.square),
        Apply(lambda x: x + torch.sin(x) ** 2),
    ]

    def forward(layers, x):
        hidden = layers[0](x)
        return layers[-1](torch.cat([branch(hidden) for branch in layers[1:-1]], 1))

    def arrange(layers, rows):
        rows["input"][0] = 0
        layers[0].bias[:2] = 0

    layers = named(
        nn.Linear(3, 4), *branches, nn.Linear(4 * len(branches), 2, bias=False)
    )
    return Twin(
        layers,
        (3,),
        forward,
        loss=against_target(nn.MSELoss()),
        targets=2,
        arrange=arrange,
    )


def inference_only():
    def forward(layers, x):
        return torch.cat([branch(layers[0](x)) for branch in layers[1:]], 1)

    def arrange(_, rows):
        rows["input"][0, 0] = 0

    layers = named(nn.Dropout(0.3), Apply(lambda x: (x > 0).to(x.dtype)), nn.Softmax(1))
    return Twin(layers, (5,), forward, arrange=arrange)


def images():
    def forward(layers, x):
        x = layers[:3](x)
        x = x + layers[3](x)
        return layers[5:](layers.block[:2](x) + layers.block.downsample(x))

    layers = named(
        nn.Conv2d(4, 6, (3, 2), stride=(2, 1), padding=(1, 2), groups=2),
        nn.BatchNorm2d(6),
        nn.ReLU(),
        nn.Conv2d(6, 6, (2, 3), padding="same", dilation=(1, 2), groups=6, bias=False),
        (
            "block",
            named(
                nn.Conv2d(6, 5, 3, 2, 1),
                nn.Tanh(),
                ("downsample", nn.Conv2d(6, 5, 1, 2)),
            ),
        ),
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
        nn.Linear(5, 3),
    )
    loss = against_target(
        lambda logits, target: functional.cross_entropy(logits, target[:, 0].long())
    )
    return Twin(
        layers,
        (4, 9, 8),
        forward,
        nn.Softmax(1),
        loss,
        scores_are_logits=True,
        classes=3,
    )


def with_sigmoid(layers, shape, targets, arrange):
    loss = against_target(nn.BCEWithLogitsLoss())
    return Twin(
        layers,
        shape,
        head=torch.sigmoid,
        loss=loss,
        scores_are_logits=True,
        targets=targets,
        arrange=arrange,
    )


def signals():
    def arrange(_, rows):
        rows["target"] = (rows["target"] > 0).float()

    layers = named(
        nn.Conv1d(3, 4, 4, padding="same"),
        nn.MaxPool1d(2, ceil_mode=True),
        nn.Conv1d(4, 6, 3, stride=2, padding=3, dilation=2, groups=2, bias=False),
        nn.AvgPool1d(3, stride=2, padding=1, ceil_mode=True),
        nn.LayerNorm((6, 4)),
        nn.Flatten(),
        nn.Linear(24, 2),
    )
    return with_sigmoid(layers, (3, 17), 2, arrange)


def pools():
    def forward(layers, x):
        return torch.cat([pool(x).flatten(1) for pool in layers], 1)

    def arrange(_, rows):
        rows["input"] = (
            rows["input"].round() - 1
        )  # many ties, and maxima below the padding's zero

    layers = named(
        nn.MaxPool2d(2),
        nn.MaxPool2d((3, 2), stride=(2, 1), padding=(1, 0)),
        nn.MaxPool2d((2, 3), stride=2, padding=1, ceil_mode=True),
        nn.AvgPool2d((2, 4)),
        nn.AvgPool2d((2, 3), stride=2, padding=1, ceil_mode=True),
        nn.AvgPool2d((3, 4), ceil_mode=True),
    )
    return Twin(layers, (2, 5, 6), forward, arrange=arrange)


def fine_tuning():
    def forward(layers, x):
        x = layers[:3](x)
        return layers[5:](torch.cat([layers[3](x), layers[4](x)], 1))

    layers = named(
        nn.Unflatten(1, (3, 4)),
        nn.Conv1d(3, 4, 2),
        nn.BatchNorm1d(4),
        Apply(lambda x: x[:, 1:3]),
        nn.Conv1d(4, 1, 1),
        nn.Flatten(),
        ("b", named(nn.Linear(9, 5), nn.ELU(), nn.BatchNorm1d(5))),
        nn.Dropout(0),
        nn.LayerNorm(5),
        ("fc", nn.Linear(5, 2)),
    )
    loss = against_target(
        lambda prediction, target: torch.log1p((prediction - target) ** 2).mean()
    )
    return Twin(layers, (12,), forward, loss=loss, targets=2, frozen=("1", "2", "fc"))


def linear(outputs, **rest):
    return Twin(named(nn.Linear(3, outputs)), (3,), **rest)


def first_row_misses_by(*errors):
    def arrange(layers, rows):
        rows["input"][0] = 0
        layers[0].bias[:] = 0.5
        rows["target"][0] = 0.5 + torch.tensor(errors)

    return arrange


def mae():
    return linear(
        3,
        loss=against_target(nn.L1Loss()),
        targets=3,
        arrange=first_row_misses_by(0, 1, -1),
    )


def huber():
    return linear(
        3,
        loss=against_target(nn.HuberLoss()),
        targets=3,
        arrange=first_row_misses_by(0, 1, -1),
    )


def binary():
    def arrange(layers, rows):
        rows["target"] = rows["target"].sigmoid()
        rows["input"][0] = 0
        rows["input"][1] *= 100
        layers[0].bias[0] = 0

    return with_sigmoid(named(nn.Linear(3, 3)), (3,), 3, arrange)


def normal_terms(mean, sigma, target):
    return functional.gaussian_nll_loss(mean, target, sigma**2, eps=0, reduction="none")


def normal():
    def head(scores):
        return torch.cat([scores[:, :2], positive(scores[:, 2:])], 1)

    def loss(scores, target, _):
        return normal_terms(*head(scores).chunk(2, 1), target).mean()

    return linear(4, head=head, loss=loss, targets=2)


def beta_nll():
    def loss(scores, target, _):
        mean, deviation = twin.head(scores).chunk(2, 1)
        return (
            normal_terms(mean, deviation, target) * (deviation.detach() ** 2) ** 0.5
        ).mean()

    twin = normal()
    twin.training_loss = loss
    return twin


def sigma():
    def loss(scores, target, box):
        return normal_terms(box, positive(scores), target).mean()

    return linear(2, head=positive, loss=loss, targets=2, black_box=2)


def mixture():
    def head(scores):
        return torch.cat(
            [scores[:, :3].softmax(1), scores[:, 3:9], positive(scores[:, 9:])], 1
        )

    def loss(scores, target, _):
        weights, means, sigmas = head(scores).split([3, 6, 6], 1)
        parts = distributions.Independent(
            distributions.Normal(means.view(-1, 3, 2), sigmas.view(-1, 3, 2)), 1
        )
        return (
            -distributions.MixtureSameFamily(distributions.Categorical(weights), parts)
            .log_prob(target)
            .mean()
        )

    return linear(15, head=head, loss=loss, targets=2)


def laplace_log_density(y, location, scale, level):
    error = (y - location) / scale
    return torch.log(level * (1 - level) / scale) - torch.maximum(
        level * error, (level - 1) * error
    )


def laplace(targets=2, components=3, black_box=0):
    sizes = [components] + 3 * [components * targets]

    def head(scores):
        weights, locations, scales, levels = scores.split(sizes, 1)
        return torch.cat(
            [
                weights.softmax(1),
                locations,
                positive(scales),
                1e-6 + (1 - 2e-6) * levels.sigmoid(),
            ],
            1,
        )

    def loss(scores, target, box):
        weights, *blocks = head(scores).split(sizes, 1)
        y = target - box if black_box else target
        parts = laplace_log_density(
            y[:, None], *(block.view(-1, components, targets) for block in blocks)
        )
        return -(weights.log() + parts.sum(2)).logsumexp(1).mean()

    return linear(
        sum(sizes), head=head, loss=loss, targets=targets, black_box=black_box
    )


def wrapper():
    return laplace(targets=1, components=2, black_box=1)


def quantiles():
    def head(scores):
        return torch.cat([scores[:, :1], functional.softplus(scores[:, 1:])], 1).cumsum(
            1
        )

    def loss(scores, target, _):
        error = target - head(scores)
        levels = torch.tensor([0.1, 0.5, 0.8], dtype=error.dtype)
        return torch.maximum(levels * error, (levels - 1) * error).mean()

    return linear(3, head=head, loss=loss, targets=1, arrange=first_row_misses_by(0))


def dirichlet():
    def loss(scores, target, box):
        label = (
            0.99 * functional.one_hot(target[:, 0].long(), 4).to(box.dtype) + 0.01 / 4
        )
        return (
            -distributions.Dirichlet(positive(scores) * (box + 1e-6))
            .log_prob(label)
            .mean()
        )

    def arrange(layers, rows):
        rows["black_box"] = rows["black_box"].softmax(1)
        rows["black_box"][0] = torch.tensor([0, 1, 0, 0])
        layers[0].bias += 2

    return linear(1, head=positive, loss=loss, classes=4, black_box=4, arrange=arrange)


TWINS = [
    activations,
    inference_only,
    images,
    signals,
    pools,
    fine_tuning,
    mae,
    huber,
    binary,
]
TWINS += [normal, beta_nll, sigma, mixture, laplace, wrapper, quantiles, dirichlet]
