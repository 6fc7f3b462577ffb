"""Stacks a slide's blocks, in the largest type that fits. Lengths are in points.

PowerPoint breaks the lines itself, so the widths of text here are estimates, on the wide side.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from teaching.cli import Failure
from tools.lecture import MARKDOWN, Block, Code, Figure, Table, Text
from tools.timings import TIMES

LEFT, TOP, WIDTH, HEIGHT = 40, 92, 880, 412  # what is below the title and above the footer
LARGEST, SMALLEST = 28, 18
LINE, GAP, PADDING, INDENT = 1.2, 14, 10, 40
CODE_WIDTH = 0.605  # of a character, in ems
NEWEST = "► "


def spans(text: str) -> Iterator[tuple[str, set[str]]]:
    """The pieces of a line of Markdown, each with its styles: strong, em, code and power."""
    styles: set[str] = set()
    for token in MARKDOWN.parseInline(text)[0].children or []:
        if token.nesting:
            styles = styles ^ {token.tag}
        elif token.type == "code_inline":
            yield token.content, styles | {"code"}
        else:
            words = re.sub(" ([+×=/]) ", "\xa0\\1\xa0", token.content)  # a sum stays on one line
            for odd, piece in enumerate(re.split(r"\^(\d+)", words)):
                if piece:
                    yield piece, styles | {"power"} if odd % 2 else styles


def text_width(text: str, size: int) -> float:
    pieces = text.replace("*", "").split("`")
    prose, code = "".join(pieces[::2]), "".join(pieces[1::2])
    ems = sum(0.3 if c in " .,:;'iljtfr()" else 0.72 if c.isupper() else 0.57 for c in prose)
    return size * (ems + CODE_WIDTH * len(code))


def text_height(text: str, size: int, width: float) -> float:
    return max(1, math.ceil(text_width(text, size) / width)) * size * LINE


def code_size(code: Code, size: int) -> int:
    fits = int((WIDTH - 2 * PADDING) / CODE_WIDTH / max([1, *map(len, code.lines)]))
    if fits < SMALLEST:
        raise Failure(f"a line of its code is too long for {SMALLEST} pt")
    return min(size, fits)


def column_widths(table: Table, size: int) -> list[float]:
    """The least with which no cell wraps, even in bold."""
    columns = zip(*table.rows)
    widths = [1.08 * max(text_width(c, size) for c in column) + 2 * PADDING for column in columns]
    if len(widths) > 7:  # an array, whose elements should look alike
        widths[1:] = [max(widths[1:])] * len(widths[1:])
    if table.newest:
        widths[0] += text_width(NEWEST, 2 * size)
    return widths


def is_chart(block: Block) -> bool:
    return isinstance(block, Table) and block.rows[0][0] == TIMES


def least_height(block: Block, size: int) -> float:
    if isinstance(block, Figure):
        return 0.78 * HEIGHT  # at which its labels have about 18 pt
    if is_chart(block):
        return 0.7 * HEIGHT
    if isinstance(block, Code):
        return len(block.lines) * code_size(block, size) * LINE + 2 * PADDING
    if isinstance(block, Table):
        fits = sum(column_widths(block, size)) <= WIDTH
        return len(block.rows) * (size * LINE + PADDING) if fits else math.inf
    if block.other_steps:
        return max(text_height(text, size, WIDTH) for text in block.other_steps)
    width = WIDTH if block.kind == "paragraph" else WIDTH - INDENT
    return sum(text_height(text, size, width) + size / 3 for text in block.paragraphs) - size / 3


def stretch(block: Block) -> int:
    """Its share of the spare height."""
    if isinstance(block, Text):
        return len(block.paragraphs) - 1
    return 2 if isinstance(block, Code) else 1000 if isinstance(block, Figure) else 20


def arrange(blocks: list[Block]) -> tuple[int, list[float]]:
    """The size of the type, and the height of each block."""
    for size in range(LARGEST, SMALLEST - 1, -2):
        heights = [least_height(block, size) for block in blocks]
        spare = HEIGHT - sum(heights) - GAP * (len(blocks) - 1)
        if spare >= 0:
            share = spare / max(1, sum(map(stretch, blocks)))
            return size, [height + share * stretch(b) for b, height in zip(blocks, heights)]
    raise Failure(f"it does not fit on a slide at {SMALLEST} pt")
