"""The site: every page that the README leads to, and Doxygen's reference for the headers."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
from html import escape
from pathlib import Path
from xml.etree import ElementTree

from teaching.cli import Failure, run
from teaching.manifest import ROOT
from tools.pages import HOME, Page, is_prose, is_spoiler, page_id, page_title
from tools.players import write_player
from tools.search import add_search

SETTINGS = ROOT / "docs/doxygen"
HEADERS = (
    "chapters/*/*.*h",
    "common/host/*.h",
    "common/device/*.cuh",
    "*/libcompact/include/compact/*.*h",
)
LIBRARY_TABS = {"compact.h": "libcompact, from C", "compact.cuh": "libcompact, from CUDA"}
LESSON_WEIGHT = 4  # in search results, where other pages have 1
LOCAL_LINK = re.compile(r"""<[^<>]*?\s(?:href|src)=["']([^"':]+)["']""")


def check_links(html: Path) -> None:
    pages = {file.name: file.read_text() for file in html.glob("*.html")}
    for name, page in pages.items():
        for link in LOCAL_LINK.findall(page):
            file, _, anchor = link.partition("#")
            if not (html / file).exists():
                raise Failure(f"{name}: the link to {link} leads nowhere")
            # A heading's anchor has a hyphen. Some versions of Doxygen omit a few of their own.
            if "-" in anchor and f' id="{anchor}"' not in pages[file or name]:
                raise Failure(f"{name}: the link to {link} names no heading there")


class Site:
    def __init__(self, root: Path, folder: Path, for_students: bool = False) -> None:
        self.root = root
        self.folder = folder
        self.for_students = for_students
        self.lessons = self._find("chapters/*/README.md")
        self.headers = self._find(*HEADERS)
        self.pages = [HOME, *self.lessons]

    def _find(self, *patterns: str) -> list[Path]:
        return sorted(p.relative_to(self.root) for each in patterns for p in self.root.glob(each))

    def _footer(self, lesson: Path) -> str:
        names = [each.name for each in self.headers if each.parent == lesson.parent]
        contracts = ", ".join(f"[{name}]({name})" for name in names)
        here = self.lessons.index(lesson)
        turns = "".join(
            f'<a href="{page_id(other)}.html" class="{way}">{page_title(self.root, other)}</a>'
            for way, others in (
                ("previous", self.lessons[:here][-1:]),
                ("next", self.lessons[here + 1 :][:1]),
            )
            for other in others
        )
        return (
            f"\nThis chapter's notes and contracts: {contracts}.\n\n"
            f'<div class="turn">{turns}</div>\n'
        )

    def _stage_pages(self) -> None:
        # No one way of naming a page holds in every Doxygen.
        version = subprocess.check_output(["doxygen", "--version"], text=True)
        is_old = [int(part) for part in re.findall(r"\d+", version)[:3]] < [1, 9, 7]
        for path in self.pages:  # it grows meanwhile
            page = Page(self.root, path, self.for_students)
            text = page.render(self._footer(path) if path in self.lessons else "")
            title = page_title(self.root, path)
            opening = f"# {title} {{#{page.id}}}" if is_old else f"@page {page.id} {title}"
            opening = f"# {title} {{#mainpage}}" if path == HOME else opening
            (self.folder / f"pages/{page.id}.md").write_text(f"{opening}\n\n{text}")
            for image in page.images:
                (self.folder / "html" / image).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(self.root / image, self.folder / "html" / image)
            for steps in page.players:
                write_player(self.root / steps, self.folder / "html" / steps.parent)
            known = self.pages + self.headers
            self.pages += [link for link in dict.fromkeys(page.links) if link not in known]
        for path in self._find("docs/*.md"):
            if path not in self.pages and not self.for_students:
                raise Failure(f"{path}: no page links to it; add it to the README's table of docs")

    def _menu_group(self, name: str, pattern: str, in_order_of_name: bool = False) -> str:
        pages = [page for page in self.pages if re.fullmatch(pattern, str(page))]
        tabs = "".join(
            f'<tab type="user" url="{page_id(page)}.html" '
            f'title="{escape(page_title(self.root, page))}"/>\n'
            for page in (sorted(pages) if in_order_of_name else pages)
        )
        return tabs and f'<tab type="usergroup" title="{name}">\n{tabs}</tab>\n'

    def _write_menu(self) -> None:
        groups = (
            self._menu_group("Lessons", r"chapters/[^/]*/README\.md")
            + self._menu_group("Manual", r"docs/[^/]*\.md")
            + self._menu_group("Teaching", r"docs/teaching/[^/]*\.md")
        )
        answers = self._menu_group("Solutions (spoilers)", r"solutions/(.-.*/)?README\.md", True)
        layout = (SETTINGS / "layout.xml.in").read_text().replace("@page_groups@", groups)
        names = {header.name for header in self.headers}
        tabs = "\n".join(
            f'<tab type="user" url="@ref compact/{name}" title="{title}"/>'
            for name, title in LIBRARY_TABS.items()
            if name in names
        )
        layout = layout.replace("@library_tabs@", tabs)
        (self.folder / "layout.xml").write_text(layout.replace("@solution_group@", answers))

    def _link_headers(self) -> None:
        """Doxygen names a header's page itself, and says how in its tag file."""
        names = {}
        for file in ElementTree.parse(self.folder / "tags.xml").iterfind("compound[@kind='file']"):
            path = self.root / file.findtext("path", "") / file.findtext("name", "")
            if path.is_relative_to(self.root):
                names[page_id(path.relative_to(self.root))] = Path(file.findtext("filename", ""))
        names = {page_id(header): names[page_id(header)] for header in self.headers}
        for page in self.pages:
            html = self.folder / f"html/{page_id(page)}.html"
            text = html.read_text()
            for name, target in names.items():
                text = text.replace(f'href="{name}.html"', f'href="{target.stem}.html"')
            html.write_text(text)

    def _search_weights(self) -> dict[str, int]:
        """Prose and the reference are searched. Source code is not, since it may hold answers."""
        compounds = ElementTree.parse(self.folder / "tags.xml").iterfind("compound")
        reference = (each for each in compounds if each.get("kind") in ("file", "struct"))
        weights = {f"{Path(each.findtext('filename', '')).stem}.html": 1 for each in reference}
        for page in self.pages:
            if is_prose(page) and not is_spoiler(page):
                weights[f"{page_id(page)}.html"] = LESSON_WEIGHT if page in self.lessons else 1
        return weights

    def build(self, theme: list[Path]) -> None:
        for part in ("html", "pages"):
            shutil.rmtree(self.folder / part, ignore_errors=True)
            (self.folder / part).mkdir(parents=True)
        self._stage_pages()
        self._write_menu()
        settings: dict[str, list[Path | str]] = {
            "@INCLUDE": [SETTINGS / "Doxyfile"],
            "INPUT": [self.folder / "pages", *self.headers],
            "STRIP_FROM_PATH": [self.root, self.folder / "pages"],
            "OUTPUT_DIRECTORY": [self.folder],
            "LAYOUT_FILE": [self.folder / "layout.xml"],
            "GENERATE_TAGFILE": [self.folder / "tags.xml"],
            "HTML_EXTRA_STYLESHEET": [*theme, SETTINGS / "site.css"],
            "HTML_EXTRA_FILES": [SETTINGS / "search.js"],
            "VERBATIM_HEADERS": ["NO" if self.for_students else "YES"],
        }
        lines = (
            f'{key} = "' + '" "'.join(map(str, paths)) + '"\n' for key, paths in settings.items()
        )
        doxygen = subprocess.run(
            ["doxygen", "-"], input="".join(lines), text=True, cwd=self.root, check=False
        )
        if doxygen.returncode != 0:
            raise Failure("the site has faults")
        self._link_headers()
        add_search(self.folder / "html", self._search_weights())
        check_links(self.folder / "html")


def main() -> None:
    """For the tests, which build a small repo's site: ROOT FOLDER."""
    Site(Path(sys.argv[1]), Path(sys.argv[2])).build(theme=[])


if __name__ == "__main__":
    run(main)
