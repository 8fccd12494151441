"""Records what SciPy and scikit-learn give, in scipy.safetensors."""

from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from scipy import integrate, optimize, special, stats
from sklearn import metrics

LEVELS = np.array([1e-9, 0.001, 0.05, 0.3, 0.5, 0.62, 0.95, 0.999, 1 - 1e-9])
KNOTS = np.array([0.1, 0.5, 0.8, 0.95])


def laplace(location, scale, below):
    """Ingot's density is τ (1 - τ) / b · exp(-ρ(y - μ) / b), with τ the mass below the location."""
    return stats.laplace_asymmetric(
        kappa=np.sqrt(below / (1 - below)),
        loc=location,
        scale=scale / np.sqrt(below * (1 - below)),
    )


def between(quantiles):
    shares, widths = np.diff(KNOTS), np.diff(quantiles)
    below, above = KNOTS[0], 1 - KNOTS[-1]
    return [
        (
            below,
            stats.weibull_max(1, loc=quantiles[0], scale=below * widths[0] / shares[0]),
        ),
        *(
            (share, stats.uniform(low, width))
            for share, low, width in zip(shares, quantiles, widths)
        ),
        (above, stats.expon(quantiles[-1], above * widths[-1] / shares[-1])),
    ]


def beta(concentration, box, k):
    alpha = concentration * (np.array(box) + 1e-6)
    return stats.beta(alpha[k], alpha.sum() - alpha[k])


def evenly(*members):
    return [
        (weight / len(members), part) for member in members for weight, part in member
    ]


# Each is the members' outputs, the black box's, and the last target's distribution as a weighted list.
CASES = {
    "normal": ([[9, 1.5, 7, 2]], [], [(1, stats.norm(1.5, 2))]),
    "sigma": ([[0.3]], [-4], [(1, stats.norm(-4, 0.3))]),
    "normal_ensemble": (
        [[0, 1], [2, 0.5], [-1, 3]],
        [],
        evenly(
            [(1, stats.norm(0, 1))], [(1, stats.norm(2, 0.5))], [(1, stats.norm(-1, 3))]
        ),
    ),
    "mixture": (
        [[0.2, 0.55, 0.25, 9, -30, 9, 1, 9, 2, 7, 0.01, 7, 1, 7, 5]],
        [],
        [
            (0.2, stats.norm(-30, 0.01)),
            (0.55, stats.norm(1, 1)),
            (0.25, stats.norm(2, 5)),
        ],
    ),
    "laplace_round_box": (
        [[0.35, 0.65, -1, 2, 0.5, 0.1, 0.2, 0.9]],
        [10],
        [(0.35, laplace(9, 0.5, 0.2)), (0.65, laplace(12, 0.1, 0.9))],
    ),
    "quantile_ensemble": (
        [[-1, 0, 0.2, 3], [-2, 0.5, 1, 1.5]],
        [],
        evenly(between([-1, 0, 0.2, 3]), between([-2, 0.5, 1, 1.5])),
    ),
    "dirichlet": ([[12]], [0.6, 0.1, 0.3], [(1, beta(12, [0.6, 0.1, 0.3], 2))]),
    "dirichlet_ensemble": (
        [[3000], [2.5]],
        [0.3, 0.7],
        [(0.5, beta(3000, [0.3, 0.7], 1)), (0.5, beta(2.5, [0.3, 0.7], 1))],
    ),
}


def describe(parts):
    def cumulative(y):
        return sum(weight * part.cdf(y) for weight, part in parts)

    def quantile(level):
        def excess(y):
            if level < 0.5:
                return cumulative(y) - level
            return 1 - level - sum(weight * part.sf(y) for weight, part in parts)

        return optimize.brentq(excess, -500, 500, xtol=1e-15, maxiter=500)

    def crps(y):
        edges = [part.ppf([1e-14, 0.01, 0.5, 0.99, 1 - 1e-14]) for _, part in parts]
        kinks = [part.kwds.get("loc", y) for _, part in parts]
        cuts = np.unique(np.concatenate([*edges, kinks, [y]]).round(12))
        return sum(
            integrate.quad(lambda x: (cumulative(x) - (x >= y)) ** 2, a, b)[0]
            for a, b in pairwise(cuts)
        )

    mean = sum(weight * part.mean() for weight, part in parts)
    variance = sum(
        weight * (part.var() + (part.mean() - mean) ** 2) for weight, part in parts
    )
    quantiles = [quantile(level) for level in LEVELS]
    points = np.array(quantiles[1:-1:2]) * 0.9999
    return {
        "moments": [mean, variance],
        "quantiles": quantiles,
        "points": points,
        "cumulative": [cumulative(y) for y in points],
        "density": [
            sum(weight * part.pdf(y) for weight, part in parts) for y in points
        ],
        "crps": [crps(y) for y in points],
    }


def classifier():
    """Logits that are too sure of themselves and biased, with the scores of their softmax."""
    random = np.random.default_rng(0)
    honest = random.normal(0, 1.5, (300, 3))
    labels = np.array(
        [random.choice(3, p=row) for row in special.softmax(honest, axis=1)]
    )
    logits = (2.5 * honest + [1, 0, 0]).astype(np.float32)
    probabilities = special.softmax(logits.astype(float), axis=1)
    confidence, is_right = (
        probabilities.max(axis=1),
        probabilities.argmax(axis=1) == labels,
    )
    gaps = stats.binned_statistic(
        confidence, is_right - confidence, "sum", bins=15, range=(0, 1)
    ).statistic

    def penalised(log_temperature):
        scaled = special.log_softmax(
            logits / np.exp(np.float64(log_temperature)), axis=1
        )
        return -scaled[np.arange(len(labels)), labels].sum() - stats.norm(
            0, 0.5
        ).logpdf(log_temperature)

    return {
        "logits": logits,
        "labels": labels,
        "scores": [
            metrics.accuracy_score(labels, probabilities.argmax(axis=1)),
            metrics.log_loss(labels, probabilities),
            metrics.brier_score_loss(labels, probabilities),
            np.abs(gaps).sum() / len(labels),
        ],
        "temperature": [np.exp(optimize.minimize_scalar(penalised).x)],
    }


def main():
    np.seterr(over="ignore")  # in the branch of the Laplace density that is not taken
    far = np.array([0, 3, 34.9, 35.1, 1000])
    tensors = {
        "levels": LEVELS,
        "knots": KNOTS,
        "far": far,
        "far.log_tail": stats.norm.logsf(far),
    }
    for name, (outputs, box, parts) in CASES.items():
        results = {"outputs": outputs, "box": box, **describe(parts)}
        tensors |= {f"{name}.{key}": value for key, value in results.items()}
    tensors |= {f"classifier.{key}": value for key, value in classifier().items()}
    arrays = {key: np.array(value, dtype=float) for key, value in tensors.items()}
    save_file(arrays, Path(__file__).with_name("scipy.safetensors"))


if __name__ == "__main__":
    main()
