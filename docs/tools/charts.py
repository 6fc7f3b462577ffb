"""Charts of recorded times. A file ends with a digest of its data, so only a change redraws it."""

import hashlib
import io
from dataclasses import dataclass

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from teaching.cli import Failure
from tools.timings import Figures, Timings

COLOURS = {"libcompact": "#1a7f37", "cub": "#d96c00", "thrust": "#d96c00", "limit": "#8c959f"}
CHAPTERS_COLOUR = "#0969da"
SIZES = {12: "4 KiB", 16: "64 KiB", 20: "1 MiB", 24: "16 MiB", 28: "256 MiB"}


@dataclass(frozen=True)
class Series:
    label: str
    colour: str
    points: dict[int, Figures]  # on 2^key bytes


class Chart:
    """Bars of speed for one size of input, or lines of time for several."""

    def __init__(
        self, title: str, rows: dict[str, str], powers: range, keep: int, timings: Timings
    ) -> None:
        self.title = title
        self.has_bars = len(powers) == 1
        self.power = powers[0]
        self.series = []
        for row, label in rows.items():
            _, item_bytes, impl = row.split("/")
            found = {p: timings.find(row, 2**p // int(item_bytes), keep) for p in powers}
            if measured := {power: each for power, each in found.items() if each.median}:
                self.series.append(Series(label, COLOURS.get(impl, CHAPTERS_COLOUR), measured))
        if not self.series:
            raise Failure(f"none of the rows of '{title}' is recorded")
        digest = hashlib.sha1(repr((title, self.series)).encode()).hexdigest()
        self.stamp = f"<!-- drawn from {digest} -->\n"

    def alt_text(self) -> str:
        if self.has_bars:
            parts = ["Bar chart. Gigabytes of input per second:"]
            for each in self.series:
                parts.append(f"{each.label}, {each.points[self.power].input_rate}.")
        else:
            parts = ["Line chart. Microseconds on the shortest and the longest input:"]
            for each in self.series:
                first, last = each.points[min(each.points)], each.points[max(each.points)]
                parts.append(f"{each.label}, {first.time} and {last.time}.")
        return " ".join([f"{self.title}.", *parts])

    def _draw_bars(self, axes: Axes) -> None:
        points = [each.points[self.power] for each in self.series]
        bars = axes.barh(
            range(len(self.series)),
            [1 / point.median for point in points],
            color=[each.colour for each in self.series],
            tick_label=[each.label for each in self.series],
        )
        axes.bar_label(bars, [point.input_rate for point in points], padding=4)
        axes.set(xticks=[], ylim=(len(self.series) - 0.4, -0.6), xmargin=0.18)
        axes.set_xlabel("gigabytes of input per second; longer is faster")
        axes.tick_params(length=0)
        axes.spines["bottom"].set_visible(False)

    def _draw_lines(self, axes: Axes) -> None:
        for each, marker in zip(self.series, "so^vD*P"):
            times = [point.median for point in each.points.values()]
            axes.plot(list(each.points), times, color=each.colour, marker=marker, label=each.label)
        axes.set(xlabel="input", ylabel="microseconds; lower is faster", yscale="log")
        axes.set_xticks(list(SIZES), list(SIZES.values()))
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.grid(axis="y", color="#d0d7de")
        axes.legend(frameon=False)

    def svg(self) -> str:
        # Text stays text, and the same data gives the same file.
        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 12}):
            inches = 1 + 0.32 * len(self.series) if self.has_bars else 4.4
            figure = Figure(figsize=(7, inches), layout="constrained")
            figure.suptitle(self.title, fontweight="bold")
            axes = figure.subplots()
            axes.spines[["top", "right"]].set_visible(False)
            (self._draw_bars if self.has_bars else self._draw_lines)(axes)
            picture = io.StringIO()
            nothing = dict.fromkeys(("Creator", "Date", "Format", "Type"))
            figure.savefig(picture, format="svg", metadata=nothing)
        return picture.getvalue().replace(" \n", " ") + self.stamp
