"""A table of recorded times, as one of PowerPoint's own charts."""

import re
from typing import Any

from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE, XL_TICK_MARK
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.util import Pt

from teaching.cli import Failure

RATIOS = {  # a table that ends in one of these columns is a chart of it
    "Of a copy": ("Percent of a copy's bandwidth on an H100; longer is faster", '0"%"'),
    "Speedup": ("Speedup on an H100; above 1 is a gain", '0.00" times"'),
}


def add_bars(shapes: Any, box: list[int], table: list[list[str]]) -> Any:
    """Each bar's label names its series, so it needs no legend."""
    headings, *rows = table
    labels = [row[0].replace("`", "") for row in rows]
    if headings[-1] in RATIOS:
        title, form = RATIOS[headings[-1]]
        forms = {len(headings) - 1: form}
        if headings[-1] == "Of a copy":
            labels = [f"{label} ({row[1]} µs)" for label, row in zip(labels, rows)]
    elif len(headings) == 2:
        title = f"Microseconds on an H100, {headings[1]}; shorter is faster"
        forms = {1: "[<100]0.0;#,##0"}
    else:
        place = "one CPU core" if all("CPU" in label for label in labels) else "an H100"
        title = f"Microseconds on {place}; shorter is faster"
        columns = [i for i, heading in enumerate(headings) if i and heading != "Gain"]
        forms = {i: f'[<100]0.0" ({headings[i]})";#,##0" ({headings[i]})"' for i in columns}

    data: Any = CategoryChartData()  # type: ignore[no-untyped-call]
    data.categories = labels
    for i in forms:
        if not rows or not all(re.fullmatch(r"\d[\d,]*(\.\d+)?%?", row[i]) for row in rows):
            raise Failure(f"its chart needs a number in each row of '{headings[i]}'")
        data.add_series(headings[i], [float(re.sub("[,%]", "", row[i])) for row in rows])

    frame = shapes.add_chart(XL_CHART_TYPE.BAR_CLUSTERED, *box, data)
    chart = frame.chart
    chart.font.size, chart.font.name, chart.has_legend = Pt(20), "Arial", False
    chart.chart_title.text_frame.text = title
    font = chart.chart_title.text_frame.paragraphs[0].runs[0].font
    font.size, font.name, font.bold = Pt(20), "Arial", False
    chart.category_axis.reverse_order, chart.category_axis.major_tick_mark = True, XL_TICK_MARK.NONE
    scale = chart.value_axis
    scale.visible, scale.has_major_gridlines, scale.minimum_scale = False, False, 0
    room = 1.25 if len(forms) == 1 else 1.5  # for the longest bar's label
    scale.maximum_scale = room * max(max(series.values) for series in data)
    chart.plots[0].gap_width, chart.plots[0].vary_by_categories = 45, False
    for lightness, (series, form) in enumerate(zip(chart.series, forms.values())):
        series.format.fill.solid()
        series.format.fill.fore_color.theme_color = MSO_THEME_COLOR.TEXT_2
        series.format.fill.fore_color.brightness = lightness / len(forms)
        series.data_labels.show_value, series.data_labels.number_format = True, form
        series.data_labels.font.size, series.data_labels.font.name = Pt(20), "Arial"
        series.data_labels._element.txPr[0].set("wrap", "none")
    return frame
