"""Times the C export and whole runs of the tool, as lines of JSON. Usage: interfaces.py FOLDER PREFIX

The tool's peer does the same job, files included, in a Python that has already started and imported its libraries.
"""

import dataclasses
import json
import subprocess
import sys
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas
import peer_torch
import peers
import torch
import workloads
from peer_support import best_microseconds, random_batch
from safetensors.torch import save_file
from tools import Project
from workloads import Workload

HERE = Path(__file__).resolve().parent
TRAINING_BATCH = 32


def report(name: str, peer: str, microseconds: float) -> None:
    print(json.dumps({"workload": name, "peer": peer, "us": microseconds}))


def build(workload: Workload, folder: Path, prefix: Path) -> Project:
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    save_file(peer_torch.network(workload).state_dict(), folder / "w.safetensors")
    exporting = [
        "ingot_export(timed tool_0.hpp WEIGHTS w.safetensors)",
        f'add_executable(exported "{HERE}/exported.cpp")',
        "target_compile_features(exported PRIVATE cxx_std_20)",
        "target_link_libraries(exported PRIVATE timed)",
    ]
    return Project(folder, prefix, [workload], "", exporting)


def time_export(project: Project, sized: Workload, name: str) -> None:
    ours = subprocess.check_output(
        [project.folder / "build/exported", str(sized.batch)]
    )
    report(name, "ingot", float(ours))
    predicting = dataclasses.replace(sized, operations=("predict",))
    microseconds, peer = peers.fastest(predicting, 1, False)["predict"]
    report(name, peer, microseconds)


def time_tool(project: Project, workload: Workload, sized: Workload, name: str) -> None:
    files = project.folder
    x, y = random_batch(sized)
    np.save(files / "x.npy", x)
    np.save(files / "y.npy", y)
    model = peer_torch.onnx_model(sized)

    def compare(
        job: str, peer: str, call: Callable[[], object], arguments: str
    ) -> None:
        words = [*arguments.split(), "--threads", "1"]
        report(
            f"{job}, {name}",
            "ingot",
            best_microseconds(lambda: project.run(workload, *words)),
        )
        report(f"{job}, {name}", peer, best_microseconds(call))

    def predict(rows: object) -> object:
        return peer_torch.onnx_session(model, 1).run(None, {"x": rows})[0]

    def predict_table() -> None:
        rows = pandas.read_csv(files / "x.csv", dtype="float32").to_numpy()
        pandas.DataFrame(predict(rows)).to_csv(files / "out.csv", index=False)

    def train() -> None:
        inputs, targets = (
            torch.from_numpy(np.load(files / f"{part}.npy")) for part in "xy"
        )
        network = peer_torch.network(sized)
        optimiser = torch.optim.Adam(network.parameters(), fused=True)
        for rows in torch.randperm(len(inputs)).split(TRAINING_BATCH):
            optimiser.zero_grad()
            peer_torch.LIBRARY.loss(
                sized.loss, network(inputs[rows]), targets[rows]
            ).backward()
            optimiser.step()
        save_file(network.state_dict(), files / "out.safetensors")

    compare(
        "tool predict .npy",
        "ONNX Runtime",
        lambda: np.save(files / "out.npy", predict(np.load(files / "x.npy"))),
        "predict x.npy --weights w.safetensors --out out.npy",
    )
    if x.ndim == 2:
        pandas.DataFrame(x).add_prefix("x").to_csv(files / "x.csv", index=False)
        compare(
            "tool predict CSV",
            "pandas, ONNX Runtime",
            predict_table,
            "predict x.csv --weights w.safetensors --out out.csv",
        )
    if sized.batch > TRAINING_BATCH:
        options = f"--epochs 1 --batch {TRAINING_BATCH} --validation 0"
        compare(
            "tool train",
            "PyTorch",
            train,
            f"train x.npy --target y.npy --out out.safetensors {options}",
        )


def main() -> None:
    warnings.simplefilter("ignore")
    folder, prefix = map(Path, sys.argv[1:])
    headlines = {workload.name: workload for workload in workloads.headlines()}
    small = workloads.dense("16-64-64-4", [16, 64, 64, 4], "tanh", "mse", 1)
    for model, most_rows in [
        (small, 100_000),
        (headlines["mlp"], 10_000),
        (headlines["cnn"], 2000),
    ]:
        workload = dataclasses.replace(model, operations=("train_step", "predict"))
        project = build(workload, folder / model.name, prefix)
        for rows in (1, most_rows):
            sized = dataclasses.replace(workload, batch=rows)
            name = f"{model.name} b{rows}"
            time_export(project, sized, f"C export, {name}")
            time_tool(project, workload, sized, name)


if __name__ == "__main__":
    main()
