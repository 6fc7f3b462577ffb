"""The trace players in the lessons. Each plays a file of docs/figures, which has no source code."""

import shutil
from html import escape
from pathlib import Path

from teaching.manifest import ROOT

PLAYER = ROOT / "common/course/player"


def embed_player(steps: Path, caption: str) -> str:
    page = steps.with_suffix(".html")
    return (
        f'<p>{escape(caption)} <a href="{page}">Open it in a page of its own.</a></p>\n'
        f'<iframe class="player" src="{page}" title="Trace player" loading="lazy"></iframe>\n'
    )


def write_player(steps: Path, folder: Path) -> None:
    shutil.copytree(PLAYER, folder, ignore=shutil.ignore_patterns("*.html"), dirs_exist_ok=True)
    page = (PLAYER / "page.html").read_text().replace("@run@", escape(steps.read_text()))
    (folder / f"{steps.stem}.html").write_text(page)
