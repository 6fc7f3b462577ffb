"""The bundle, laid out as Gradescope does, marks the solutions.

With $BUNDLE_CHAPTER it is for that chapter, long cases included, within Gradescope's limits.
"""

import json
import os
import shutil
from pathlib import Path

from support import Copy, course, exercises, gives, slow, solution, text_of, write
from teaching.manifest import ROOT

NEVER_STARTS = "#include <unistd.h>\n__attribute__((constructor)) static void f(void) { pause(); }"


def test_the_bundle_has_the_grader_and_only_one_solution():
    command = ("gradescope", "week.zip", "--chapters=0")
    course(2, "gradescope", "week.zip")
    course(1, *command, "--weights", "absent.txt")
    course(0, *command).says("0.1 for 10, 0.2 for 10", "the total, 20.")
    course(2, *command).says("is there already")
    shutil.unpack_archive("week.zip", "source")
    text_of("source/run_autograder").says("--chapters '0'")
    assert Path("source/course/common/teaching/grade.py").exists()
    assert [path.read_text() for path in Path("source/course/probes").iterdir()] == [
        solution("0.1")
    ]
    assert not Path("source/course/solutions").exists()


@slow
def test_the_bundle_marks(monkeypatch):
    chapter = os.environ.get("BUNDLE_CHAPTER", "0")
    limits = []
    if "BUNDLE_CHAPTER" in os.environ:
        limits = ["sh", ROOT / "tests/teaching/limited.sh"]
        monkeypatch.delenv("COURSE_SHORT")
    weights = write("mine.txt", "* 2.5\n")
    said = course(0, "gradescope", "week.zip", "--chapters", chapter, "--weights", weights)
    shutil.unpack_archive("week.zip", "source")
    shutil.copy("source/run_autograder", ".")
    shutil.copytree(next(ROOT.glob(f"solutions/{chapter}-*")), "submission")
    variables = Copy("source/course").variables
    gives(0, "bash", "source/setup.sh", **variables)
    gives(0, *limits, "sh", "run_autograder", **variables)
    results = json.loads(text_of("results/results.json"))
    assert {(t["score"], t["max_score"], t["status"]) for t in results["tests"]} == {
        (2.5, 2.5, "passed")
    }
    assert results["score"] == 2.5 * len(results["tests"])
    said.says(f"the total, {results['score']:g}.")

    # A run that reaches its time limit keeps the results so far.
    last = [each for each in exercises().values() if each.chapter == chapter][-1]
    write(f"submission/{last.file.name}", solution(last.id) + NEVER_STARTS)
    seconds = "'60'" if limits else "'4'"
    write("run_autograder", text_of("run_autograder").says("'570'").replace("'570'", seconds))
    gives(0, "sh", "run_autograder", **variables)
    *done, cut_short = json.loads(text_of("results/results.json"))["tests"]
    assert {test["score"] for test in done} == {2.5}
    assert cut_short["score"] == 0 and "ran out of time" in cut_short["output"]
