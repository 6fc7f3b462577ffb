"""Hiding the answers in a header that the same release's other exercises need."""

import re
from pathlib import Path

from teaching.manifest import Chapter, Course
from teaching.student_copy import chapter_files, read

BODIES = Path("common/teaching/stand_ins.cuh")
SERVED = set("23456")  # later chapters are about speed
DEFINITION = re.compile(rb"(?ms)^(__device__ [^\n]*\n\{\n)(.*?^\})")
REMARK = b"    // A slow stand-in, until a later release: the real body answers an exercise.\n"


def with_slow_bodies(header: Path) -> bytes:
    slow = {head: head + REMARK + body for head, body in DEFINITION.findall(read(BODIES))}
    return DEFINITION.sub(lambda real: slow.get(real[1], real[0]), read(header))


def headers_to_hide(course: Course, chapters: list[Chapter]) -> set[Path]:
    """Those that answer these chapters, if slow bodies serve all that use them."""
    headers = {path for chapter in chapters for each in chapter.exercises for path in each.spoilers}
    for chapter in chapters:
        if chapter.id not in SERVED:
            headers -= chapter_files(course, chapter)
    return {header for header in headers if with_slow_bodies(header) != read(header)}
