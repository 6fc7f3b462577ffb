"""Full-text search of a finished site, by Pagefind."""

import re
import subprocess
from collections.abc import Mapping
from pathlib import Path

from pagefind.service import get_executable

# Pagefind's script goes last: a box that is already there gets its index from beside that script.
HEAD = """<link href="pagefind/pagefind-component-ui.css" rel="stylesheet"/>
<script defer src="search.js"></script>
<script defer src="pagefind/pagefind-component-ui.js"></script>
"""
# Tables of contents, and the links to the neighboring lessons.
NOT_INDEXED = ".memberdecls, .permalink, .groupheader, .turn, span.spoiler"


def mark_for_index(page: str, weight: int) -> str:
    body = f'<div class="contents" data-pagefind-body data-pagefind-weight="{weight}">'
    page = page.replace('<div class="contents">', body)
    page = page.replace('<div class="title">', '<div class="title" data-pagefind-meta="title">')
    # A result leads to a section only if its heading has the id. Doxygen gives it to an empty link.
    page = re.sub(r'(<h\d[^>]*)><a class="anchor"( id="[^"]*")></a>', r"\1\2>", page)
    return re.sub(r'<a( id="\w*")[^>]*></a>\s*(<h2 class="memtitle")', r"\2\1", page)


def add_search(html: Path, weights: Mapping[str, int]) -> None:
    """Every page gets the search box. The index has those in `weights`, by file name."""
    for file in html.glob("*.html"):
        page = file.read_text().replace("</head>", f"{HEAD}</head>")
        # The browser picks the index by the page's language.
        page = re.sub("<html[^>]*>", '<html lang="en">', page, count=1)
        file.write_text(mark_for_index(page, weights[file.name]) if file.name in weights else page)
    options = ["--silent", "--exclude-selectors", NOT_INDEXED]
    subprocess.run([str(get_executable()), "--site", ".", *options], cwd=html, check=True)
