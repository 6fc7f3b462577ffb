"""A release reports every answer that it holds, and loses no work. tests/learner builds one."""

import itertools
import re
from functools import cache
from pathlib import Path

import pytest

from support import Output, commit, course, exercises, git, gives, slow, solution, text_of, write
from teaching import student_copy
from teaching.copied import filled_gaps, phrases
from teaching.export import Release
from teaching.gradescope import bundled_files
from teaching.manifest import ROOT, Course
from teaching.pages import without_solutions
from teaching.stand_ins import BODIES

COURSE = Course()
INSTRUCTORS = {"solutions", "mistakes", "alternatives", "teaching", ".git", ".github"}
LEADS_ASTRAY = (
    r"\]\([./]*solutions/|## Hint 3|walk-through|you came to|\./course (demo|[a-z]+ . --solution)"
)
WARP = Path("common/device/warp.cuh")


def release(chapters, add_on=False):
    return Release(COURSE, COURSE.choose(chapters), 2, add_on)


@cache
def answer_to(exercise):
    starter = text_of(ROOT / exercise.starter)
    return set().union(*(phrases(gap, 6) for gap in filled_gaps(exercise))) - phrases(starter, 6)


@cache
def answered_in(content):
    """The exercises of whose answer a file has 45% or more. Shared idioms reach about 40%."""
    found = phrases(content.decode(errors="replace"), 6)
    return {e.id for e in COURSE.exercises if len(answer_to(e) & found) >= 0.45 * len(answer_to(e))}


def unreported(release):
    """A declared spoiler counts too, since it may give the answer in other words."""
    contents = set(release.contents.values())
    held = set().union(*map(answered_in, contents))
    held |= {e.id for e in COURSE.exercises if contents & set(map(student_copy.read, e.spoilers))}
    return held - set(re.findall(r"gives away exercise (\w\.\d)", release.report()))


@slow
@pytest.mark.parametrize("add_on", [False, True])
def test_every_range_reports_the_answers_that_it_holds(add_on):
    for first, last in itertools.combinations_with_replacement(COURSE.facts["chapters"], 2):
        assert not unreported(release(f"{first}-{last}", add_on)), f"{first}-{last}"


def test_any_solution_among_the_files_would_be_noticed():
    for exercise in COURSE.exercises:
        assert exercise.id in answered_in(student_copy.read(exercise.solution))
    leaky = release("2-3", add_on=True)
    leaky.contents[WARP] = student_copy.read(WARP)
    assert unreported(leaky) == {"2.1", "2.2"}


def test_a_copy_has_all_of_the_runner_with_its_player():
    runner = {path.relative_to(ROOT) for path in ROOT.glob("common/course/**/*.*")}
    assert Path("common/course/player/page.html") in runner
    assert runner <= release("1").contents.keys()


def test_stand_ins_serve_where_they_can():
    Output(release("2-6").report()).lacks("exercise 2.", "exercise 3.").says("stand-in")
    Output(release("3").report()).says("exercise 2.1: see", "exercise 2.2:").lacks("exercise 3.")
    Output(release("2,8").report()).says("exercise 2.1 (in this release)").lacks("stand-in")


@slow
def test_stand_ins_have_the_real_interface_and_limits():
    def judge(status, number, code):
        answer = write("ada" / exercises()[number].file, code)
        return course(status, "judge", number, answer, "--own=ada", f"--work={number}")

    course(0, "export", "ada", "--chapters=2-6")
    for header in (WARP, WARP.with_name("block.cuh")):
        given, real = (
            re.sub(r"(?m)^[ #].*|\n", "", text_of(top / header)) for top in ("ada", ROOT)
        )
        assert given == real
    judge(1, "3.2", solution("3.2").replace("THREADS = 512", "THREADS = 1000")).says("absent lane")
    for number in ("5.3", "6.1"):  # tests/learner has the earlier chapters
        judge(0, number, solution(number))


def test_the_capstone_comes_without_the_librarys_source():
    whole = release(None)
    library = [path for path in whole.sources if "libcompact" in path.parts]
    assert {path.suffix for path in library if "python" not in path.parts} == {".h"}
    assert not {".cu", ".cuh"} & {path.suffix for path in library}
    Output(whole.report()).lacks("exercise C.1")
    Output(release("D").report()).says("exercise C.1")


@slow
def test_pages_lose_only_whole_sentences_and_lead_to_no_solution():
    def sentences(text):
        return set(re.split(r"(?<=[.:?|]) ", " ".join(text.split())))

    whole = release(None).contents
    shared = {Path(f"common/teaching/{name}.py") for name in ("__init__", "cli", "manifest")}
    assert {path for path in whole if INSTRUCTORS & set(path.parts)} == shared
    for chapter in COURSE.chapters:
        lesson = chapter.folder / "README.md"
        assert release(chapter.id, add_on=True).contents[lesson] == whole[lesson]
    for page in (path for path in whole if path.suffix == ".md" and path.parent.name):
        text = whole[page].decode()
        assert not re.search(LEADS_ASTRAY, text)
        for changed in sentences(text) - sentences(text_of(ROOT / page)):
            assert re.search(r"\./course|not in this copy\)|common/libcompact", changed)
    assert b"[Merrill and Garland (2016)](" in whole[Path("chapters/8-look-back/README.md")]


def test_a_quoted_solution_is_left_out_of_a_page():
    page = without_solutions(text_of(ROOT / "solutions/3-block/README.md"))
    Output(page).lacks("```", "__syncthreads").says("leaves out the code", "Two sums over")


@pytest.fixture
def instructors(monkeypatch):
    """The course's files, without their history, as the tools' root."""
    root = Path("instructor's").resolve()
    for path in bundled_files(COURSE, COURSE.chapters[-1]) | release(None).sources | {BODIES}:
        write(root / path, student_copy.read(path))
    write(root / "common/teaching/templates/README.md.in", "")
    monkeypatch.setattr(student_copy, "ROOT", root)
    cached = (student_copy.ask_git, student_copy.base_files, student_copy.chapter_files)
    for function in cached:
        function.cache_clear()
    yield root
    for function in cached:
        function.cache_clear()


@pytest.mark.parametrize("has_history", [False, True])
def test_an_instructors_files_stay_out_or_are_named(instructors, has_history, capsys):
    strays = [
        "chapters/1-atomic/my-solution.cu",
        "chapters/1-atomic/notes.md",
        "chapters/1-atomic/mine.h",
        "chapters/1-atomic/select.cu",
        "tests/originals/chapters/1-atomic/solved.cu",
        "common/host/notes.txt",
        "common/teaching/exam.md",
    ]
    if has_history:
        git(instructors, "init")
        commit(instructors)
        strays += ["docs/results/marks.csv", "common/device/mine.cuh"]
    for stray in strays:
        write(instructors / stray, "secret")
    write(instructors / "chapters/1-atomic/atomic.h", "edited")

    copy = release("1")
    assert b"secret" not in copy.contents.values()
    assert not bundled_files(COURSE, COURSE.chapters[1]) & set(map(Path, strays))
    capsys.readouterr()
    student_copy.warn_of_changes(COURSE, copy.sources)
    Output(capsys.readouterr().out).says("own version of chapters/1-atomic/atomic.h").lacks(
        "main.c"
    )


def test_add_ons_lose_no_work():
    def add(*releases):
        for chapters in releases:
            release(chapters, add_on=True).write(Path("student"))
        return gives(0, COURSE.facts["tools"][0], "-S", "student", "-B", "student/build")

    script = f'include("{ROOT}/common/cmake/add_on.cmake")\ncourse_take_add_on()\n'
    write(
        "student/CMakeLists.txt", f"cmake_minimum_required(VERSION 3.25)\nproject(a NONE)\n{script}"
    )
    write("student/tests/originals/version", student_copy.version())
    header = write("student" / WARP, "my own")
    add("2").says(f"yours is saved as {WARP}.saved-1")
    text_of(header).says("A slow stand-in")

    write(header, "my faster stand-in")
    write("student/chapters/2-warp/main.c", "my experiment")
    write("student/chapters/2-warp/README.md", "my notes")
    answer = write("student/chapters/2-warp/scan.cu", "my answer")
    lanes = write("student/common/device/lanes.cuh", "my helpers")
    add("3", "2")
    assert text_of(header) == text_of("student/tests/originals" / WARP) == text_of(ROOT / WARP)
    assert (text_of(answer), text_of(lanes)) == ("my answer", "my helpers")

    add("4").lacks("saved")  # a stand-in that was never edited
    add("3").lacks("saved")
    assert text_of("student/common/device/block.cuh") == text_of(ROOT / "common/device/block.cuh")
    saved = {text_of(path) for path in Path("student").rglob("*.saved-*")}
    assert saved == {"my own", "my faster stand-in", "my notes", "my experiment"}


def test_options():
    said = course(0, "export", "none", "--chapters=1", "--hints", "0")
    said.says("gives away exercise 0.1").lacks(".gitignore")
    assert not Path("none/chapters/1-atomic/hints").exists()
    assert not Path("none/chapters/0-baseline").exists()
    assert Path("none/docs/figures/1-atomic.svg").exists()
    course(2, "export", "none").says("none is in use")
    for bad in ("--chapters 10", "--chapters 1-0", "--chapters", "--hints 4", "--colour", "other"):
        course(2, "export", "refused", *bad.split())
        assert not Path("refused").exists()
