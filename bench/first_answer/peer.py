"""Times ResNet-18 from its file to a first answer, each time in a new process. Usage: peer.py PATH_OF_FIRST_ANSWER"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy
import onnxruntime

REPEATS = 5
LEVELS = onnxruntime.GraphOptimizationLevel


def write_files(folder: Path) -> None:
    # Imported late, so that the timed processes do without them.
    import safetensors.torch
    import torch
    import torchvision

    model = torchvision.models.resnet18().eval()
    safetensors.torch.save_file(model.state_dict(), folder / "weights.safetensors")
    example = (torch.zeros(1, 3, 224, 224),)
    torch.onnx.export(model, example, folder / "exported.onnx", dynamo=False)
    options = onnxruntime.SessionOptions()
    options.optimized_model_filepath = str(folder / "optimised.onnx")
    onnxruntime.InferenceSession(folder / "exported.onnx", options)


def onnx_microseconds(path: str, level: str) -> float:
    photo = numpy.full((1, 3, 224, 224), 0.5, numpy.float32)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.graph_optimization_level = getattr(LEVELS, level)
    start = time.perf_counter()
    session = onnxruntime.InferenceSession(path, options)
    session.run(None, {session.get_inputs()[0].name: photo})
    return 1e6 * (time.perf_counter() - start)


def compare(program: str, folder: Path) -> None:
    write_files(folder)
    itself = [sys.executable, __file__]
    commands = {
        "ingot": [program, str(folder / "weights.safetensors")],
        "ONNX Runtime": [*itself, str(folder / "exported.onnx"), "ORT_ENABLE_ALL"],
        "ONNX Runtime, optimised beforehand": [
            *itself,
            str(folder / "optimised.onnx"),
            "ORT_DISABLE_ALL",
        ],
    }
    for peer, command in commands.items():
        best = min(float(subprocess.check_output(command)) for _ in range(REPEATS))
        print(json.dumps({"workload": "resnet18", "peer": peer, "us": best}))


if __name__ == "__main__":
    if len(sys.argv) == 3:
        print(onnx_microseconds(*sys.argv[1:]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            compare(sys.argv[1], Path(scratch))
