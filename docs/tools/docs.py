"""./course docs"""

import fcntl
import os
import shutil
from pathlib import Path

from teaching.cli import Failure, Parser, run
from teaching.manifest import ROOT
from tools.examples import write_examples
from tools.fill import fill_pages
from tools.site import Site

DEBIANS_THEME = "/usr/share/doxygen-awesome-css/doxygen-awesome.css"


def find_theme() -> list[Path]:
    theme = Path(os.environ.get("COURSE_DOCS_THEME", DEBIANS_THEME))
    if not theme.is_file() and os.environ.get("COURSE_DOCS_THEME"):
        raise Failure(f"COURSE_DOCS_THEME is {theme}, which is not a file")
    return [theme.resolve()] if theme.is_file() else []


def main() -> None:
    parser = Parser()
    parser.add_argument("--refresh", action="store_true")
    options = parser.parse_args()
    if not shutil.which("doxygen"):
        raise Failure("Doxygen is needed: sudo apt install doxygen doxygen-awesome-css")
    theme = find_theme()
    if options.refresh:
        write_examples(ROOT / "docs/figures")
        fill_pages(ROOT)

    folder = Path(os.environ["COURSE_BUILD_DIR"], "site")
    folder.mkdir(exist_ok=True)
    with (folder / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        Site(ROOT, folder).build(theme)
    print(f"Open {str(folder).removeprefix(f'{Path.cwd()}/')}/html/index.html in a browser.")


if __name__ == "__main__":
    run(main)
