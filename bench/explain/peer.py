"""Times Captum on the workloads of main.cpp, on one thread and at its best batch size.

Usage: peer.py [PATTERN OF WORKLOADS' NAMES]
"""

import json
import re
import sys
import time
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import torch
import torchvision
from captum import attr
from torch import nn
from torch.fx.experimental.optimization import fuse

WANTED = sys.argv[1] if len(sys.argv) > 1 else ""

# Takes a batch size.
Call = Callable[[int], object]


def best_seconds(call: Call, batch: int) -> float:
    """The least of two calls or as many as fit in 0.2 s, unless the first takes 5 s."""
    times: list[float] = []
    while sum(times) < (5 if len(times) < 2 else 0.2):
        start = time.perf_counter()
        call(batch)
        times.append(time.perf_counter() - start)
    return min(times)


def report(workload: str, call: Call, batches: Sequence[int] = (1,)) -> None:
    if re.search(WANTED, workload):
        us = round(1e6 * min(best_seconds(call, batch) for batch in batches), 1)
        line = {"workload": workload, "peer": "captum.tuned", "us": us}
        print(json.dumps(line), flush=True)


def tuned(net: Any) -> Any:
    """Batch norm folded and channels last: the fastest form that Captum accepts."""
    return fuse(net.eval()).requires_grad_(False).to(memory_format=torch.channels_last)


def summed_gradients(forward_fn: Any, inputs: Any, *_: Any, **__: Any) -> Any:
    """Captum's own splits the outputs by row, which costs more than a small network."""
    with torch.enable_grad():
        # DeepLift passes a closure that already has its inputs and its target.
        is_network = isinstance(forward_fn, nn.Module)
        outputs = forward_fn(*inputs)[:, 0] if is_network else forward_fn()
        return torch.autograd.grad(outputs.sum(), inputs)


def lean(method: Any) -> Any:
    method.gradient_func = summed_gradients
    return method


def class_map(net: Any, pool: Any, images: Any) -> object:
    """Captum has only Grad-CAM, which after global pooling is CAM but for a factor."""
    method = attr.LayerGradCam(net, pool)
    small = method.attribute(images, target=0, attribute_to_layer_input=True)
    return attr.LayerAttribution.interpolate(small, images.shape[2:], "bilinear")


def time_rows(
    name: str, net: Any, rows: Any, occlude: Callable[..., object], tiles: Any = None
) -> None:
    def in_parts(label: str, method: Any, parts: Sequence[int], **options: Any) -> None:
        """Tries the rows in so many parts, as smaller batches may stay in cache."""
        report(
            f"{label}, {name}",
            lambda count: [
                method.attribute(part, target=0, **options)
                for part in rows.chunk(count)
            ],
            parts,
        )

    in_parts("ig", lean(attr.IntegratedGradients(net)), (1, 4, 8, 16, 32), n_steps=50)
    report(f"occlusion, {name}", occlude, (1, 2, 4, 16))
    in_parts("saliency", lean(attr.Saliency(net)), (1, 2))
    in_parts("gradient-x-input", lean(attr.InputXGradient(net)), (1, 2))
    zero = torch.zeros_like(rows[:1])
    shap = lean(attr.GradientShap(net))
    in_parts("gradient-shap", shap, (1, 4, 16, 32), baselines=zero, n_samples=50)
    in_parts("deeplift", lean(attr.DeepLift(net)), (1, 2))
    tunnel = attr.NoiseTunnel(lean(attr.Saliency(net)))
    in_parts("smoothed saliency", tunnel, (1, 4, 16), nt_samples=20)

    def of_tiles(method: Any, batch: int, **options: Any) -> object:
        return method(net).attribute(
            rows, target=0, feature_mask=tiles, perturbations_per_eval=batch, **options
        )

    # One of Ingot's samples is an order and its reverse.
    report(
        f"shapley, {name}",
        lambda batch: of_tiles(attr.ShapleyValueSampling, batch, n_samples=20),
        (1, 4, 16),
    )
    report(
        f"permutation, {name}",
        lambda batch: [of_tiles(attr.FeaturePermutation, batch) for _ in range(5)],
        (1, 4, 16),
    )


def time_table() -> None:
    net = nn.Sequential(
        nn.Linear(16, 64), nn.ReLU(), nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 1)
    ).requires_grad_(False)
    rows = torch.randn(1000, 16)
    ablation = attr.FeatureAblation(net)
    time_rows(
        "1,000 rows of 16-64-64-1",
        net,
        rows,
        lambda batch: ablation.attribute(rows, perturbations_per_eval=batch),
    )


def time_small_cnn() -> None:
    pool = nn.AdaptiveAvgPool2d(1)
    net = nn.Sequential(
        *(nn.Conv2d(1, 16, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Conv2d(16, 32, 3, padding=1), nn.ReLU()),
        *(pool, nn.Flatten(), nn.Linear(32, 10)),
    )
    net.requires_grad_(False).to(memory_format=torch.channels_last)
    name, images = "32 images of a small CNN", torch.randn(32, 1, 28, 28)
    tile = torch.arange(28) // 7
    time_rows(
        name,
        net,
        images,
        lambda batch: attr.Occlusion(net).attribute(
            images, (1, 4, 4), (1, 2, 2), target=0, perturbations_per_eval=batch
        ),
        (4 * tile[:, None] + tile)[None, None],
    )
    for method in ("cam", "grad-cam"):
        report(f"{method}, {name}", lambda _: class_map(net, pool, images))


def time_resnet() -> None:
    net, image = tuned(torchvision.models.resnet18()), torch.randn(1, 3, 224, 224)
    ig, occlusion = attr.IntegratedGradients(net), attr.Occlusion(net)

    def occlude(side: int) -> Call:
        return lambda batch: occlusion.attribute(
            image, (3, side, side), (3, 8, 8), target=0, perturbations_per_eval=batch
        )

    report(
        "ig, ResNet-18",
        lambda batch: ig.attribute(
            image, target=0, n_steps=50, internal_batch_size=batch
        ),
        (2, 5, 10),
    )
    report("occlusion15, ResNet-18", occlude(15), (4,))
    report("occlusion65, ResNet-18", occlude(65), (4,))
    report("cam, ResNet-18", lambda _: class_map(net, net.avgpool, image))


if __name__ == "__main__":
    warnings.filterwarnings("ignore")
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    time_table()
    time_small_cnn()
    time_resnet()
