import zipfile
from pathlib import Path

from support import course, needs, text_of
from teaching.manifest import ROOT


@needs("pandoc", "rsvg-convert")
def test_each_heading_is_one_slide():
    """pandoc adds another when a slide's parts do not fit one layout."""
    course(0, "slides", "my slides")
    decks = list(Path("my slides").glob("*.pptx"))
    assert len(decks) == 5
    for deck in decks:
        headings = text_of(ROOT / f"docs/teaching/slides/{deck.stem}.md").count("\n## ")
        parts = zipfile.ZipFile(deck).namelist()
        assert sum(part.startswith("ppt/slides/slide") for part in parts) == headings + 1
    course(2, "slides", "my slides").says("may have your edits")
