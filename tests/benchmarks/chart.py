"""Draw the manual's chart: `python -m benchmarks.chart FIGURES.json CHART.svg`, with matplotlib installed."""

import json
import statistics
import sys
from pathlib import Path

import matplotlib.pyplot as plt

COLOURS = {"numpy": "#2a78b5", "torch": "#e8743b"}


def ratios(columns, backend):
    return {name: base / columns[backend][name] for name, base in columns["paddle"].items()}


def rows(figures, backend):
    groups = {"small": "Small ops", "large": "Large ops", "layers": "Layers", "inference": "Inference"}
    means = {title: statistics.geometric_mean(ratios(figures[key], backend).values()) for key, title in groups.items()}
    return means | {f"{name} training": ratio for name, ratio in ratios(figures["training"], backend).items()}


def main(source, target):
    figures = json.loads(Path(source).read_text())
    plt.rcParams["svg.fonttype"] = "none"
    figure, axes = plt.subplots(figsize=(7, 5), layout="constrained")
    for shift, (backend, colour) in zip((-0.2, 0.2), COLOURS.items()):
        found = rows(figures, backend)
        bars = axes.barh([at + shift for at in range(len(found))], found.values(), 0.4, color=colour, label=backend)
        axes.bar_label(bars, fmt="%.1f", padding=2, fontsize=8)
    axes.set_yticks(range(len(found)), found)
    axes.invert_yaxis()
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_xlabel(f"Times as fast as PaddlePaddle 3.3.1 ({figures['processor']})")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper right")
    figure.savefig(target, metadata={"Date": None})


if __name__ == "__main__":
    main(*sys.argv[1:])
