"""Times Ingot beside its peers: ./dev bench [SUITE...] [OPTION...]. Writes build/bench/results.{md,png}."""

import argparse
import dataclasses
import json
import multiprocessing
import os
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import report
import workloads
from report import Row
from tools import Project, dev
from workloads import Workload

HERE = Path(__file__).parent
SUITES = [
    "headlines",
    "drawn",
    "one_row",
    "interfaces",
    "explain",
    "uncertainty",
    "csv",
    "first_answer",
    "rebuild",
]

# What keeps the peers to AVX2. ONNX Runtime has no such switch.
AVX2_ONLY = {
    "ATEN_CPU_CAPABILITY": "avx2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "XLA_FLAGS": "--xla_cpu_max_isa=AVX2",
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("suites", nargs="*", choices=SUITES, help="by default all")
    parser.add_argument("--seed", type=int, default=1, help="of the drawn shapes")
    parser.add_argument("--count", type=int, default=33, help="of the drawn shapes")
    parser.add_argument("--only", default="", help="a pattern for the workloads' names")
    parser.add_argument("--threads", type=int, nargs="+", default=[1])
    parser.add_argument(
        "--archs",
        nargs="+",
        default=[""],
        choices=["avx512", "avx2"],
        help="by default the best",
    )
    parser.add_argument(
        "--torch-compile",
        action="store_true",
        help="add that peer, which takes long to compile",
    )
    parser.add_argument(
        "--build-only", action="store_true", help="build the tools, to time them later"
    )
    return parser.parse_args()


def confine(threads: int, arch: str = "") -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:threads])
    os.environ.update(
        AVX2_ONLY if arch == "avx2" else {},
        OMP_NUM_THREADS=str(threads),
        MKL_NUM_THREADS=str(threads),
    )


def time_peers(
    workload: Workload, threads: int, with_compile: bool
) -> dict[str, tuple[float, str]]:
    import peers  # their libraries size their thread pools when loaded

    return peers.fastest(workload, threads, with_compile)


def output_of(*command: object) -> str:
    return subprocess.check_output(
        list(map(str, command)), text=True, preexec_fn=lambda: confine(1)
    )


def peak_of(folder: Path, arch: str) -> float:
    return float(output_of(folder / ("peak_avx2" if arch == "avx2" else "peak")))


def networks(suite: str, given: argparse.Namespace) -> Iterator[Row]:
    folder = given.build / "bench"
    chosen = (
        workloads.headlines()
        if suite == "headlines"
        else workloads.drawn(given.seed, given.count)
    )
    chosen = [workload for workload in chosen if re.search(given.only, workload.name)]
    for arch in given.archs:
        project = Project(folder / f"{suite}{arch}", folder / "prefix", chosen, arch)
        for threads in [] if given.build_only else given.threads:
            setting = f"{threads} thread{'s' * (threads > 1)} {arch}".strip()
            # torch.compile would reuse code that it made for another setting.
            cache = project.folder / f"inductor{threads}"
            os.environ["TORCHINDUCTOR_CACHE_DIR"] = str(cache)
            with ProcessPoolExecutor(
                1, multiprocessing.get_context("spawn"), confine, (threads, arch)
            ) as pool:
                for workload in chosen:
                    theirs = pool.submit(
                        time_peers, workload, threads, given.torch_compile
                    ).result()
                    # The clock's speed drifts, so the peak is taken on either side.
                    before = peak_of(folder, arch)
                    times = project.microseconds(workload, threads)
                    peak = max(before, peak_of(folder, arch))
                    print(f"One core's peak: {peak} GFLOP/s", file=sys.stderr)
                    for operation, ours in times.items():
                        share = workload.flop(operation) / (1e3 * ours * peak * threads)
                        yield Row(
                            workload.name,
                            operation.replace("_", " "),
                            ours,
                            *theirs[operation],
                            setting,
                            share,
                        )


def paired(operation: str, *outputs: str) -> Iterator[Row]:
    """From lines of JSON with a workload, a peer and a time."""
    times = defaultdict(list)
    for record in map(json.loads, "".join(outputs).splitlines()):
        times[record["workload"], record["peer"] == "ingot"].append(
            (record["us"], record["peer"])
        )
    for (workload, is_ours), found in times.items():
        if is_ours and (workload, False) in times:
            yield Row(workload, operation, min(found)[0], *min(times[workload, False]))


def time_rebuild(folder: Path) -> None:
    before, after = (
        dataclasses.replace(
            workloads.dense("", [3, width, 64, 2], "relu", "normal", 1), operations=()
        )
        for width in (32, 64)
    )
    seconds = Project(
        folder / "rebuild", folder / "prefix", [before], ""
    ).seconds_to_rebuild(before, after)
    print(f"From editing 3-64-64-2 to its tool, with every kernel: {seconds:.1f} s")


def measure(suite: str, given: argparse.Namespace) -> Iterator[Row]:
    folder = given.build / "bench"
    match suite:
        case "one_row":
            yield from paired("predict", output_of(folder / "one_row"))
        case "explain":
            theirs = output_of(sys.executable, HERE / "explain/peer.py")
            yield from paired(
                "explain", output_of(folder / "explain/bench_explain"), theirs
            )
        case "uncertainty":
            theirs = output_of(sys.executable, HERE / "uncertainty/peer.py")
            yield from paired(suite, output_of(folder / "bench_uncertainty"), theirs)
        case "interfaces":
            yield from paired(
                "whole job",
                output_of(
                    sys.executable,
                    HERE / "interfaces.py",
                    folder / "interfaces",
                    folder / "prefix",
                ),
            )
        case "csv":
            print(
                output_of(
                    sys.executable, HERE / "csv/peer.py", folder / "csv/csv_bench"
                )
            )
        case "first_answer":
            program = folder / "first_answer/first_answer"
            times = output_of(sys.executable, HERE / "first_answer/peer.py", program)
            yield from paired("load and predict", times)
        case "rebuild":
            time_rebuild(folder)
        case _:
            yield from networks(suite, given)


def main() -> None:
    given = parse_arguments()
    folder = given.build / "bench"
    dev("install", folder / "prefix")
    tables, every_row = [], []
    for suite in given.suites or SUITES:
        rows = []
        for row in measure(suite, given):
            print(
                f"{row.ratio:6.2f}× {row.workload}, {row.operation}, {row.setting}",
                file=sys.stderr,
            )
            rows.append(row)
        tables += [f"### {suite}\n\n{report.table(rows)}"] if rows else []
        every_row += rows
    if every_row:
        print(*tables, sep="\n")
        (folder / "results.md").write_text("\n".join(tables))
        report.chart(every_row, folder / "results.png")


if __name__ == "__main__":
    main()
