"""A class of 30 goes through each platform's download, and comes out as the platform takes it."""

import csv
import io
import re
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from support import course, gives, slow, solution, text_of, write, zipped
from variants import Variant

SERIAL, STEPS = solution("0.1"), solution("0.2")
WRONG = Variant("mistakes/0-baseline/serial/keeps-equal").code
PLACE = "chapters/0-baseline"
UNREAD = "not marked"


@dataclass
class Student:
    name: str
    total: int
    outcome: str  # of 0.1
    files: dict
    is_late: bool = False


def make_class():
    mac = {"Week 1/serial.c": SERIAL, "__MACOSX/Week 1/._serial.c": "\0\5\26\7", ".DS_Store": "\0"}
    windows = {"wk1\\serial.c": "\ufeff" + SERIAL.replace("\n", "\r\n")}
    both = {f"{PLACE}/serial.c": SERIAL, f"{PLACE}/steps.c": STEPS}
    signed = f"/* Ada\n * 42 */\n{SERIAL}"
    students = [
        Student("Zoë Müller", 3, "passed", {"handin.zip": zipped(both)}),
        Student("李 雷", 1, "passed", {"Archive.zip": zipped(mac)}),
        Student("Mary Ann O'Brien", 1, "passed", {"wk1.ZIP": zipped(windows)}),
        Student("Sam Lee", 1, "passed", {"serial.c": SERIAL}, is_late=True),
        Student("Sam Lee", 0, "failed", {"serial.c": WRONG}),
        Student("=1+1", 0, "failed", {"serial (2).c": WRONG}, is_late=True),
        Student("Ada Signs", 1, "passed", {"ada_week_1.c": signed}),
        Student("No Label", 1, "passed", {"serial-1.c.txt": SERIAL.partition("\n")[2]}),
        Student("A Typo", 0, "does not compile", {"serial.c": '#include "/home/a.typo/<b>.h"'}),
        Student("Cut Short", 0, UNREAD, {"handin.zip": zipped(both)[:-30]}),
        Student("Zips Twice", 0, UNREAD, {"a.zip": zipped({"b.zip": zipped(both)})}),
        Student("Climbs Out", 0, UNREAD, {"a.zip": zipped({"../serial.c": SERIAL})}),
        Student("Uses Tar", 0, UNREAD, {"a.tar.gz": "x"}),
    ]
    students += [Student(f"Writes {c}", 0, UNREAD, {"a.pdf": "%"}) for c in "ABCDEFGHIJKLMNOPQ"]
    assert len(students) == 30
    return dict(enumerate(students, 4101))


CLASS = make_class()


def canvas_download():
    files = {}
    for number, student in CLASS.items():
        first, _, last = student.name.lower().rpartition(" ")
        prefix = re.sub(r"\W", "", last + first) + "_LATE" * student.is_late
        for name, content in student.files.items():
            files[f"{prefix}_{number}_{90000 + len(files)}_{name}"] = content
    return files


def moodle_download(ending="/"):
    return {
        f"{student.name}_{number}_assignsubmission_file{ending}{name}": content
        for number, student in CLASS.items()
        for name, content in student.files.items()
    }


CANVAS_EXPORT = [
    ["Student", "ID", "SIS Login ID", "Section", "Quiz (7)", "Week 1 (88)", "Final Score"],
    ["", "", "", "", "Manual Posting", "", ""],
    ["    Points Possible", "", "", "", "10.00", "3.00", "(read only)"],
    *([s.name, number, "x", "A", "9", "", "90"] for number, s in CLASS.items()),
    ["Handed, Nothing", 5000, "x", "A", "", "", ""],
]
MOODLE_EXPORT = [
    ["Identifier", "Full name", "Status", "Grade", "Maximum grade", "Last modified (grade)"],
    *(
        [
            f"Participant {number}",
            student.name,
            "Submitted for grading" + " - 2 days 1 hour late" * student.is_late + " -  - ",
            *("", "3.00", "Monday, 4 May, 9:00 AM"),
        ]
        for number, student in CLASS.items()
    ),
]


def csv_text(rows, **style):
    text = io.StringIO()
    csv.writer(text, **style).writerows(rows)
    return text.getvalue()


def rows_of(path):
    return list(csv.DictReader(text_of(path).splitlines()))


def grade(status, *arguments):
    weights = write("weights.txt", "0.1 1\n0.2 2\n")
    return course(status, "grade", "--chapters=0", "--seed=5", "--weights", weights, *arguments)


def expect_marks(lateness, unread):
    """`unread` is the outcome where no answer can be found."""

    def mark_of(student):
        outcome = unread if student.outcome == UNREAD else student.outcome
        return "" if outcome == UNREAD else str(student.total), outcome, lateness * student.is_late

    assert {
        int(row["id"]): (row["total"], row["0.1 outcome"], row["late"])
        for row in rows_of("marks/marks.csv")
    } == {number: mark_of(student) for number, student in CLASS.items()}
    for sheet in Path("marks").glob("*.csv"):
        cells = [cell for row in csv.reader(text_of(sheet).splitlines()) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    page = text_of("marks/summary.html").says("6 of 30 passed (20%)", "1 of 30 passed (3%)")
    page.says("<td>2<td>wrong output: an item equal to the threshold", "is &gt;, not &gt;=")
    page.says(f"<td>21<td>{unread}", "a header that is not there").lacks("Sam", "typo", "<b>")
    text_of("marks/review.csv").says("is damaged", "within an archive", "leaves its folder")


def test_canvas():
    download = canvas_download()
    write("submissions.zip", zipped(download))
    write("export.csv", csv_text(CANVAS_EXPORT))
    command = "--from=canvas", "submissions.zip", "--gradebook=export.csv", "--assignment=Week 1"
    grade(0, *command, "--dry-run").says("leesam, 0.1: serial.c", "Nothing: handed in nothing")
    grade(1, *command).says("9 of 30 marked")
    expect_marks("late", UNREAD)
    assert len(rows_of("marks/gradebook.csv")) == 1 + 9
    text_of("marks/review.csv").says('"Handed, Nothing","","handed in nothing"')
    grade(1, "--again", *command[:2]).says("give a fresh export")
    grade(0, *command, "--again", "--zero-missing")
    expect_marks("late", "missing")

    header, points, *rows = csv.reader(text_of("marks/gradebook.csv").splitlines())
    assert header == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1 (88)"]
    assert (points[0], points[-1]) == ("Points Possible", "3")
    assert {int(row[1]): (row[0].lstrip("'"), int(row[-1])) for row in rows} == {
        number: (student.name, student.total) for number, student in CLASS.items()
    }
    # Canvas takes back a file that has a download's name, and shows it under the upload's.
    replies = zipfile.ZipFile("marks/feedback.zip")
    assert sorted(replies.namelist()) == sorted(download)
    assert b"the test is >, not >=" in replies.read("leesam_4105_90004_serial.c")
    inner = zipfile.ZipFile(replies.open("müllerzoë_4101_90000_handin.zip"))
    assert b"3 of 3 points" in inner.read("feedback.txt")


def test_moodle_in_parts():
    write("download.zip", zipped(moodle_download()))
    shutil.unpack_archive("download.zip", "download")
    write("export.csv", csv_text(MOODLE_EXPORT))
    options = "--from=moodle", "download", "--gradebook=export.csv", "--zero-missing"
    for part in (1, 2):
        grade(0, *options, f"--part={part}/2", f"--out=parts/{part}")
    course(1, "grade", "--merge", "parts/1").says("part 2 of 2 is missing")
    course(0, "grade", "--merge", "parts/2", "parts/1").says("Upload gradebook.csv first")
    expect_marks("2 days 1 hour late", "missing")

    rows = rows_of("marks/gradebook.csv")
    assert {
        row["Identifier"]: (int(row["Grade"]), row["Last modified (grade)"]) for row in rows
    } == {f"Participant {n}": (s.total, "Monday, 4 May, 9:00 AM") for n, s in CLASS.items()}
    # Moodle cuts a name at its first four underscores: name, participant, plugin, plugin, file.
    replies = zipfile.ZipFile("marks/feedback.zip")
    for name in replies.namelist():
        _, number, *rest = name.split("_", 4)
        assert rest == ["assignsubmission", "file", "feedback.txt"]
        assert f": {CLASS[int(number)].total} of 3 points".encode() in replies.read(name)
    assert len(replies.namelist()) == 30


@slow
def test_a_later_upload_to_canvas_wins_and_parts_give_the_same_files():
    uploads = {
        "leesam_41_700_serial.c": WRONG,
        "leesam_LATE_41_1900_serial-1.c": f'#include "mine.h"\n{SERIAL}',
        "leesam_LATE_41_1901_mine-1.h": "",
        "leesam_LATE_41_1902_serial_old.c": WRONG,
        "kimjo_42_text.html": "<p>",
    }
    for name, content in uploads.items():
        write(f"in/{name}", content)
    grade(1, "--from=canvas", "in").says("review.csv")
    assert [(row["student"], row["total"], row["late"]) for row in rows_of("marks/marks.csv")] == [
        ("kimjo", "", ""),
        ("leesam", "1", "late"),
    ]
    text_of("marks/review.csv").says("serial-1.c was marked, and not serial.c", "not serial_old.c")

    for part in (1, 2, 3):
        grade(int(part == 1), "--from=canvas", "in", f"--part={part}/3", f"--out=parts/{part}")
    course(1, "grade", "--merge", "--out=merged", "parts/1", "parts/2", "parts/3")
    gives(0, "diff", "-r", "marks", "merged")
    grade(0, "--from=canvas", "in", "--part=3/3", "--seed=6", "--out=parts/other")
    course(1, "grade", "--merge", "parts/1", "parts/2", "parts/other").says(
        "different chapters, seed"
    )


@pytest.mark.parametrize(
    ("platform", "download"),
    [
        ("canvas", canvas_download()),
        pytest.param("moodle", moodle_download(), marks=slow),
        pytest.param("moodle", moodle_download("_"), marks=slow),
    ],
)
def test_a_download_is_never_taken_for_one_student(platform, download):
    write("in/download.zip", zipped(download))
    shutil.unpack_archive("in/download.zip", "unpacked")
    Path("ada").mkdir()
    pieces = [path for path in Path("unpacked").iterdir() if path.is_file()]
    for arguments in (["in/download.zip"], ["in"], ["ada", "unpacked"], pieces or ["unpacked"]):
        grade(1, *arguments).says(f"--from {platform} DOWNLOAD")
    other = "moodle" if platform == "canvas" else "canvas"
    grade(1, "--from", other, "unpacked").says(f"use --from {platform}")
    assert not Path("marks").exists()


def test_a_student_who_is_not_in_the_gradebook_stops_nobody_else():
    write("moodle/Has Left_9_assignsubmission_file/serial.c", SERIAL)
    grade_one(1, "moodle", csv_text(MOODLE_EXPORT))
    assert [row["total"] for row in rows_of("marks/marks.csv")] == ["1", "0"]
    assert [row["Full name"] for row in rows_of("marks/gradebook.csv")] == ["Sam Lee"]
    text_of("marks/review.csv").says('"Has Left","","not in the gradebook')


def test_a_students_own_numbering_is_not_taken_for_canvas():
    for name in ("ex_0_1_notes.txt", "ex_1_2_notes.txt"):
        write(f"ada/{name}", "")
    grade(0, "ada", "--zero-missing")


def grade_one(status, platform, export, *options):
    name = {"canvas": "leesam_4104_9_a.pdf", "moodle": "Sam Lee_4104_assignsubmission_file_/a.pdf"}
    write(f"{platform}/{name[platform]}", "")
    options += ("--assignment=Week 1",) * (platform == "canvas" and not options)
    options += ("--zero-missing",)
    shutil.rmtree("marks", ignore_errors=True)
    return grade(
        status, "--from", platform, platform, "--gradebook", write("g.csv", export), *options
    )


@slow
@pytest.mark.parametrize(
    ("platform", "rows"), [("canvas", CANVAS_EXPORT), ("moodle", MOODLE_EXPORT)]
)
def test_a_gradebook_that_a_spreadsheet_saved(platform, rows):
    grade_one(0, platform, csv_text(rows, lineterminator="\n"))
    clean = text_of("marks/gradebook.csv").says("4104")
    empty = [""] * len(rows[0])
    saved = csv_text([empty, *rows[:4], empty, [], *rows[4:], empty], delimiter=";")
    grade_one(0, platform, "\ufeff" + saved.replace("3.00", "3,00").replace("um grade", "um Grade"))
    assert text_of("marks/gradebook.csv") == clean


@pytest.mark.parametrize(
    ("platform", "export", "options", "message"),
    [
        ("canvas", csv_text(CANVAS_EXPORT).encode("utf-16"), [], "save it as CSV UTF-8"),
        ("canvas", csv_text(CANVAS_EXPORT), ["--jobs=1"], "Quiz (7); Week 1 (88)"),
        ("canvas", csv_text(CANVAS_EXPORT), ["--assignment=Quiz"], "out of '10.00'"),
        ("canvas", csv_text(MOODLE_EXPORT), [], "no column 'ID'"),
        ("moodle", csv_text(MOODLE_EXPORT[:3]), [], "has none of these students"),
        ("moodle", csv_text(MOODLE_EXPORT + MOODLE_EXPORT[1:2]), [], "two rows"),
        (
            "moodle",
            csv_text(MOODLE_EXPORT).replace("3.00", "100.00"),
            ["--dry-run"],
            "weights total 3",
        ),
        ("moodle", csv_text(MOODLE_EXPORT).replace("Full name", "Group"), [], "group assignment"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_gradebook_that_does_not_fit_is_refused(platform, export, options, message):
    grade_one(1, platform, export, *options).says(message)
    assert not Path("marks").exists()
