"""./course slides: a PowerPoint file from each page of docs/teaching/slides."""

import os
import shutil
from pathlib import Path

from teaching.cli import Failure, Misuse, Parser, run
from teaching.manifest import ROOT
from tools.deck import draw_deck
from tools.fill import SLIDES, Filler
from tools.lecture import read_lecture


def main() -> None:
    build = Path(os.environ["COURSE_BUILD_DIR"])
    parser = Parser()
    parser.add_argument("folder", nargs="?", type=Path, default=build / "slides")
    parser.add_argument("--root", type=Path, default=ROOT)
    options = parser.parse_args()
    if not shutil.which("rsvg-convert"):
        raise Failure("rsvg-convert is needed: sudo apt install librsvg2-bin")

    pages = sorted(options.root.glob(SLIDES))
    files = [options.folder / f"{page.stem}.pptx" for page in pages]
    for file in files:
        if file.exists() and not file.resolve().is_relative_to(build):
            raise Misuse(f"{file} is there already, and may have your edits")
    decks = []  # all are drawn before any is saved, so that a second try is not refused
    filler = Filler(options.root)
    for page in pages:
        text = filler.filled(page)
        try:
            decks.append(draw_deck(read_lecture(text, page.parent)))
        except Failure as failure:
            raise Failure(f"{page.relative_to(options.root)}: {failure}") from None
    options.folder.mkdir(parents=True, exist_ok=True)
    for deck, file in zip(decks, files):
        deck.save(str(file))
        print(file)


if __name__ == "__main__":
    run(main)
