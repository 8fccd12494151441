"""Times every peer on a workload. Import it only after the process has been confined to its cores."""

import warnings
from collections.abc import Iterator

from peer_jax import jax_calls
from peer_support import Calls, best_microseconds
from peer_torch import onnx_calls, torch_calls
from workloads import Workload


def contenders(
    workload: Workload, threads: int, with_compile: bool
) -> Iterator[tuple[str, Calls]]:
    yield "PyTorch", torch_calls(workload, threads)
    if with_compile:
        yield "torch.compile", torch_calls(workload, threads, compiled=True)
    if "predict" in workload.operations:
        yield "ONNX Runtime", onnx_calls(workload, threads)
    if not workload.published:
        yield "JAX", jax_calls(workload, scanned=False)
        yield "JAX", jax_calls(workload, scanned=True)


def fastest(
    workload: Workload, threads: int, with_compile: bool
) -> dict[str, tuple[float, str]]:
    """For each operation, the least microseconds and whose they are."""
    warnings.simplefilter("ignore")
    times: dict[str, list[tuple[float, str]]] = {
        operation: [] for operation in workload.operations
    }
    for peer, calls in contenders(workload, threads, with_compile):
        for operation in times.keys() & calls.keys():
            call, count = calls[operation]
            times[operation].append((best_microseconds(call) / count, peer))
    return {operation: min(found) for operation, found in times.items()}
