"""The files that marking leaves. None holds a time, so the same seed gives the same bytes."""

from __future__ import annotations

import csv
import io
import json
import os
import zipfile
from pathlib import Path

from teaching.marks import NOTHING, Mark, Outcome, Scheme, Student
from teaching.parts import Part
from teaching.platforms import PLATFORMS
from teaching.summary import summary_page
from teaching.weights import format_weights, number
from teaching.writing import cell, make_private_folder, plain, replace_file, write_csv

CLASS_FILES = (
    *("marks.csv", "run.txt", "weights.txt", "review.csv", "summary.html"),
    *("gradebook.csv", "feedback.zip", "part.json"),
)


def run_text(scheme: Scheme, cuda_version: str) -> str:
    short = "COURSE_SHORT=1 " if os.environ.get("COURSE_SHORT") else ""
    students = f"--from {scheme.platform} DOWNLOAD" if scheme.platform else "DIR..."
    return (
        f"Marked on the simulator, with CUDA {cuda_version}. To repeat it:\n\n"
        f"{short}./course grade --chapters {scheme.chapters} --seed {scheme.seed} "
        f"--time-limit {scheme.seconds} --memory-limit {scheme.memory_mib} "
        f"{'--zero-missing ' if scheme.zero_missing else ''}"
        f"--weights THIS_FOLDER/weights.txt --out NEW_FOLDER {students}\n"
    )


def write_scheme(part: Part, out: Path) -> None:
    make_private_folder(out)
    (out / "run.txt").write_text(part.record)
    (out / "weights.txt").write_text(format_weights(part.scheme.tasks))


def feedback_text(scheme: Scheme, student: Student) -> str:
    points = f"{number(student.total)} of {number(scheme.possible)} points"
    points += "" if student.is_settled else " so far"
    parts = [f"{student.name}: {points} (seed {scheme.seed})\n"]
    for task, mark in zip(scheme.tasks, student.marks):
        parts.append(
            f"== {task.exercise.id}, {task.exercise.title}: {mark.label}, "
            f"{number(mark.points)} of {number(task.points)}\n{mark.feedback.rstrip()}\n"
        )
    return plain("\n".join(parts))


def write_results(scheme: Scheme, student: Student, out: Path) -> None:
    """In the format of Gradescope's "Autograder Specifications"."""
    warning = "" if student.is_settled else " Some exercises are not marked: see below."
    results = {
        "score": number(student.total),
        "output": f"Checked on the simulator, with seed {scheme.seed}.{warning}",
        "test_output_format": "text",
        "extra_data": {"seed": str(scheme.seed)},
        "tests": [
            {
                "number": task.exercise.id,
                "name": task.exercise.title,
                "score": number(mark.points),
                "max_score": number(task.points),
                "status": "passed" if mark.outcome == Outcome.PASSED else "failed",
                "output": plain(mark.feedback),
            }
            for task, mark in zip(scheme.tasks, student.marks)
        ],
    }
    (out / student.name).mkdir(exist_ok=True)
    text = json.dumps(results, indent=2, ensure_ascii=False)
    replace_file(out / student.name / "results.json", text + "\n")


def write_student(scheme: Scheme, student: Student, out: Path) -> None:
    write_results(scheme, student, out)
    (out / student.name / "feedback.txt").write_text(feedback_text(scheme, student))


def write_marks(scheme: Scheme, students: list[Student], path: Path) -> None:
    with path.open("w", newline="") as file:
        # Each row is written in pieces, since users' text is always quoted, and nothing else is.
        first = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator=",")
        middle = csv.writer(file, lineterminator=",")
        last = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
        columns = ",".join(f"{t.exercise.id} points,{t.exercise.id} outcome" for t in scheme.tasks)
        file.write(f"student,total,out of,{columns},seed,folder")
        file.write(",id,late\n" if scheme.platform else "\n")
        for student in students:
            cells: list[str | float] = []
            for mark in student.marks or [Mark(Outcome.NOT_MARKED, "")] * len(scheme.tasks):
                points = "" if mark.outcome == Outcome.NOT_MARKED else number(mark.points)
                cells += [points, mark.label]
            total = number(student.total) if student.is_settled else ""
            account = [student.account.id, student.account.late] if student.account else []
            first.writerow([cell(student.name)])
            middle.writerow([total, number(scheme.possible), *cells, scheme.seed])
            last.writerow(map(cell, [student.folder, *account]))


def zip_of(contents: dict[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(plain(name)), content)
    return stream.getvalue()


def is_unlisted(part: Part, student: Student) -> bool:
    return bool(part.listed and student.account and student.account.id not in part.listed)


def is_ready(part: Part, student: Student) -> bool:
    """Whether the mark can be published."""
    return student.is_settled and not is_unlisted(part, student)


def review_rows(part: Part) -> list[tuple[str, str, str]]:
    rows = []
    for student in part.students:
        for task, mark in zip(part.scheme.tasks, student.marks):
            rows += [(student.name, task.exercise.id, note) for note in mark.notes]
        if student.trouble:
            rows.append((student.name, "", student.trouble))
        if is_unlisted(part, student):
            rows.append((student.name, "", "not in the gradebook, so left out of gradebook.csv"))
    present = {student.account.id for student in part.students if student.account}
    absent = (name for key, name in (part.listed or {}).items() if key not in present)
    return rows + [(name, "", NOTHING) for name in absent]


def write_for_platform(platform: str, part: Part, out: Path) -> None:
    scheme, grades, replies = part.scheme, [], {}
    for student in part.students:
        if student.account and is_ready(part, student):
            grades.append((student.account, str(number(student.total))))
            name, text = student.account.reply_to, feedback_text(scheme, student).encode()
            # Canvas shows feedback under the name of the student's file, so a zip must get a zip.
            is_zip = name.lower().endswith(".zip")
            replies[name] = zip_of({"feedback.txt": text}) if is_zip else text
    replies.pop("", None)
    write_csv(out / "gradebook.csv", PLATFORMS[platform].import_rows(scheme, grades))
    (out / "feedback.zip").write_bytes(zip_of(replies))


def write_class(part: Part, out: Path) -> None:
    scheme, students = part.scheme, part.students
    write_marks(scheme, students, out / "marks.csv")
    (out / "summary.html").write_text(summary_page(scheme, students))
    review = review_rows(part)
    write_csv(out / "review.csv", [("student", "exercise", "note"), *review])

    marked = sum(student.is_settled for student in students)
    print(f"{marked} of {len(students)} marked: see {out}/marks.csv and {out}/summary.html")
    if review:
        print(f"Read {out}/review.csv before you publish the marks. Notes in it: {len(review)}.")
    if scheme.platform:
        write_for_platform(scheme.platform, part, out)
        # Feedback dates a student's row on Moodle, which then skips the grade as out of date.
        print("Upload gradebook.csv first, and feedback.zip after it.")
