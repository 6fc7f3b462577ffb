"""Reads a lecture from Markdown. docs/teaching/README.md describes the form."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Union

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from teaching.cli import Failure

MARKDOWN = MarkdownIt().enable("table")
QUESTION = "Question: "
BETWEEN_NUMBERS = re.compile(r"(?<=\d) (?=\**\d)|(?<=\d\*\*) (?=\**\d)")


@dataclass
class Text:
    paragraphs: list[str]
    kind: str = "paragraph"  # or bullet_list, or ordered_list
    other_steps: tuple[str, ...] = ()  # it leaves room for these, so that the table stays still


@dataclass
class Code:
    lines: list[str]


@dataclass
class Table:
    rows: list[list[str]]
    alignments: list[str]
    newest: int | None = None  # in a worked example, the rows after this one are still blank


@dataclass
class Figure:
    file: Path
    alt_text: str


Block = Union[Text, Code, Table, Figure]


@dataclass
class Slide:
    title: str
    part: str
    blocks: list[Block]
    notes: list[str]

    @property
    def minutes(self) -> int:
        return int(self.notes[0].split()[0])


def texts(node: Node) -> list[str]:
    return [each.content.replace("\n", " ") for each in node.walk() if each.type == "inline"]


def read_block(node: Node, folder: Path) -> Block:
    inside = [each.type for each in node.walk(include_self=False)]
    if node.type == "fence":
        return Code(node.content.splitlines())
    if node.type == "table":
        rows = [each for each in node.walk() if each.type == "tr"]
        styles = [str(cell.attrs.get("style", "left")) for cell in rows[0].children]
        # A wider space keeps the numbers of one cell apart.
        cells = [[BETWEEN_NUMBERS.sub("\u2002", c) for c in texts(row)] for row in rows]
        return Table(cells, [style.split(":")[-1] for style in styles])
    if inside[:2] == ["inline", "image"] and len(node.children[0].children) == 1:
        image = node.children[0].children[0]
        file = folder / str(image.attrs["src"])
        if not (file.is_file() and file.suffix in (".svg", ".png", ".jpg") and image.content):
            raise Failure(
                f"the figure {image.attrs['src']} must be an SVG, PNG or JPG, with alt text"
            )
        return Figure(file, image.content)
    plain = not {"image", "fence", "table", "bullet_list", "ordered_list", "blockquote"} & {*inside}
    if plain and node.type in ("paragraph", "bullet_list", "ordered_list"):
        return Text(texts(node), node.type)
    raise Failure("a slide has only paragraphs, flat lists, fenced code, tables and figures")


def read_notes(nodes: list[Node]) -> list[str]:
    notes = texts(nodes[-1]) if nodes and nodes[-1].type == "blockquote" else [""]
    if not (notes and re.match(r"\d+ min\. \S", notes[0])):
        raise Failure("it must end with notes, as in '> 2 min. What to say.'")
    return notes


def read_steps(title: str, part: str, blocks: list[Block], steps: list[Node]) -> list[Slide]:
    """A slide for each step. Each fills in one more of the table's last rows."""
    table = blocks[-1] if blocks else None
    if not isinstance(table, Table) or len(table.rows) <= len(steps):
        raise Failure("its steps must follow a table that has a row for each")
    captions = tuple(texts(step)[0] for step in steps if texts(step))
    slides = []
    for done, step in enumerate(steps):
        notes = read_notes(step.children)
        shown = replace(table, newest=len(table.rows) - len(steps) + done)
        content = [*blocks[:-1], shown, Text([captions[done]], other_steps=captions)]
        slides.append(Slide(f"{title} ({done + 1} of {len(steps)})", part, content, notes))
    return slides


def read_slides(title: str, part: str, nodes: list[Node], folder: Path) -> list[Slide]:
    blocks = [read_block(node, folder) for node in nodes[:-1]]
    if nodes and nodes[-1].type == "ordered_list" and nodes[-1].children[0].children[1:]:
        return read_steps(title, part, blocks, nodes[-1].children)
    notes = read_notes(nodes)
    if title.startswith(QUESTION) and not any(note.startswith("Answer: ") for note in notes):
        raise Failure("a question's notes need a paragraph that starts with 'Answer: '")
    if not blocks:
        raise Failure("it has nothing to show")
    return [Slide(title, part, blocks, notes)]


def read_lecture(text: str, folder: Path) -> list[Slide]:
    """The first slide gains a table of the lecture's parts. Figures are named from `folder`."""
    sections: list[list[Node]] = []
    for node in Node(MARKDOWN.parse(text)).children:
        if node.type == "heading":
            sections.append([node])
        elif node.type != "html_block" or "<!--" not in node.content:  # fill.py's markers
            (sections or [[]])[-1].append(node)
    if [section[0].tag for section in sections[:3]] != ["h1", "h2", "h3"]:
        raise Failure("it must start with '# Lecture', '## Part' and '### Slide'")

    part = texts(sections[1][0])[0]
    slides: list[Slide] = []
    for heading, *nodes in sections:
        title = texts(heading)[0]
        try:
            if heading.tag != "h2":
                slides += read_slides(title, part, nodes, folder)
            elif nodes:
                raise Failure("a part's heading must be followed by a slide's")
            else:
                part = title
        except Failure as failure:
            raise Failure(f"'{title}': {failure}") from None

    parts = dict.fromkeys(slide.part for slide in slides)
    rows = [[name, str(sum(s.minutes for s in slides if s.part == name))] for name in parts]
    slides[0].blocks.append(Table([["Today", "Minutes"], *rows], ["left", "right"]))
    return slides
