"""Records what PyTorch gives for models of models.hpp, into fixtures/.

Needs torch and safetensors. The version-1 weights and checkpoint there were written by Ingot, and are
never written again.
"""

import copy
import json
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import nn, optim

FIXTURES = Path(__file__).parent / "fixtures"
STEPS = 10

# Each case has its namesake in pytorch_test.cpp.
OPTIMIZERS = {
    "sgd": lambda p: optim.SGD(p, lr=0.05),
    "momentum": lambda p: optim.SGD(p, lr=0.05, momentum=0.9, weight_decay=0.01),
    "adagrad": lambda p: optim.Adagrad(p, lr=0.05),
    "adam": lambda p: optim.Adam(p, lr=0.05),
    "adam_tuned": lambda p: optim.Adam(
        p, lr=0.05, betas=(0.8, 0.9), eps=1e-3, weight_decay=0.1
    ),
    "adamw": lambda p: optim.AdamW(p, lr=0.05),
    "clip": lambda p: optim.SGD(p, lr=0.05),
    "cosine": lambda p: optim.SGD(p, lr=0.05),
    "step": lambda p: optim.SGD(p, lr=0.05),
}
SCHEDULES = {
    "cosine": lambda o: optim.lr_scheduler.CosineAnnealingLR(o, STEPS),
    "step": lambda o: optim.lr_scheduler.StepLR(o, 3, gamma=0.5),
}


def regressor():
    return nn.Sequential(nn.Linear(3, 17), nn.Tanh(), nn.Linear(17, 2))


def classifier():
    return nn.Sequential(
        nn.Linear(5, 8, bias=False), nn.BatchNorm1d(8), nn.ReLU(), nn.Linear(8, 3)
    )


def train(case, network, loss_of, inputs, targets):
    optimizer = OPTIMIZERS[case](network.parameters())
    schedule = SCHEDULES[case](optimizer) if case in SCHEDULES else None
    losses = []
    for _ in range(STEPS):
        optimizer.zero_grad()
        loss = loss_of(network(inputs), targets)
        loss.backward()
        if case == "clip":
            nn.utils.clip_grad_norm_(network.parameters(), 0.1)
        optimizer.step()
        if schedule:
            schedule.step()
        losses.append(loss.detach())
    return {"losses": torch.stack(losses), **network.state_dict()}


def record(name, network, head, loss_of, inputs, targets, cases):
    """Saves the float32 weights as PyTorch would, and results computed from them in float64."""
    save_file(network.state_dict(), FIXTURES / f"{name}.safetensors")
    network = network.double().eval()
    results = {"inputs": inputs, "targets": targets.float()}
    inputs = inputs.double().requires_grad_()
    logits = network(inputs)
    results["cotangents"] = torch.randn(logits.shape)
    for kind, values in ("logits", logits), ("outputs", head(logits)):
        results[kind] = values
        total = (values * results["cotangents"]).sum()
        (results[f"gradient_of_{kind}"],) = torch.autograd.grad(
            total, inputs, retain_graph=True
        )
    for case in cases:
        trained = train(
            case, copy.deepcopy(network).train(), loss_of, inputs.detach(), targets
        )
        results |= {f"{case}/{key}": value for key, value in trained.items()}
    narrowed = {
        key: value.detach().float().contiguous() for key, value in results.items()
    }
    save_file(narrowed, FIXTURES / f"{name}_results.safetensors")


def record_our_weights():
    """PyTorch loads a file that Ingot wrote, and predicts with the scaling in its metadata."""
    path = FIXTURES / "version_1.safetensors"
    network = classifier().eval()
    network.load_state_dict(load_file(path), strict=True)
    with safe_open(path, "pt") as file:
        units = json.loads(file.metadata()["ingot.scaling"])["inputs"]
    inputs = torch.tensor(
        [[39.1, 18.7, 181, 0, 1], [46.1, 13.2, 211, 1, 0], [45.5, 17.9, 192, 1, 0]]
    )
    scaled = (inputs - torch.tensor(units["offsets"])) / torch.tensor(units["spreads"])
    results = {"inputs": inputs, "outputs": network(scaled).softmax(1).detach()}
    save_file(results, FIXTURES / "version_1_results.safetensors")


def main():
    torch.manual_seed(0)
    inputs, targets = torch.randn(13, 3), torch.randn(13, 2).double()
    record(
        "regressor",
        regressor(),
        nn.Identity(),
        nn.MSELoss(),
        inputs,
        targets,
        OPTIMIZERS,
    )

    network = classifier()
    network(
        2 * torch.randn(20, 5) + 1
    )  # moves the running statistics and their counter
    inputs, targets = torch.randn(13, 5), torch.arange(13) % 3
    record(
        "classifier",
        network,
        nn.Softmax(1),
        nn.CrossEntropyLoss(),
        inputs,
        targets,
        ["adam"],
    )
    record_our_weights()


if __name__ == "__main__":
    main()
