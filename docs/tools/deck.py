"""Draws a lecture as PowerPoint's own text, tables and charts, so that all of it can be edited."""

from __future__ import annotations

import io
import subprocess
from typing import Any

import pptx
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from teaching.cli import Failure
from tools import layout
from tools.bars import add_bars
from tools.layout import GAP, INDENT, LEFT, PADDING, TOP, WIDTH
from tools.lecture import QUESTION, Code, Figure, Slide, Table, Text

NAVY, GRAY, YELLOW, CREAM = "1F497D", "EEF1F5", "FFE9A8", "FFF8E5"
TITLE_ONLY, TITLE_SIZE = 5, 32
TITLE_STYLE = (("lvl1pPr", "algn", "l"), ("defRPr", "sz", "3200"), ("schemeClr", "val", "tx2"))
BULLETS = {"bullet_list": 'buChar char="•"', "ordered_list": 'buAutoNum type="arabicPeriod"'}


def points(*lengths: float) -> list[int]:
    return [Pt(length) for length in lengths]


def paint(shape: Any, digits: str) -> None:
    shape.fill.solid()
    shape.fill.fore_color.rgb = RGBColor.from_string(digits)  # type: ignore[no-untyped-call]


def write(paragraph: Any, text: str, size: int, bold: bool = False, in_table: bool = False) -> None:
    for piece, styles in layout.spans(text):
        run = paragraph.add_run()
        run.text, font = piece, run.font
        font.size, font.name = Pt(size), "Consolas" if "code" in styles else "Arial"
        font.bold, font.italic = bold or "strong" in styles, "em" in styles
        font.underline = in_table and "strong" in styles  # a bold digit is easy to miss
        if "power" in styles:
            font._element.set("baseline", "30000")


def add_paragraphs(shape: Any, count: int, margin: int) -> list[Any]:
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.vertical_anchor = MSO_ANCHOR.MIDDLE
    frame.margin_left, frame.margin_right = points(margin, margin)
    frame.margin_top = frame.margin_bottom = 0
    return [frame.paragraphs[0], *(frame.add_paragraph() for _ in range(count - 1))]


def draw_text(shapes: Any, box: list[int], text: Text, size: int) -> None:
    spare = box[3] / Pt(1) - layout.least_height(text, size)
    paragraphs = add_paragraphs(shapes.add_textbox(*box), len(text.paragraphs), 0)
    for paragraph in paragraphs[1:]:
        paragraph.space_before = Pt(size / 3 + spare / len(paragraphs))
    for paragraph, words in zip(paragraphs, text.paragraphs):
        if text.kind in BULLETS:
            style = paragraph._p.get_or_add_pPr()
            style.attrib.update({"marL": str(Pt(INDENT)), "indent": str(-Pt(INDENT))})
            for element in ('buFont typeface="Arial"', BULLETS[text.kind]):
                style.append(parse_xml(f"<a:{element} {nsdecls('a')}/>"))
        write(paragraph, words, size)


def draw_code(shapes: Any, box: list[int], code: Code, size: int) -> None:
    shape, size = shapes.add_textbox(*box), layout.code_size(code, size)
    paint(shape, GRAY)
    for paragraph, line in zip(add_paragraphs(shape, len(code.lines), PADDING), code.lines):
        run = paragraph.add_run()
        run.text, run.font.size, run.font.name = line or " ", Pt(size), "Consolas"


def draw_table(shapes: Any, box: list[int], table: Table, size: int) -> None:
    grid = shapes.add_table(len(table.rows), len(table.alignments), *box).table
    widths = layout.column_widths(table, size)
    for column, width in zip(grid.columns, widths):
        column.width = Pt(width + (WIDTH - sum(widths)) / len(widths))
    for number, (row, texts) in enumerate(zip(grid.rows, table.rows)):
        newest = number == table.newest
        if newest:
            texts = [layout.NEWEST + texts[0], *texts[1:]]
        elif table.newest and number > table.newest:
            texts = [texts[0], *[""] * len(texts)]
        for cell, text, alignment in zip(row.cells, texts, table.alignments):
            paint(cell, YELLOW if newest else GRAY if number else NAVY)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            paragraph = cell.text_frame.paragraphs[0]
            paragraph.alignment = getattr(PP_ALIGN, alignment.upper())
            write(paragraph, text or " ", size, bold=not number, in_table=True)


def draw_figure(shapes: Any, box: list[int], figure: Figure) -> None:
    data = figure.file.read_bytes()
    if figure.file.suffix == ".svg":  # not every editor shows one
        data = subprocess.check_output(["rsvg-convert", "-w", "1800", "-b", "white"], input=data)
    picture = shapes.add_picture(io.BytesIO(data), 0, 0)
    left, top, width, height = box
    scale = min(width / picture.width, height / picture.height)
    picture.width, picture.height = int(scale * picture.width), int(scale * picture.height)
    picture.left = left + (width - picture.width) // 2
    picture.top = top + (height - picture.height) // 2
    describe(picture, figure.alt_text)


def describe(shape: Any, alt_text: str) -> None:
    shape.element.xpath(".//p:cNvPr")[0].set("descr", alt_text)


def draw_slide(page: Any, slide: Slide, number: int) -> None:
    if 1.08 * layout.text_width(slide.title, TITLE_SIZE) > WIDTH:
        raise Failure("its title is too long for one line")
    write(page.shapes.title.text_frame.paragraphs[0], slide.title, TITLE_SIZE, bold=True)
    if slide.title.startswith(QUESTION):
        paint(page.background, CREAM)

    size, heights = layout.arrange(slide.blocks)
    top: float = TOP
    for block, height in zip(slide.blocks, heights):
        box = points(LEFT, top, WIDTH, height)
        top += height + GAP
        if isinstance(block, Text):
            draw_text(page.shapes, box, block, size)
        elif isinstance(block, Code):
            draw_code(page.shapes, box, block, size)
        elif isinstance(block, Figure):
            draw_figure(page.shapes, box, block)
        elif layout.is_chart(block):
            chart = add_bars(page.shapes, box, block.rows)
            describe(chart, "Bar chart. " + ". ".join("; ".join(row) for row in block.rows))
        else:
            draw_table(page.shapes, box, block, size)

    footer = page.shapes.add_textbox(*points(LEFT, 512, WIDTH, 20))
    footer.name = "Footer"
    write(add_paragraphs(footer, 1, 0)[0], f"{number}  |  {slide.part}", 12)
    page.notes_slide.notes_text_frame.text = "\n".join(slide.notes).replace("`", "")


def draw_deck(slides: list[Slide]) -> Any:
    deck: Any = pptx.Presentation()
    deck.slide_width, deck.slide_height = points(960, 540)
    master, plain = deck.slide_master, deck.slide_layouts[TITLE_ONLY]
    for other in [each for each in deck.slide_layouts if each.name != plain.name]:
        deck.slide_layouts.remove(other)  # they are for 4:3
    title = master.placeholders[0]
    title.left, title.top, title.width, title.height = points(LEFT, 22, WIDTH, 56)
    title.text_frame.margin_left = title.text_frame.margin_right = 0
    for element, name, value in TITLE_STYLE:
        master.element.xpath(f"//p:titleStyle//a:{element}")[0].set(name, value)

    deck.core_properties.title = slides[0].title
    deck.core_properties.last_modified_by = deck.core_properties.comments = ""
    for number, slide in enumerate(slides, 1):
        try:
            draw_slide(deck.slides.add_slide(plain), slide, number)
        except Failure as failure:
            raise Failure(f"'{slide.title}': {failure}") from None
    return deck
