"""Trains a network in PyTorch to tell three waveforms apart, and saves it with some of its answers."""

# mypy: allow-subclassing-any
from pathlib import Path

import numpy as np
import safetensors.torch
import torch
from torch import nn


class Squareplus(nn.Module):
    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return (x + torch.sqrt(x * x + 4)) / 2


class Waveforms(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            nn.Conv1d(1, 8, 5), nn.BatchNorm1d(8), Squareplus(), nn.MaxPool1d(4)
        )
        self.head = nn.Linear(56, 3)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.head(self.features(x).flatten(1))


def make_waves(count: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Two noisy periods of a sine, a square or a sawtooth, from a random phase."""
    phase = torch.rand(count, 1) + torch.arange(32) / 16
    sine = torch.sin(2 * torch.pi * phase)
    shapes = torch.stack([sine, sine.sign(), 2 * phase.frac() - 1], dim=1)
    labels = torch.arange(count) % 3
    waves = shapes[torch.arange(count), labels, None]
    return waves + 0.1 * torch.randn(count, 1, 32), labels


def main() -> None:
    torch.manual_seed(0)
    network = Waveforms()
    optimizer = torch.optim.Adam(network.parameters(), 0.01)
    for _ in range(1000):
        waves, labels = make_waves(60)
        optimizer.zero_grad()
        nn.functional.cross_entropy(network(waves), labels).backward()
        optimizer.step()

    folder = Path(__file__).parent
    waves, labels = make_waves(30)
    network.eval()
    safetensors.torch.save_file(network.state_dict(), folder / "waveforms.safetensors")
    np.save(folder / "waves.npy", waves.numpy())
    np.save(folder / "logits.npy", network(waves).detach().numpy())

    network(waves.requires_grad_())[:, 0].sum().backward()
    np.save(folder / "gradients.npy", np.asarray(waves.grad))


if __name__ == "__main__":
    main()
