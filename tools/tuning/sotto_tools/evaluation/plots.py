"""The report's plots, each as the address of an SVG image. The page names the systems, by the same colours."""

import base64
import io
from collections.abc import Sequence

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sotto_tools.evaluation.significance import Json

# Okabe and Ito's, which stay apart for colour-blind readers.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8c6d31")
GREY = "#69707a"
WIDTH = 10  # Inches.
STYLE = {
    "axes.axisbelow": True,
    "axes.edgecolor": "#c9ced6",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "font.size": 9,
    "grid.color": "#e8ebef",
    "svg.hashsalt": "sotto",  # The same report gives the same bytes.
    "text.parse_math": False,  # A "$" in a label is text.
}


def colour(system: int) -> str:
    return COLOURS[system % len(COLOURS)]


def panels(count: int, height: float, *, sharey: bool = False) -> tuple[Figure, list[Axes]]:
    figure = Figure((WIDTH, height), layout="constrained")
    return figure, list(figure.subplots(1, count, sharey=sharey, squeeze=False)[0])


def address(figure: Figure) -> str:
    data = io.BytesIO()
    figure.savefig(data, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    return f"data:image/svg+xml;base64,{base64.b64encode(data.getvalue()).decode()}"


@matplotlib.rc_context(STYLE)
def comparisons(labels: Sequence[str], found: Sequence[Json], measure: str, names: list[str]) -> str:
    """A band for each comparison: the scores on the left, and their differences from the first on the right."""
    most = max(len(comparison["systems"]) for comparison in found)
    figure, axes = panels(min(most, 2), 0.7 + len(found) * (0.16 + 0.13 * most), sharey=True)
    for band, comparison in enumerate(found):
        for place, system in enumerate(comparison["systems"]):
            y, shade = band + 0.8 * ((place + 0.5) / most - 0.5), colour(names.index(system["name"]))
            marks = [(axes[0], system["score"], system["interval"], shade)]
            if place:
                pair = comparison["pairs"][place - 1]
                marks.append((axes[1], pair["difference"], pair["interval"], shade if pair["significant"] else "white"))
            for panel, value, ends, fill in marks:
                panel.plot(ends, [y, y], color=shade, linewidth=1.5)
                panel.plot(value, y, "o", color=shade, markerfacecolor=fill, markersize=5.5)
    for panel, title in zip(axes, (measure, "Difference from the first system (filled: significant)"), strict=False):
        panel.set_title(title)
        panel.grid(axis="x")
        panel.tick_params(axis="y", length=0)
        for band in range(1, len(found), 2):
            panel.axhspan(band - 0.5, band + 0.5, color="#f5f6f8", zorder=0)
    for panel in axes[1:]:
        panel.axvline(0, color=GREY, linewidth=1)
    axes[0].set_yticks(range(len(found)), labels)
    axes[0].set_ylim(len(found) - 0.5, -0.5)
    return address(figure)


@matplotlib.rc_context(STYLE)
def sweep(found: Json, names: list[str]) -> str:
    directions = list(found["curves"][0]["directions"])
    # With many directions the panels would be too narrow, and the table has them all.
    directions = directions[:1] if len(directions) > 4 else [name for name in directions if name != "all"] or directions
    figure, axes = panels(len(directions) + 1, 2.6)
    steps = range(len(found["values"]))
    for curve in found["curves"]:
        shade = colour(names.index(curve["system"]))
        for panel, direction in zip(axes, directions, strict=False):
            measured = curve["directions"][direction]
            panel.plot(steps, [point["score"] for point in measured["chrf"]["systems"]], "o-", color=shade)
            panel.plot(steps, measured["oracle_chrf"], ".--", color=shade, linewidth=1)
        axes[-1].plot(steps, curve["seconds"], "o-", color=shade)
    axes[-1].set_ylim(0, 1.1 * axes[-1].get_ylim()[1])
    for panel, title in zip(axes, [*(f"chrF, {name} (dashed: oracle)" for name in directions), "Seconds"], strict=True):
        panel.set(title=title, xlabel=found["option"])
        panel.set_xticks(steps, found["values"])
        panel.grid(axis="y")
    return address(figure)


@matplotlib.rc_context(STYLE)
def predictions(predictors: Json, titles: dict[str, str], shade: str) -> str:
    figure, axes = panels(len(predictors), 2.5, sharey=True)
    for panel, (key, predictor) in zip(axes, predictors.items(), strict=True):
        bins = predictor["prediction"]["bins"]
        panel.bar(range(len(bins)), [part["chrf_gain"] for part in bins], 0.6, color=shade)
        panel.set_xticks(range(len(bins)), [f"{part['median']:+.1f}" for part in bins])
        panel.set(title=titles[key], xlabel="median, in nats, of equal groups of messages")
        panel.axhline(0, color=GREY, linewidth=1)
        panel.grid(axis="y")
    axes[0].set_ylabel("mean gain in chrF from context")
    return address(figure)
