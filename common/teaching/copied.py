"""Telling whether an answer is the published solution, or was pasted from the course."""

import difflib
import re
from functools import cache
from pathlib import Path

from teaching.manifest import ROOT, Course, Exercise
from teaching.stand_ins import BODIES
from teaching.student_copy import chapter_files, code_in, matching

# Students who follow the lesson may well write the same few lines.
LEAST_TELLING_TOKENS = 100
# A paste shows as shared runs of tokens: either many, or most of those that the student added.
PHRASE_TOKENS = 10
MANY_PHRASES = 300
LEAST_TELLING_PHRASES = 12

Phrases = set[tuple[str, ...]]


def code_of(source: str) -> str:
    """Its tokens, without comments, and with a space before each."""
    uncommented = re.sub(r"(?s)//[^\n]*|/\*.*?(\*/|\Z)|\ufeff", " ", source)
    return "".join(f" {token}" for token in re.findall(r"\w+|\S", uncommented))


@cache
def filled_gaps(exercise: Exercise) -> list[str]:
    """The code of each run of lines that the solution has and the starter lacks."""
    starter, solution = (
        (ROOT / path).read_text().splitlines() for path in (exercise.starter, exercise.solution)
    )
    changes = difflib.SequenceMatcher(None, starter, solution).get_opcodes()
    runs = (solution[start:end] for kind, _, _, start, end in changes if kind != "equal")
    return [code for run in runs if (code := code_of("\n".join(run)))]


def is_published_solution(source: str, exercise: Exercise) -> bool:
    if not (ROOT / exercise.solution).exists():  # as in a Gradescope bundle
        return False
    gaps, code = filled_gaps(exercise), code_of(source)
    return len("".join(gaps).split()) >= LEAST_TELLING_TOKENS and all(gap in code for gap in gaps)


def phrases(source: str, length: int = PHRASE_TOKENS) -> Phrases:
    tokens = code_of(source).split()
    return set(zip(*(tokens[start:] for start in range(length))))


@cache
def phrases_in(path: Path) -> Phrases:
    is_there = (ROOT / path).is_file()
    return phrases((ROOT / path).read_text(errors="replace")) if is_there else set()


@cache
def files_to_paste_from(course: Course) -> list[Path]:
    """What a student copy can hold, apart from the tools, and the finished programs."""
    files = code_in("common/host") | matching("solutions/*/standalone.cu") | {BODIES}
    return sorted(files.union(*(chapter_files(course, chapter) for chapter in course.chapters)))


def pasted_from(files: dict[Path, bytes], exercise: Exercise, course: Course) -> Path | None:
    """The file that has most of a paste. Its own lesson and hints are meant to be used."""
    starters = {each.file: each.starter for each in course.exercises}
    added: Phrases = set()
    for place, content in files.items():
        given = [starters[place]] if place in starters else [place, BODIES]
        added |= phrases(content.decode(errors="replace")).difference(*map(phrases_in, given))
    added -= phrases_in(exercise.hints) | phrases_in(exercise.file.with_name("README.md"))
    shared = {path: added & phrases_in(path) for path in files_to_paste_from(course)}
    most = max(shared, key=lambda path: len(shared[path]))
    is_most = len(shared[most]) >= max(LEAST_TELLING_PHRASES, len(added) / 2)
    return most if is_most or len(set().union(*shared.values())) >= MANY_PHRASES else None
