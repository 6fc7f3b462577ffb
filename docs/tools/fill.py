"""Fills the pages' tables, charts and quoted code. docs/architecture.md describes the markers."""

from __future__ import annotations

import os
import re
import textwrap
from decimal import Decimal
from pathlib import Path

from teaching.cli import Failure, Parser, run
from teaching.manifest import ROOT, ask_runner
from tools.charts import Chart
from tools.timings import Timings, number, read_rows

MARKER = re.compile(
    r"(?s)(\n<!-- (table|versus|speeds|chart|quote): (.*?)\n-->\n).*?(<!-- end -->|\Z)"
)
PAGES = ("*.md", "chapters/**/*.md", "solutions/**/*.md", "docs/**/*.md")


def parse(pattern: str, spec: str, form: str) -> tuple[str, ...]:
    found = re.fullmatch(pattern, spec, re.DOTALL)
    if not found:
        raise Failure(f"this marker should read {form}:\n{spec}")
    return found.groups("")


def time_cells(times: list[Decimal | None]) -> list[str]:
    return ["not measured" if time is None else number(time) for time in times]


class Filler:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.timings = Timings(root)
        self.stale: dict[Path, str] = {}  # what each file that is out of date should hold

    def table(self, spec: str) -> str:
        sizes, shares, rated, rows = parse(
            r"items=([\d,]+) keep=([\d,]+)(?: bandwidth=(\d+))?\n(.+)",
            spec,
            "items=M,N keep=A,B [bandwidth=B], and then rows",
        )
        columns = [(int(n), int(keep)) for n in sizes.split(",") for keep in shares.split(",")]
        if "," not in sizes:
            heading = "{1}% kept"
        else:
            heading = "{0:,} items, {1}% kept" if "," in shares else "{0:,} items"
        headings = [heading.format(*column) for column in columns]
        if rated:
            headings += [f"GB/s at {rated}%", "Of a copy"]
        lines = [
            f"| H100, microseconds | {' | '.join(headings)} |",
            "|---|" + "--:|" * len(headings),
        ]
        for row, label in read_rows(rows.splitlines()).items():
            times = [self.timings.median(row, *column) for column in columns]
            cells = time_cells(times)
            if rated:
                cells += self.timings.bandwidth(row, columns[-1][0], int(rated))
            lines.append(f"| {' | '.join([label, *cells])} |")
        return "\n".join(lines) + "\n"

    def versus(self, spec: str) -> str:
        heading, rows = parse(r"([^\n]+: [^\n]+)\n(.+)", spec, "IMPL: LABEL, ... and then rows")
        ways = dict(way.split(": ", 1) for way in heading.split(", "))
        lines = [
            f"| H100, microseconds | {' | '.join(ways.values())} | Speedup |",
            "|---|" + "--:|" * (len(ways) + 1),
        ]
        for row, label in read_rows(rows.splitlines()).items():
            work, _, items = row.rpartition("/")
            times = [self.timings.median(f"{work}/{way}", int(items), None) for way in ways]
            cells = time_cells(times)
            speedup = f"{times[0] / times[-1]:.2f}" if times[0] and times[-1] else ""
            lines.append(f"| {' | '.join([label, *cells, speedup])} |")
        return "\n".join(lines) + "\n"

    def chart(self, spec: str, page: Path) -> str:
        name, first, last, keep, title, rows = parse(
            r"([a-z-]+) bytes=2\^(\d+)(?:\.\.2\^(\d+))? keep=(\d+)\n([^\n]+)\n(.+)",
            spec,
            "NAME bytes=2^M[..2^N] keep=K, and then a title and rows",
        )
        powers = range(int(first), int(last or first) + 1)
        chart = Chart(title, read_rows(rows.splitlines()), powers, int(keep), self.timings)
        figure = self.root / f"docs/figures/{name}.svg"
        if not (figure.exists() and figure.read_text().endswith(chart.stamp)):
            self.stale[figure] = chart.svg()
        return f"![{chart.alt_text()}]({os.path.relpath(figure, page.parent)})\n"

    def quote(self, spec: str) -> str:
        source, start, end = parse(
            r"([^\n]+)\nfrom: ([^\n]+)\nto: ([^\n]+)", spec, "FILE, a from: line and a to: line"
        )
        ending = re.escape(end.replace(r"\n", "\n"))
        pattern = rf"(?m)^(?=.*{re.escape(start)})(?s:.*?){ending}.*"
        found = re.search(pattern, (self.root / source).read_text())
        if not found:
            raise Failure(f"{source} lacks {start}, or after it {end}")
        if source.endswith(".md"):
            return f"{found[0]}\n"
        language = "text" if source.endswith(".txt") else "c"
        language = "cmake" if source.endswith("CMakeLists.txt") else language
        return f"```{language}\n{textwrap.dedent(found[0])}\n```\n"

    def fill(self, page: Path) -> None:
        def renew(marker: re.Match[str]) -> str:
            opening, kind, spec, end = marker.groups()
            if not end:
                raise Failure(f"a {kind} lacks its <!-- end -->")
            if kind == "speeds":
                # Some rows are in both runs. The ladder's run is last, and the last wins.
                order = 1 if spec == "ladder" else -1
                content = ask_runner("speeds", spec, *self.timings.files[::order])
            elif kind == "chart":
                content = self.chart(spec, page)
            elif kind == "versus":
                content = self.versus(spec)
            else:
                content = self.table(spec) if kind == "table" else self.quote(spec)
            return f"{opening}\n{content}\n{end}"

        old = page.read_text()
        try:
            new = MARKER.sub(renew, old)
        except Failure as failure:
            raise Failure(f"{page.relative_to(self.root)}: {failure}") from None
        if new != old:
            self.stale[page] = new


def fill_pages(root: Path, check: bool = False, complete: bool = False) -> None:
    """With `check` it writes nothing. With `complete`, a time that was not measured is an error."""
    filler = Filler(root)
    for pattern in PAGES:
        for page in sorted(root.glob(pattern)):
            filler.fill(page)
    if complete and filler.timings.unmeasured:
        raise Failure(f"not measured: {', '.join(filler.timings.unmeasured)}")
    if check and filler.stale:
        names = ", ".join(str(path.relative_to(root)) for path in filler.stale)
        raise Failure(f"out of date: {names}; run ./course docs --refresh")
    for path, text in filler.stale.items():
        path.write_text(text)


def main() -> None:
    parser = Parser()
    parser.add_argument("--root", type=Path, default=ROOT)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--complete", action="store_true")
    fill_pages(**vars(parser.parse_args()))


if __name__ == "__main__":
    run(main)
