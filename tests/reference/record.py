"""Writes recordings/: each twin's state_dict, some rows, and what PyTorch makes of them in float64."""

from pathlib import Path

import torch
import torchvision
from safetensors.torch import save_file
from scipy import stats
from twins import TWINS, laplace_log_density

FOLDER = Path(__file__).parent / "recordings"
ROWS = 5


def initial_ranges(layers):
    """The least and the greatest value that PyTorch's initialisation gives each tensor, over many draws."""
    draws = {key: [] for key in layers.state_dict()}
    for _ in range(1000):
        layers.apply(
            lambda layer: (
                hasattr(layer, "reset_parameters") and layer.reset_parameters()
            )
        )
        for key, tensor in layers.state_dict().items():
            draws[key].append(tensor.double().flatten())
    return {
        f"initial/{key}": torch.stack(torch.cat(values).aminmax())
        for key, values in draws.items()
    }


@torch.no_grad()
def draw(twin):
    """Moves the parameters from their initial values, and returns rows. All are float32."""
    for key, tensor in twin.layers.state_dict().items():
        if key.endswith("running_var"):
            tensor.uniform_(0.5, 2)
        elif tensor.is_floating_point():
            tensor += 0.2 * torch.randn_like(tensor)
    rows = {"input": torch.randn(ROWS, *twin.shape)}
    if twin.loss:
        rows["target"] = (
            torch.randint(twin.classes, (ROWS, 1)).float()
            if twin.classes
            else torch.randn(ROWS, twin.targets)
        )
    if twin.black_box:
        rows["black_box"] = torch.randn(ROWS, twin.black_box)
    twin.arrange(twin.layers, rows)
    rows["cotangent"] = torch.randn_like(
        twin.head(twin.forward(twin.layers.eval(), rows["input"]))
    )
    return rows


def predict(twin, rows):
    x = rows["input"].clone().requires_grad_()
    scores = twin.forward(twin.layers.eval(), x)
    output = twin.head(scores)
    logits = scores if twin.scores_are_logits else output
    results = {"output": output, "logits": logits}
    for name, end in [("input_gradient", output), ("logit_gradient", logits)]:
        (results[name],) = torch.autograd.grad(
            end, x, rows["cotangent"], retain_graph=True
        )
    if twin.loss:
        results["evaluation_loss"] = twin.loss(
            scores, rows["target"], rows.get("black_box")
        )
    return results


def train(twin, rows):
    twin.layers.train()
    for key in twin.frozen:
        twin.layers.get_submodule(key).requires_grad_(False).eval()
    scores = twin.forward(twin.layers, rows["input"])
    loss = (twin.training_loss or twin.loss)(
        scores, rows["target"], rows.get("black_box")
    )
    loss.backward()
    results = {"training_loss": loss}
    results |= {
        f"gradient/{key}": p.grad
        for key, p in twin.layers.named_parameters()
        if p.requires_grad
    }
    for key, tensor in twin.layers.named_buffers():
        if tensor.is_floating_point() and key.rpartition(".")[0] not in twin.frozen:
            results[f"statistics/{key}"] = tensor
    return results


def record(make):
    torch.manual_seed(1)
    twin = make()
    results = initial_ranges(twin.layers)
    rows = draw(twin)
    save_file(twin.layers.state_dict(), FOLDER / f"{make.__name__}.weights.safetensors")

    twin.layers.double()
    exact = {name: values.double() for name, values in rows.items()}
    results |= predict(twin, exact)
    if twin.loss:
        results |= train(twin, exact)
    tensors = {
        name: values.detach().contiguous().clone()
        for name, values in (rows | results).items()
    }
    save_file(tensors, FOLDER / f"{make.__name__}.safetensors")


def check_laplace_density():
    """PyTorch has no asymmetric Laplace distribution, so SciPy vouches for the formula."""
    y, location, scale, level = (
        torch.linspace(-3, 3, 7).double(),
        *torch.tensor([0.4, 0.7, 0.2]).double(),
    )
    expected = stats.laplace_asymmetric.logpdf(
        y, (level / (1 - level)).sqrt(), location, scale / (level * (1 - level)).sqrt()
    )
    torch.testing.assert_close(
        laplace_log_density(y, location, scale, level), torch.tensor(expected)
    )


def record_resnet_keys(name):
    tensors = torchvision.models.get_model(name).state_dict()
    lines = (
        " ".join([key, *map(str, tensor.shape)]) + "\n"
        for key, tensor in tensors.items()
    )
    (FOLDER / f"{name}.txt").write_text("".join(lines))


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    check_laplace_density()
    for make in TWINS:
        record(make)
    for name in ["resnet18", "resnet50"]:
        record_resnet_keys(name)
