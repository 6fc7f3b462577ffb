"""A fault of the grading machine is never a student's zero."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from support import course, slow, solution, stand_in, text_of, write
from teaching.manifest import RUNNER

SERIAL = solution("0.1")


def grade(status, *options, **variables):
    said = course(status, "grade", "--chapters=0", *options, "ada", **variables)
    text_of("marks/marks.csv").says('"ada",,20,,not marked,' if status else '"ada",10,20,10,passed')
    return said


@slow
@pytest.mark.parametrize(
    ("tool", "runs", "fault"),
    [
        ("as", "2", "kill -KILL $$"),
        ("as", "2", "echo 'a.s:1: Error: cannot write: No space left on device' >&2; exit 1"),
        ("ld", "2", "kill -TERM $PPID"),
        ("ld", "*", '$real "$@"; chmod -x sim'),  # as in a folder that is mounted noexec
        ("as", "1", "echo 'a.s:1: Error: it is broken' >&2; exit 1"),
        ("as", "[2-9]", "echo 'a.s:1: Error: it has just broken' >&2; exit 1"),
    ],
)
def test_a_tool_that_fails(tool, runs, fault):
    """Its first run is for the known right answer, and its second for the student's."""
    write("ada/serial.c", SERIAL)
    course(0, "grade", "--chapters=0", "--dry-run")  # which builds the checks
    log = Path("runs").resolve()
    stand_in(
        f"bin/{tool}",
        f'real={shutil.which(tool)}; echo >>"{log}"\n'
        f'case $(wc -l <"{log}") in {runs}) {fault} ;; *) exec $real "$@" ;; esac',
    )
    grade(1, PATH=f"{Path('bin').resolve()}:{os.environ['PATH']}").says("NOT MARKED")
    text_of("marks/review.csv").says("the grader failed")
    assert not Path("marks/ada/results.json").exists()
    grade(0, "--again")


def with_signal(name):
    """A right answer, whose process gets a signal in its first case."""
    once = f"static int calls; if (!calls++) raise({name}); return count"
    return "#include <signal.h>\n" + SERIAL.replace("return count", once)


def test_a_check_that_is_killed():
    write("ada/serial.c", with_signal("SIGKILL"))
    grade(1).says("this machine failed while running")


def test_a_limit_that_the_solution_does_not_meet():
    write("ada/serial.c", SERIAL)
    grade(1, "--memory-limit=1", COURSE_SHORT="").says("a right answer fails on this machine")


@slow
def test_a_pause_counts_against_no_limit():
    mark = f'static int id; if (!id++) {{ FILE *f = fopen("{Path("id").resolve()}", "w");'
    mark += ' fprintf(f, "%d", getpid()); fclose(f); } static int calls'
    code = "#include <stdio.h>\n#include <unistd.h>\n" + with_signal("SIGSTOP")
    answer = write("serial.c", code.replace("static int calls", mark))
    command = [*RUNNER, "judge", "0.1", answer, "--work=work", "--seconds=3", "--time-limit=1"]
    with subprocess.Popen(command) as judge:
        while judge.poll() is None and not Path("id").exists():
            time.sleep(0.1)
        time.sleep(9)
        os.kill(int(text_of("id")), signal.SIGCONT)
    assert judge.returncode == 0
