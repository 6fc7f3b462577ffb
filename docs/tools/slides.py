"""./course slides: a PowerPoint file from each page of docs/teaching/slides."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pptx
from pptx.presentation import Presentation

from teaching.cli import Failure, Misuse, Parser, run
from teaching.manifest import ROOT

# pandoc's type is too large for code and too small for tables. Sizes are in hundredths of a point.
TITLE = "//p:titleStyle//a:defRPr"
FOUR_COLUMNS = "//a:tblGrid[count(a:gridCol)=4]"  # a label and three numbers
RESTYLING = (
    (TITLE, "sz", "2600"),
    (TITLE, "b", "1"),
    (f"{TITLE}//a:schemeClr", "val", "tx2"),
    ("//*[@sz='2100' or @sz='2400']", "sz", "2000"),
    ("//p:txStyles//*[@sz='1350'] | //p:defaultTextStyle//*[@sz='1350']", "sz", "1800"),
    ("//p:txStyles//a:spcPct[@val='20000']", "val", "60000"),
    (f"{FOUR_COLUMNS}/a:gridCol", "w", "1500000"),
    (f"{FOUR_COLUMNS}/a:gridCol[1]", "w", "3729600"),
    ("//a:rPr[a:latin/@typeface='Courier']", "sz", "1300"),
    ("//a:latin[@typeface='Courier']", "typeface", "Courier New"),
)


def convert(page: Path, scratch: Path) -> Presentation:
    def as_png(link: re.Match[str]) -> str:  # which every editor shows
        svg, png = ROOT / f"docs/figures/{link[1]}.svg", scratch / f"{link[1]}.png"
        subprocess.run(["rsvg-convert", "-w", "2000", "-b", "white", "-o", png, svg], check=True)
        return f"({png.name})"

    # A comment would count as a slide's text, and only code in a known language keeps its lines.
    text = re.sub("<!--[^>]*-->", "", page.read_text()).replace("```text", "```default")
    text = re.sub(r"\([./]*figures/([^)]+)\.svg\)", as_png, text)
    pandoc = "pandoc --fail-if-warnings -f markdown-implicit_figures --slide-level 2 -o deck.pptx"
    subprocess.run(pandoc.split(), input=text, text=True, cwd=scratch, check=True)

    deck = pptx.Presentation(str(scratch / "deck.pptx"))
    for part in (deck, deck.slide_master, *deck.slide_layouts, *deck.slides):
        for path, attribute, value in RESTYLING:
            for element in part.element.xpath(path):
                element.set(attribute, value)
    return deck


def main() -> None:
    build = Path(os.environ["COURSE_BUILD_DIR"])
    parser = Parser()
    parser.add_argument("folder", nargs="?", type=Path, default=build / "slides")
    folder = parser.parse_args().folder
    if not (shutil.which("pandoc") and shutil.which("rsvg-convert")):
        raise Failure("pandoc and rsvg-convert are needed: sudo apt install pandoc librsvg2-bin")

    pages = sorted(ROOT.glob("docs/teaching/slides/*.md"))
    files = [folder / f"{page.stem}.pptx" for page in pages]
    for file in files:
        if file.exists() and not file.resolve().is_relative_to(build):
            raise Misuse(f"{file} is there already, and may have your edits")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for page, file in zip(pages, files):
            convert(page, Path(scratch)).save(str(file))
            print(file)


if __name__ == "__main__":
    run(main)
