"""The built decks can be read from the back of a room, and agree with the lesson plans."""

import re
import zipfile
from collections import Counter, defaultdict
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support import course, docs_tool, needs, text_of, write
from teaching.manifest import ROOT

pytestmark = needs("rsvg-convert")
TEACHING = ROOT / "docs/teaching"
RELEASED = ["1-threads", "2-teams", "3-order", "4-libraries", "5-single-pass"]


def words(element):
    return " ".join(text.text for text in element.iterfind(".//{*}t"))


class Slide:
    def __init__(self, deck, number):
        self.xml = ElementTree.fromstring(deck.read(f"ppt/slides/slide{number}.xml"))
        self.title, *self.body, self.footer = self.xml.find(".//{*}spTree")[2:]
        self.part = words(self.footer).split("|")[1].strip()
        self.notes = words(
            ElementTree.fromstring(deck.read(f"ppt/notesSlides/notesSlide{number}.xml"))
        )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("decks") / "my slides"
    course(0, "slides", path)
    return path


@pytest.fixture(scope="module")
def decks(folder):
    def read(deck):
        count = sum(name.startswith("ppt/slides/slide") for name in deck.namelist())
        return [Slide(deck, number + 1) for number in range(count)]

    return [read(zipfile.ZipFile(file)) for file in sorted(folder.iterdir())]


def parts_of(decks):
    """As the rows of a plan: minutes, name and demonstrations."""
    minutes, letters = Counter(), defaultdict(list)
    for number, slides in enumerate(decks, 1):
        for slide in slides:
            name = f"Lecture {number}: {slide.part}"
            minutes[name] += int(re.match(r"(\d+) min\. \S", slide.notes)[1])
            letters[name] += re.findall(r"Demonstration ([A-Z])\b", slide.notes)
    return [(str(minutes[name]), name, ", ".join(letters[name])) for name in minutes]


def timetables(plan):
    tables = re.findall(r"(?s)\| Minutes \|(.*?)(?:\n\n|\Z)", text_of(TEACHING / plan))
    return [re.findall(r"(?m)^\| (\d+) \| (.+) \| ?(.*) \|$", table) for table in tables]


def test_released_names_stay_and_edits_are_not_overwritten(folder):
    assert sorted(file.stem for file in folder.iterdir())[:5] == RELEASED
    course(2, "slides", folder).says("may have your edits")


def test_the_unit_is_the_decks(decks):
    assert sum(timetables("unit.md"), []) == parts_of(decks)


@pytest.mark.parametrize("plan", ["unit.md", "three-weeks.md", "workshop.md"])
def test_a_plan_takes_parts_in_order_and_fills_its_time(decks, plan):
    tables = timetables(plan)
    taken = [row for table in tables for row in table if row[1].startswith("Lecture")]
    assert taken and taken == [part for part in parts_of(decks) if part in taken]
    stated = int(re.search(r"(\d+) minutes", text_of(TEACHING / plan))[1])
    assert {sum(int(row[0]) for row in table) for table in tables} == {stated}


def test_every_chapter_and_demonstration_has_its_lecture(decks):
    covered = re.findall(r"\b[0-9A-Z]\b", " ".join(words(slides[0].body[0]) for slides in decks))
    assert sorted(covered) == sorted(path.name[0] for path in ROOT.glob("chapters/?-*"))
    listed = re.findall(r"(?m)^\| ([A-Z]) \| `", text_of(TEACHING / "demonstrations.md"))
    assert {*listed} == {*re.findall("[A-Z]", "".join(part[2] for part in parts_of(decks)))}


def test_every_lecture_has_a_worked_example_a_chart_and_a_question(decks):
    for slides in decks:
        second_step = next(slide for slide in slides if "(2 of " in words(slide.title))
        assert words(second_step.xml).count("►") == 1
        assert any(slide.xml.find(".//{*}chart") is not None for slide in slides)
        assert any("Answer: " in slide.notes for slide in slides)


def test_a_deck_has_the_code_that_its_source_quotes(decks):
    assert "count_threads" not in text_of(TEACHING / "slides/1-threads.md")
    assert any("void count_threads()" in words(slide.xml) for slide in decks[0])


def test_no_text_or_code_is_below_18_points(decks):
    shapes = [shape for slides in decks for slide in slides for shape in slide.body]
    sizes = {int(run[0].get("sz")) for shape in shapes for run in shape.iterfind(".//{*}r")}
    assert min(sizes) >= 1800


@pytest.mark.parametrize(
    "slide, complaint",
    [
        ("Slide\n\nText\n\n> No minutes.", "must end with notes"),
        ("Question: why?\n\nText\n\n> 1 min. Ask.", "'Answer: '"),
        (f"Slide\n\n```\n{'x' * 80}\n```\n\n> 1 min. Say.", "too long for 18 pt"),
        ("Slide\n\n" + "- Text\n" * 20 + "\n> 1 min. Say.", "does not fit"),
    ],
    ids=["notes", "answer", "code", "overflow"],
)
def test_a_faulty_slide_is_named_and_nothing_is_written(slide, complaint):
    start = "# Lecture\n\nText\n\n> 1 min. Say.\n\n## Part\n\n### "
    write("docs/teaching/slides/1.md", f"{start}Fine\n\nText\n\n> 1 min. Say.")
    write("docs/teaching/slides/2.md", start + slide)
    said = docs_tool(1, "slides", "out", "--root", Path.cwd())
    said.says(f"slides/2.md: '{slide.splitlines()[0]}': ", complaint)
    assert not Path("out").exists()
