"""Writes fixtures/: small networks' weights and inputs, and what Captum attributes to those and to ResNet-18.

Usage: record.py RESNET18.safetensors    (timm's resnet18.a1_in1k)
"""

import sys
from pathlib import Path

import torch
import torchvision
from captum import attr
from safetensors.torch import load_file, save_file
from torch import nn

FOLDER = Path(__file__).parent / "fixtures"
# ResNet-18's results are kept at every 61st value, a step that falls on all rows, columns and channels.
KEPT_EVERY = 61


def class_maps(net, maps, x, target):
    """Captum has Grad-CAM, which after global pooling is CAM over the number of positions."""
    small = attr.LayerGradCam(net, maps).attribute(x, target)
    mode = "bilinear" if x.dim() == 4 else "linear"
    grad_cam = attr.LayerAttribution.interpolate(small, x.shape[2:], mode)
    return {"grad-cam": grad_cam, "cam": grad_cam * small[0].numel()}


def common(net, x, target, window, stride):
    return {
        "ig": attr.IntegratedGradients(net).attribute(
            x, target=target, n_steps=50, internal_batch_size=10
        ),
        "saliency": attr.Saliency(net).attribute(x, target),
        "gradient-x-input": attr.InputXGradient(net).attribute(x, target),
        "occlusion": attr.Occlusion(net).attribute(x, window, stride, target=target),
    }


def record_small(name, net, shape, window, stride, maps=None):
    for parameter in net.parameters():
        parameter.data *= 2.5
    save_file(net.state_dict(), FOLDER / f"{name}.safetensors")
    # In float32, Captum's DeepLIFT is itself off by 5e-5 where a unit hardly changes.
    net.double()
    x, baseline = torch.randn(1, *shape).double(), torch.randn(1, *shape).double()
    x.requires_grad_()
    target = int(net(x).argmax()) if name != "series" else 0
    found = {"input": x, "baseline": baseline, **common(net, x, target, window, stride)}
    found["ig from baseline"] = attr.IntegratedGradients(net).attribute(
        x, baseline, 1, n_steps=7
    )
    found["occlusion from baseline"] = attr.Occlusion(net).attribute(
        x, window, stride, baseline, 1
    )
    if name != "series":
        probabilities = nn.Sequential(net, nn.Softmax(1))
        found["ig of probability"] = attr.IntegratedGradients(probabilities).attribute(
            x, target=target
        )
    if maps is not None:
        found |= class_maps(net, net[maps], x, target)
    else:
        found["deeplift"] = attr.DeepLift(net).attribute(x, target=target)
        found["deeplift from baseline"] = attr.DeepLift(net).attribute(x, baseline, 1)
        found["shapley"] = attr.ShapleyValues(net).attribute(x, target=target)
    return {
        f"{name}/{key}": value.detach().float().contiguous()
        for key, value in found.items()
    }


def pattern():
    """An image of whole numbers over 64, which the test can make bit for bit."""
    c, y, x = torch.meshgrid(
        torch.arange(3), torch.arange(224), torch.arange(224), indexing="ij"
    )
    rings = ((x - 90 - 10 * c) ** 2 + (y - 120) ** 2) // 24 % 160
    return ((rings + (7 * x + 13 * y + x * y) % 41 - 100) / 64)[None]


def record_resnet(weights):
    net = torchvision.models.resnet18().eval()
    net.load_state_dict(load_file(weights))
    x = pattern().requires_grad_()
    target = int(net(x).argmax())
    found = common(net, x, target, (3, 65, 65), (3, 40, 40)) | class_maps(
        net, net.layer4, x, target
    )
    return {
        f"resnet18/{key}": value.detach().flatten()[::KEPT_EVERY].float().clone()
        for key, value in found.items()
    }


def main():
    torch.manual_seed(5)
    torch.set_num_threads(1)
    FOLDER.mkdir(exist_ok=True)
    tabular = nn.Sequential(
        nn.Linear(6, 8),
        nn.ReLU(),
        nn.Linear(8, 8),
        nn.Tanh(),
        nn.Linear(8, 8),
        nn.Sigmoid(),
        nn.Linear(8, 3),
    )
    cnn = nn.Sequential(
        *(
            nn.Conv2d(2, 4, 3, padding=1),
            nn.ReLU(),
            nn.MaxPool2d(3, 2),
            nn.Conv2d(4, 6, 3),
            nn.GELU(),
        ),
        *(nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(6, 3)),
    )
    series = nn.Sequential(
        nn.Conv1d(2, 3, 3, 2), nn.Tanh(), nn.Flatten(), nn.Linear(33, 2)
    )
    found = record_small("tabular", tabular, (6,), (3,), (2,))
    found |= record_small("cnn", cnn, (2, 16, 20), (1, 5, 4), (1, 3, 3), maps=4)
    found |= record_small("series", series, (2, 24), (2, 7), (2, 4), maps=1)
    save_file(found | record_resnet(sys.argv[1]), FOLDER / "captum.safetensors")


if __name__ == "__main__":
    main()
