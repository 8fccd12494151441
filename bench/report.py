"""The results as one table, worst ratio first, and as a chart."""

import statistics
from dataclasses import dataclass
from pathlib import Path

from matplotlib.figure import Figure


@dataclass(frozen=True)
class Row:
    workload: str
    operation: str
    ours: float  # microseconds
    theirs: float
    peer: str
    setting: str = "1 thread"
    share_of_peak: float = 0

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def table(rows: list[Row]) -> str:
    lines = [
        "| Workload | Operation | Setting | Ingot, µs | Fastest peer | Its µs | Ratio | Of the peak |",
        "|---|---|---|--:|---|--:|--:|--:|",
    ]
    for row in sorted(rows, key=lambda row: row.ratio):
        cells = [
            row.workload,
            row.operation,
            row.setting,
            figure(row.ours),
            row.peer,
            figure(row.theirs),
        ]
        cells += [
            f"{figure(row.ratio)}×",
            f"{row.share_of_peak:.0%}" if row.share_of_peak else "",
        ]
        lines.append(f"| {' | '.join(cells)} |")
    mean = statistics.geometric_mean(row.ratio for row in rows)
    return "\n".join(
        [
            *lines,
            "",
            f"The geometric mean of these {len(rows)} ratios is {mean:.2f}.",
            "",
        ]
    )


def chart(rows: list[Row], path: Path) -> None:
    picture = Figure(figsize=(8, 4.5), layout="constrained")
    axes = picture.subplots()
    styles = [
        ("o", "#0072B2"),
        ("s", "#E69F00"),
        ("^", "#009E73"),
        ("D", "#CC79A7"),
        ("v", "#56B4E9"),
        ("x", "black"),
    ]
    for operation, (marker, colour) in zip(
        sorted({row.operation for row in rows}), styles, strict=False
    ):
        chosen = [row for row in rows if row.operation == operation]
        axes.scatter(
            [r.theirs for r in chosen],
            [r.ratio for r in chosen],
            marker=marker,
            c=colour,
            label=operation,
        )
    axes.axhline(1, color="grey")
    axes.set(
        xscale="log",
        yscale="log",
        xlabel="the fastest peer's time, µs",
        ylabel="times faster than that peer",
    )
    axes.yaxis.set_major_formatter("{x:g}×")
    axes.legend()
    picture.savefig(path, dpi=110)
