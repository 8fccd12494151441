"""PyTorch and ONNX Runtime, each at its fastest float32 setting."""

import io
from typing import Any

import onnxruntime
import torch
import torchvision
from peer_losses import Library
from peer_support import Calls, random_batch
from torch import nn
from torch.fx.experimental.optimization import fuse
from torch.nn import functional
from workloads import Layer, Shape, Workload

LIBRARY = Library(
    torch,
    functional,
    torch.sigmoid,
    functional.gelu,
    torch.logsumexp,
    torch.lgamma,
    {
        "mse": functional.mse_loss,
        "mae": functional.l1_loss,
        "huber": functional.huber_loss,
        "binary": functional.binary_cross_entropy_with_logits,
        "cross_entropy": functional.cross_entropy,
    },
)

# Clang refuses the command with which Inductor precompiles its headers.
INDUCTOR = {"cpp_wrapper": True, "cpp_cache_precompile_headers": False}


def wrapped(function: Any) -> Any:
    made = nn.Module()
    made.forward = function
    return made


def module(layer: Layer, shape: Shape) -> Any:
    def ranked(name: str) -> Any:
        return getattr(nn, f"{name}{len(shape) - 1}d")

    match layer.kind:
        case "dense":
            return nn.Linear(shape[0], layer.width)
        case "conv":
            return ranked("Conv")(
                shape[0],
                layer.width,
                layer.kernel,
                layer.stride,
                layer.kernel // 2,
                1,
                layer.groups,
            )
        case "max_pool":
            return ranked("MaxPool")(2)
        case "batch_norm":
            return ranked("BatchNorm")(shape[0])
        case "flatten":
            return nn.Flatten()
        case "global_avg_pool":
            return nn.Sequential(ranked("AdaptiveAvgPool")(1), nn.Flatten())
    return wrapped(LIBRARY.activation(layer.kind))


def network(workload: Workload) -> Any:
    if workload.published:
        return fuse(getattr(torchvision.models, workload.published)().eval())
    return nn.Sequential(
        *(module(layer, shape) for layer, shape in workload.with_inputs())
    )


def predictor(workload: Workload) -> Any:
    head = wrapped(lambda raw: LIBRARY.head(workload.loss, raw))
    return nn.Sequential(network(workload), head).eval().requires_grad_(False)


def torch_calls(workload: Workload, threads: int, compiled: bool = False) -> Calls:
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    x, y = map(torch.from_numpy, random_batch(workload))
    trained, fixed = network(workload), predictor(workload)
    if x.dim() == 4:
        x, trained, fixed = (
            part.to(memory_format=torch.channels_last) for part in (x, trained, fixed)
        )
    optimiser = torch.optim.Adam(trained.parameters(), 1e-3, fused=True)

    def loss() -> Any:
        return LIBRARY.loss(workload.loss, trained(x), y)

    forward = loss
    if compiled:
        # Earlier workloads count as recompilations, and after eight it stays eager.
        torch.compiler.reset()
        forward, fixed = (torch.compile(f, options=INDUCTOR) for f in (loss, fixed))
    varied, cotangent = x.clone().requires_grad_(), fixed(x)

    def step() -> None:
        optimiser.zero_grad()
        forward().backward()
        optimiser.step()

    return {
        "train_step": (step, 1),
        "predict": (lambda: fixed(x), 1),
        "input_gradient": (
            lambda: torch.autograd.grad(fixed(varied), varied, cotangent),
            1,
        ),
    }


def onnx_model(workload: Workload) -> bytes:
    x = torch.from_numpy(random_batch(workload)[0])
    file = io.BytesIO()
    torch.onnx.export(predictor(workload), x, file, input_names=["x"], dynamo=False)
    return file.getvalue()


def onnx_session(model: bytes, threads: int) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.set_denormal_as_zero", "1")
    return onnxruntime.InferenceSession(model, options)


def onnx_calls(workload: Workload, threads: int) -> Calls:
    x = random_batch(workload)[0]
    session = onnx_session(onnx_model(workload), threads)
    return {"predict": (lambda: session.run(None, {"x": x}), 1)}
