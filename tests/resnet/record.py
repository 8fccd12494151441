"""Records the logits that PyTorch gives in float64 for the cat in examples/resnet.

Usage: record.py RESNET18_WEIGHTS RESNET50_WEIGHTS
"""

import sys
from pathlib import Path

from PIL import Image
from safetensors.torch import load_file, save_file
from torchvision import models
from torchvision.transforms import v2

FOLDER = Path(__file__).parent


def main():
    # Cropped but not resized, since two resizers may differ by a grey level.
    pixels = v2.PILToTensor()(
        v2.CenterCrop(224)(
            Image.open(FOLDER / "../../examples/resnet/chelsea.png").convert("RGB")
        )
    )
    photo = v2.Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225])(
        pixels[None].double() / 255
    )
    logits = {}
    for name, weights in zip(["resnet18", "resnet50"], sys.argv[1:], strict=True):
        network = models.get_model(name).eval().requires_grad_(False)
        network.load_state_dict(load_file(weights))
        narrow = network(photo.float())[0]
        logits[name] = network.double()(photo)[0]
        print(
            name,
            "in float32 errs by",
            float((narrow - logits[name]).abs().max() / logits[name].abs().max()),
        )
    save_file(logits, FOLDER / "logits.safetensors")


if __name__ == "__main__":
    main()
