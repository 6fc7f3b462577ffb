"""What a term needs: going on after an interruption, marking again, and keeping marks private."""

import csv
import shutil
import subprocess
from pathlib import Path

from support import course, gives, solution, text_of, write
from teaching.manifest import ROOT, RUNNER

SERIAL = solution("0.1")


def totals():
    rows = csv.DictReader(text_of("marks/marks.csv").splitlines())
    return [(row["student"], row["total"]) for row in rows]


def test_an_interrupted_marking_goes_on_and_one_student_is_marked_again():
    def answer(student, code):
        start = "#include <stdlib.h>\n__attribute__((constructor)) static void start(void)"
        command = f"cd '{Path.cwd()}'; echo {student} >>runs; {code}"
        write(f"{student}/serial.c", f'{SERIAL}{start} {{ if (system("{command}")) exit(1); }}')

    answer("class/ada", "true")
    answer("class/bo", "while ! test -e go; do sleep 0.1; done; false")
    command = "grade", "--chapters=0", "--jobs=1", "class/ada", "class/bo"
    with subprocess.Popen([*RUNNER, *command], stderr=subprocess.PIPE, text=True) as grader:
        assert any("[1/2] ada" in line for line in grader.stderr)
        grader.terminate()
    assert not Path("marks/marks.csv").exists()
    write("marks/part.json", text_of("marks/part.json") + '\n{"name": "bo", "fol')  # cut short
    write("go", "")
    course(1, *command, "--seed=1").says("different chapters, seed")
    course(0, *command)
    assert totals() == [("ada", "10"), ("bo", "0")]

    write("marks/marks.csv", "adjusted by hand")
    write("marks/ada/feedback.txt", "well done")
    answer("late/bo", "true")
    answer("late/cy", "true")
    course(1, "grade", "late/bo").says("add --again")
    course(0, "grade", "--again", "late/cy", "late/bo", "class/ada").says("marks.csv.saved-1")
    assert totals() == [("ada", "10"), ("bo", "10"), ("cy", "10")]
    assert text_of("runs").count("ada") == 1
    assert text_of("marks/marks.csv.saved-1") == "adjusted by hand"
    assert text_of("marks/ada/feedback.txt") == "well done"
    text_of("marks/bo/feedback.txt").says("10 of 20")


def test_the_releases_words_for_outcomes_are_read():
    part = shutil.copytree(ROOT / "tests/released/c5e7227", "part")
    record = text_of("part/part.json").replace('"passed"', '"passed, level 2"')
    write("part/part.json", record.replace('"failed"', '"handed in twice"'))
    course(1, "grade", "--merge", part)
    text_of("marks/marks.csv").says('"ada",2.5,5.5,2.5,"passed, level 2",0,handed in twice,')
    text_of("marks/summary.html").says("1 of 2 passed", "<td>1<td>passed, level 2")


def test_new_work_never_replaces_a_namesakes():
    for folder in ("monday/sam", "tuesday/sam", "late/sam"):
        Path(folder).mkdir(parents=True)
    course(0, "grade", "--chapters=0", "--zero-missing", "monday/sam", "tuesday/sam")
    text_of("marks/review.csv").says('"sam (2)","0.1","handed in nothing"')
    course(1, "grade", "--again", "late/sam").says("could replace monday/sam or tuesday/sam")
    write("tuesday/sam/serial.c", SERIAL)
    course(0, "grade", "--again", "tuesday/sam")
    assert totals() == [("sam", "0"), ("sam (2)", "10")]


def test_a_chapter_that_nobody_has_is_not_marked():
    for student in ("ada", "bo"):
        write(f"{student}/serial.c", SERIAL)
    course(1, "grade", "--dry-run", "--chapters=0", "nobody").says("cannot read nobody")
    for options in (["--dry-run"], []):
        course(1, "grade", "--chapters=0-1", *options, "ada", "bo").says("started chapter 1;")
    text_of("marks/marks.csv").says('"bo",,40,10,passed,0,missing,,not marked,,not marked')


def test_a_broken_link_stops_nobody_else():
    write("ada/serial.c", SERIAL)
    Path("bo").symlink_to("gone")
    course(1, "grade", "--chapters=0", "ada", "bo")
    assert totals() == [("ada", "10"), ("bo", "")]


def test_git_ignores_the_marks_and_the_collected_answers():
    gives(0, "git", "init", "-q")
    write("../ada/serial.c", SERIAL)
    course(0, "grade", "--chapters=0", "--collect=answers", "../ada")
    assert Path("answers/ada/0.1-serial.c").exists()
    assert gives(0, "git", "status", "--porcelain") == ""
