"""What the class got wrong, on one page. It names no student, so it can be shown in a lecture."""

import re
from collections import Counter
from html import escape

from teaching.marks import COPIED, UNJUDGED, Mark, Outcome, Scheme, Student
from teaching.weights import Task
from teaching.writing import plain

MOST_DIAGNOSES = 3
# A compiler's message can hold any text of a student's, so only its kind is shown.
ERRORS = {
    "a header that is not there": "No such file|cannot open source file",
    "a name that is not declared or defined": "undeclared|undefined|implicit declaration",
    "no return statement": "missing return|reaches end of non-void",
    "a syntax error": "expected|unterminated|stray",
    "the wrong arguments or types": "argument|type",
}
PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>What the class got wrong</title>
<style>
:root {{ color-scheme: light dark; font: 20px/1.4 sans-serif; }}
body {{ max-width: 50rem; margin: auto; padding: 1rem; }}
h2 {{ font-size: 1.2rem; margin-bottom: 0; }}
meter {{ width: 12rem; }}
td {{ padding-right: 1rem; vertical-align: top; }}
</style>
<h1>What the class got wrong</h1>
{}
</html>
"""


def diagnosis(mark: Mark) -> str:
    if mark.outcome == Outcome.DOES_NOT_COMPILE:
        first_error = mark.feedback.partition("\n")[2].partition("\n")[0]
        kinds = (kind for kind, sign in ERRORS.items() if re.search(sign, first_error))
        return ": ".join([mark.label, *kinds][:2])
    return mark.diagnosis or mark.label


def section(task: Task, marks: list[Mark]) -> str:
    passed = sum(mark.outcome == Outcome.PASSED for mark in marks)
    counts = Counter(diagnosis(mark) for mark in marks if mark.outcome != Outcome.PASSED)
    # Work that was never judged would crowd out the mistakes.
    absent = [(kind.value, counts.pop(kind.value, 0)) for kind in UNJUDGED]
    levels = sorted(Counter(mark.label for mark in marks if mark.level).items())
    rows = counts.most_common(MOST_DIAGNOSES)
    rows += [("other diagnoses", sum(counts.values()) - sum(count for _, count in rows))]
    rows += [*absent, *levels, (COPIED, sum(COPIED in mark.notes for mark in marks))]
    return (
        f"<h2>{task.exercise.id}, {escape(task.exercise.title)}</h2>\n"
        f'<p><meter value="{passed}" max="{len(marks)}"></meter> '
        f"{passed} of {len(marks)} passed ({passed / len(marks):.0%})\n<table>\n"
        + "".join(f"<tr><td>{count}<td>{escape(plain(text))}\n" for text, count in rows if count)
        + "</table>"
    )


def summary_page(scheme: Scheme, students: list[Student]) -> str:
    by_task = zip(*(student.marks for student in students if student.marks))
    return PAGE.format("\n".join(section(t, list(m)) for t, m in zip(scheme.tasks, by_task)))
