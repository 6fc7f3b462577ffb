"""What goes wrong in a learner's clone, and that every command there asks the same judge."""

import csv
import os
import re
import shutil
import signal
import time

import pytest

from support import (
    Copy,
    Output,
    commit,
    exercises,
    git,
    gives,
    needs,
    slow,
    solution,
    text_of,
    write,
)
from variants import Variant

ALL = f"{len(exercises())} exercises solved"


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    copy = Copy.of_the_repo(tmp_path_factory.mktemp("a clone (1) 100% é"))
    git(copy.root, "init", "-q")
    commit(copy.root)
    copy.course(1, "check", "0.1")
    return copy


@pytest.fixture
def copy(clone):
    yield clone
    git(clone.root, "checkout", "-q", ".")
    git(clone.root, "clean", "-fdq")


def assert_one_verdict(copy, number, outcome):
    """Gives what ./course check said."""
    exercise = exercises()[number]
    status = int(outcome != "passed")
    said = copy.course(status, "check", number)
    heading = said[said.index(f"exercise {number}, ") :].partition("\n")[0]
    test = f"chapter{exercise.chapter}.{exercise.file.stem}.exercise"
    copy.ctest(8 * status, "-R", test).says(heading)

    marks = os.path.abspath("marks")
    folder = f"{exercise.file.parent}/"
    weights = write("weights.txt", "* 1\n").resolve()
    options = f"--chapters={exercise.chapter}", "--seed=7", f"--weights={weights}", f"--out={marks}"
    copy.course(0, "grade", *options, copy.root)
    (row,) = csv.DictReader(text_of("marks/marks.csv").splitlines())
    assert row[f"{number} outcome"] == outcome
    text_of(f"marks/{copy.root.name}/feedback.txt").says(heading.replace(folder, ""))
    return said


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("mistakes/0-baseline/serial/exits", marks=slow),
        "mistakes/1-atomic/select/no-atomic",
        pytest.param("mistakes/1-atomic/select/on-the-host", marks=slow),
        pytest.param("alternatives/8-look-back/chained/atomics", marks=slow),
    ],
)
def test_one_verdict_on_a_sample_of_answers(copy, name):
    variant = Variant(name)
    copy.answer(variant.exercise.id, variant.code)
    assert_one_verdict(copy, variant.exercise.id, "passed" if variant.is_right else "failed")


@slow
@pytest.mark.parametrize(
    ("number", "header", "outcome"),
    [
        ("1.2", "device/lanes.cuh", "passed"),
        ("1.2", "mine.cuh", "passed"),
        ("1.2", "../../solutions/1-atomic/flags.cu", "not allowed"),
        ("1.2", "../8-look-back/kernels.cuh", "not allowed"),
        ("2.1", "device/warp.cuh", "not allowed"),
        ("8.1", "kernels.cuh", "not allowed"),
        ("9.2", "after_packed.cuh", "not allowed"),
    ],
)
def test_one_verdict_on_what_an_answer_includes(copy, number, header, outcome):
    answer = copy.answer(number, f'{solution(number)}#include "{header}"\n')
    write(answer.with_name("mine.cuh"), "enum { MINE };\n")
    assert_one_verdict(copy, number, outcome)


@slow
def test_what_would_pass_only_on_the_learners_machine_is_refused(copy):
    header = write(copy / "chapters/0-baseline/mine.h", "")
    write(header.with_name(".mine.h"), "")
    for name, reason in ((header, "by its full path"), (".mine.h", "is hidden")):
        copy.answer("0.1", f'#include "{name}"\n{solution("0.1")}')
        copy.course(1, "check", "0.1").says(reason)
    copy.answer("0.1", solution("0.1"))
    contract = header.with_name("baseline.h")
    write(contract, text_of(contract) + "// My notes\n")
    copy.course(0, "check", "0.1")
    write(contract, text_of(contract) + "enum { MINE };\n")
    copy.course(1, "check", "0.1").says("not allowed", "reset chapters/0-baseline/baseline.h")
    copy.answer("C.1", '#include "mine.h"\n')
    write(copy / "chapters/C-capstone/mine.h", "")
    assert_one_verdict(copy, "C.1", "not allowed")


def test_a_header_that_a_new_release_changes_is_not_the_learners_edit(copy):
    git(".", "clone", "-q", copy.root, "new")
    new = Copy("new")
    contract = new / "chapters/0-baseline/baseline.h"
    write(contract, text_of(contract) + "enum { NEW };\n")
    new.course(0, "give", contract)
    commit(new.root)
    git(copy.root, "branch", "fork")
    git(copy.root, "branch", "--set-upstream-to=fork")
    copy.course(0, "update", new.root, "HEAD")
    copy.answer("0.1", solution("0.1"))
    copy.course(0, "check", "0.1").lacks("not as it was given")


@slow
def test_a_file_in_utf_16_is_named(copy):
    copy.answer("1.2", solution("1.2").encode("utf-16"))
    assert_one_verdict(copy, "1.2", "unreadable").says("save it as UTF-8")


def test_host_memory_is_limited(copy):
    leak = "for (;;) { volatile char *page = __builtin_malloc(4000); *page = 1; } return count"
    copy.answer("0.1", solution("0.1").replace("return count", leak))
    assert_one_verdict(copy, "0.1", "out of memory").says("an allocation in a loop")


@slow
def test_a_flood_of_errors_is_cut_to_the_first_few(copy):
    copy.answer("0.1", solution("0.1") + "".join(f"int a{i} = b{i};\n" for i in range(2000)))
    said = assert_one_verdict(copy, "0.1", "does not compile").says("b0", "1997 more")
    assert said.count("\n") < 20
    assert (copy / said.partition("full log: ")[2].strip()).stat().st_size > 128 << 10


@slow
def test_an_error_inside_a_library_starts_at_the_learners_line(copy):
    misuse = "#include <thrust/pair.h>\nthrust::pair<void, int> nothing;\n"
    copy.answer("1.1", misuse + solution("1.1"))
    said = copy.course(1, "check", "1.1").partition("does not compile\n")[2]
    assert said.startswith("chapters/1-atomic/flags.cu(2): error")


def test_a_faulty_starter_shows_its_fault(copy):
    copy.course(1, "check", "8.4").says("not started: ", "likely cause: ")


@slow
def test_a_long_check_says_that_it_is_still_running(copy):
    copy.answer("0.1", solution("0.1").replace("return count", "for (;;) {} return count"))
    copy.course(1, "check", "0.1").says("Still running exercise 0.1")


@slow
def test_a_learner_sees_the_short_verdict_first_and_can_run_newer_intrinsics(copy, monkeypatch):
    monkeypatch.delenv("COURSE_SHORT")
    copy.answer("2.1", solution("2.1"))
    copy.answer("2.2", Variant("alternatives/2-warp/pack/reduce-add").code)
    copy.answer("2.3", solution("2.3"))
    copy.course(0, "run", "2", "--n", "100")

    with copy.start("./course", "check", "2.2") as check:
        assert any("the solution" in line for line in check.stdout)
        check.terminate()
        assert "long case" not in check.stdout.read()


@pytest.mark.parametrize("stamp", [0, time.time() + 86400], ids=["old", "future"])
def test_time_stamps_do_not_matter(copy, stamp):
    answer = solution("0.1").replace("> threshold", "TEST threshold")
    header = copy.answer("0.1", f'#include "mine.h"\n{answer}').with_name("mine.h")
    copy.answer("0.2", solution("0.2"))
    for test, status in ((">", 0), ("<", 1), (">", 0)):
        for file in (write(header, f"#define TEST {test}\n"), header.with_name("CMakeLists.txt")):
            os.utime(file, (stamp, stamp))
        copy.course(status, "check", "0.1")
        copy.course(status, "run", "0", "--n", "100")


def test_reset_restores_a_given_header(copy):
    header = copy / "common/host/errors.h"
    original = text_of(header)
    write(header, "my notes")
    copy.answer("1.1", solution("1.1"))
    copy.course(1, "check", "1.1").says("./course reset common/host/errors.h")
    copy.course(0, "reset", "common/host/errors.h")
    assert text_of(header) == original
    assert text_of(f"{header}.saved-1") == "my notes"
    copy.course(0, "check", "1.1")


def test_watch_checks_each_save_gives_hints_and_moves_on(copy):
    def read_until(text):
        said = ""
        while text not in said:
            said += (line := watch.stdout.readline())
            assert line, said
        return Output(said)

    def press(key):
        watch.stdin.write(key)
        watch.stdin.flush()

    signal.alarm(300)  # a watch that misses an event would wait for ever
    with copy.start("./course", "watch") as watch:
        read_until("Keys:").says("not started: exercise 0.1", f"0 of {ALL}")
        press("h")
        read_until("hint 1 of 3")
        copy.answer("0.1", solution("0.1").replace("> threshold", ">= threshold"))
        read_until("Keys:").says("the test is >, not >=")
        copy.answer("0.1", solution("0.1"))
        read_until("Keys:").says("passed", "not started: exercise 0.2", f"1 of {ALL}")
        press("n")
        read_until("Keys:").says("Watching chapters/1-atomic/flags.cu")
        press("q")
    signal.alarm(0)
    assert watch.returncode == 0


def test_check_watch_and_hint_share_verdicts_until_a_source_changes(copy):
    def solved_in_watch():
        with copy.start("./course", "watch", "1.2") as watch:
            return re.search(rf"(\d+) of {ALL}", watch.communicate("q")[0])[1]

    copy.answer("0.1", f'#include "mine.h"\n{solution("0.1")}')
    header = write(copy / "chapters/0-baseline/mine.h", "")
    copy.course(0, "check", "0.1", "--n", "1")
    assert solved_in_watch() == "0"
    copy.course(0, "check", "0.1")
    copy.course(0, "check", "0.1", "--n", "1")
    log = copy / "build/answers/0.1/running.log"
    log.unlink()
    assert solved_in_watch() == "1"
    copy.course(0, "hint", "0").says("exercise 0.2")
    copy.course(1, "check").says(f"1 of {ALL}")
    assert not log.exists()

    for file in (header, copy / "tests/chapters/0-baseline/serial.c"):
        before = text_of(file)
        os.utime(write(file, before + "enum { MINE };\n"), (0, 0))
        assert solved_in_watch() == "0"
        write(file, before)
        assert solved_in_watch() == "1"
    shutil.rmtree(copy / "build/hints")


@needs("clangd-22")
def test_clangd_knows_the_includes_and_cudas_built_ins(copy):
    def check(status, file):
        return gives(status, "clangd-22", f"--check={file}", "--check-locations=false")

    for number in ("0.1", "2.3", "7.1"):
        check(0, copy.answer(number, solution(number)))
    check(3, copy.answer("1.1", solution("1.1").replace("threadIdx", "threadId"))).says("threadId")


@slow
def test_a_checkout_copied_with_its_build_judges_its_own_files(copy, tmp_path):
    copy.answer("0.1", solution("0.1"))
    copy.ctest(0, "-R", "serial.exercise").says("passed")
    second = Copy(shutil.copytree(copy.root, tmp_path / "second", symlinks=True))
    second.answer("0.1", solution("0.1").replace("> threshold", ">= threshold"))
    second.ctest(8, "-R", "serial.exercise").says("the test is >, not >=")
    copy.ctest(0, "-R", "serial.exercise").says("passed")
