"""Builds a tool for each workload as a user would, in a project of its own on an installed Ingot."""

import json
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from workloads import Workload

DEV = Path(__file__).resolve().parent.parent / "dev"
KERNELS = {"train_step": "train", "predict": "predict", "input_gradient": "gradient"}


def dev(*arguments: object) -> None:
    subprocess.run([DEV, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def update(path: Path, text: str) -> None:
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def header(workload: Workload) -> str:
    include = "models/resnet.hpp" if workload.published else "dsl.hpp"
    return f"#include <ingot/{include}>\nnamespace ingot {{\ninline constexpr auto timed = {workload.declaration()};\n}}\n"


class Project:
    def __init__(
        self,
        folder: Path,
        prefix: Path,
        workloads: list[Workload],
        arch: str,
        more_cmake: Sequence[str] = (),
    ) -> None:
        """A workload with no operations gets every kernel. An empty `arch` is this machine's best."""
        self.folder = folder
        self.names = {
            workload: f"tool_{number}" for number, workload in enumerate(workloads)
        }
        folder.mkdir(parents=True, exist_ok=True)
        lines = [
            "cmake_minimum_required(VERSION 3.25)",
            "project(timed CXX)",
            "find_package(ingot REQUIRED)",
        ]
        for workload, name in self.names.items():
            update(folder / f"{name}.hpp", header(workload))
            kernels = "".join(
                f" KERNELS {KERNELS[operation]}" for operation in workload.operations
            )
            lines.append(
                f"ingot_add_tool({name} {name}.hpp MODEL ingot::timed{kernels})"
            )
        update(folder / "CMakeLists.txt", "\n".join([*lines, *more_cmake, ""]))
        options = [
            f"-DCMAKE_PREFIX_PATH={prefix}",
            f"-DINGOT_ARCHS={arch}",
            "-DCMAKE_BUILD_TYPE=Release",
        ]
        dev(
            "exec",
            "cmake",
            "-S",
            folder,
            "-B",
            folder / "build",
            "-G",
            "Ninja",
            *options,
        )
        self.build()

    def build(self) -> None:
        dev("exec", "cmake", "--build", self.folder / "build")

    def run(self, workload: Workload, *arguments: object) -> str:
        tool = self.folder / "build" / self.names[workload]
        return subprocess.run(
            [tool, *map(str, arguments)],
            cwd=self.folder,
            check=True,
            capture_output=True,
            text=True,
        ).stdout

    def microseconds(self, workload: Workload, threads: int) -> dict[str, float]:
        """Through `fit`, `network::predict` and `differentiator`."""
        found = json.loads(
            self.run(
                workload,
                "bench",
                "--batch",
                workload.batch,
                "--threads",
                threads,
                "--json",
            )
        )
        return {
            operation: found[f"{operation}_us"] for operation in workload.operations
        }

    def seconds_to_rebuild(self, workload: Workload, edited: Workload) -> float:
        update(self.folder / f"{self.names[workload]}.hpp", header(edited))
        start = time.perf_counter()
        self.build()
        return time.perf_counter() - start
