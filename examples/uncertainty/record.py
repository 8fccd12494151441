"""Writes sine.csv: noisy points on a sine, and what three of scikit-learn's models predict for them."""

from pathlib import Path

import numpy as np
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

POINTS = 300


def main() -> None:
    x = np.linspace(0, 1, POINTS)
    y = np.sin(6 * x + 0.6) * (1 + np.random.default_rng(0).uniform(-0.4, 0.1, POINTS))
    boxes = {
        "tree": DecisionTreeRegressor(max_depth=5, random_state=0),
        "boosting": GradientBoostingRegressor(n_estimators=25, random_state=0),
        "svr": SVR(kernel="rbf"),
    }
    predictions = [box.fit(x[:, None], y).predict(x[:, None]) for box in boxes.values()]
    np.savetxt(
        Path(__file__).with_name("sine.csv"),
        np.column_stack([x, y, *predictions]),
        fmt="%.6f",
        delimiter=",",
        header=",".join(["x", "y", *boxes]),
        comments="",
    )


if __name__ == "__main__":
    main()
