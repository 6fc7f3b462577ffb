"""The files for the whole class, once each student is marked."""

import io
import zipfile
from pathlib import Path

from teaching import marks
from teaching.marks import Student, number
from teaching.parts import Part
from teaching.platforms import PLATFORMS
from teaching.summary import summary_page


def zip_of(contents: dict[str, bytes]) -> bytes:
    """Without times, so that the same marks give the same bytes."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(marks.plain(name)), content)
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
    return rows + [(name, "", marks.NOTHING) for name in absent]


def write_for_platform(platform: str, part: Part, out: Path) -> None:
    scheme, grades, replies = part.scheme, [], {}
    for student in part.students:
        if student.account and is_ready(part, student):
            grades.append((student.account, str(number(student.total))))
            name, text = student.account.reply_to, marks.feedback_text(scheme, student).encode()
            # Canvas shows feedback under the name of the student's file, so a zip must get a zip.
            is_zip = name.lower().endswith(".zip")
            replies[name] = zip_of({"feedback.txt": text}) if is_zip else text
    replies.pop("", None)
    marks.write_csv(out / "gradebook.csv", PLATFORMS[platform].import_rows(scheme, grades))
    (out / "feedback.zip").write_bytes(zip_of(replies))


def write_class(part: Part, out: Path) -> None:
    scheme, students = part.scheme, part.students
    marks.write_marks(scheme, students, out / "marks.csv")
    (out / "summary.html").write_text(summary_page(scheme, students))
    review = review_rows(part)
    marks.write_csv(out / "review.csv", [("student", "exercise", "note"), *review])

    marked = sum(student.is_settled for student in students)
    print(f"{marked} of {len(students)} marked: see {out}/marks.csv and {out}/summary.html")
    if review:
        print(f"Read {out}/review.csv before you publish the marks. Notes in it: {len(review)}.")
    if scheme.platform:
        write_for_platform(scheme.platform, part, out)
        # Feedback dates a student's row on Moodle, which then skips the grade as out of date.
        print("Upload gradebook.csv first, and feedback.zip after it.")
