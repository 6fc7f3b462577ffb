"""In an exported copy, and then with the solutions added to it, as in a clone.

It is one story, because each new copy must compile the simulator.
"""

import os
import shutil
import zipfile
from pathlib import Path

from support import Copy, Output, course, gives, solution, text_of, write
from teaching.manifest import ROOT

SERIAL = "chapters/0-baseline/serial.c"
SELECT = "chapters/1-atomic/select.cu"
CONTRACT = "chapters/1-atomic/atomic.h"


def an_untouched_exercise_fails_everywhere(copy):
    copy.ctest(8, "-L", "chapter1").says("There is no build yet")
    write(copy / SERIAL, "\ufeff" + text_of(copy / SERIAL).replace("\n", "\r\n"))
    copy.course(1, "check", "0").says(
        "not started: exercise 0.1", f"{SERIAL}:7", "0 of 2 exercises"
    )
    copy.ctest(8, "-L", "chapter0")
    copy.course(1, "run", "0", "--solution").says("has no solutions")
    copy.course(1, "demo").says("this is a student copy")
    copy.course(2, "check", "0.9").says("chapter 0 has 0.1, 0.2")
    copy.course(2, "hint", "10")
    copy.course(2, "run", "0", "--example", "absent")
    for number in (1, 2, 3, 3):
        copy.course(0, "hint", "0").says("exercise 0.1", f"hint {number} of 3")


def an_add_on_for_another_version_changes_nothing(copy):
    course(0, "export", "other", "--chapters", "1", "--add-on")
    (add_on,) = Path("other").glob("*/*")
    shutil.copytree(add_on, copy / "chapters/add-on-0123")
    copy.course(1, "check").says("for another version of the course", "0 of 2 exercises")
    assert not (copy / "chapters/1-atomic").exists()
    # Release c5e7227 wrote a chapter's code to chapters/incoming, and the rest to its place.
    write(
        copy / "chapters/1-atomic/CMakeLists.txt",
        text_of(ROOT / "chapters/1-atomic/CMakeLists.txt"),
    )
    copy.course(1, "check").says("chapter 1 is left out", "0 of 2 exercises")
    shutil.rmtree(copy / "chapters/add-on-0123")


def the_next_chapter_arrives_twice_and_no_work_is_touched(copy):
    course(0, "export", "week 2", "--chapters", "1", "--add-on")
    shutil.copytree("week 2", copy.root, dirs_exist_ok=True)
    copy.course(1, "check", "1").says("not started: exercise 1.2")
    for number in ("1.1", "1.2"):
        copy.answer(number, solution(number))
    shutil.copytree("week 2", copy.root, dirs_exist_ok=True)
    copy.ctest(0, "-L", "chapter1", "-j2").says("one atomic per item: passed", "2 of 2 exercises")


def the_hand_in_earns_what_the_check_said(copy):
    copy.course(1, "handin", "0").says("nothing to hand in")
    copy.course(2, "handin", "-o", SERIAL)
    write(copy / "chapters/1-atomic/mine/zoë.h", '#include "../../0-baseline/more.h"\n')
    write(copy / "chapters/0-baseline/more.h", "")
    copy.answer("1.1", '#include "mine/zoë.h"\n' + solution("1.1"))
    copy.course(0, "handin").says("Wrote handin.zip, with 2 of 4 exercises solved")
    names = zipfile.ZipFile(copy / "handin.zip").namelist()
    assert {Path(name).name for name in names} == {"flags.cu", "select.cu", "zoë.h", "more.h"}
    course(0, "grade", "--chapters=0-1", copy / "handin.zip").says("handin: 20 of 40")

    whole = (copy / "handin.zip").read_bytes()
    onto_full_disk = "ln -s /dev/full handin.zip.$$.part && exec ./course handin 1.1"
    said = gives(1, "sh", "-c", onto_full_disk, cwd=copy.root, **copy.variables)
    said.says("cannot write handin.zip").lacks("Wrote")
    assert [path.read_bytes() for path in copy.root.glob("handin.zip*")] == [whole]


def a_new_copy_takes_the_answers_and_never_replaces_newer_ones(copy):
    old = shutil.copytree(copy.root, "old", ignore=shutil.ignore_patterns("build", ".tools"))
    write(Path(old, CONTRACT), text_of(ROOT / CONTRACT) + "// My notes\n")
    write(Path(old, "chapters/2-warp/CMakeLists.txt"), "")
    newer = write(copy / SELECT, f"// Newer\n{solution('1.2')}").read_bytes()
    shutil.rmtree(copy / "chapters/1-atomic/mine")
    copy.answer("1.1", text_of(ROOT / "tests/originals/chapters/1-atomic/flags.cu"))
    for _ in range(2):
        copy.course(0, "update", "--from", Path(old).resolve()).says(
            f"not {SELECT}", "not chapters/2"
        )
        assert (copy / SELECT).read_bytes() == newer
        gives(0, "diff", "-r", "-xselect.cu", "-x2-warp", "old/chapters", copy / "chapters")
    copy.course(2, "update").says("this is not a clone")


def with_the_solutions_an_untouched_exercise_is_skipped(copy):
    for folder in ("solutions/0-baseline", "solutions/1-atomic"):
        shutil.copytree(ROOT / folder, copy / folder)
    copy.ctest(0, "-L", "chapter0").says("Skipped", "not started: exercise 0.2", "0 of 2 exercises")
    copy.course(0, "demo", "--verbose").says("0-serial: matches", "1-atomic: matches", "atomics")
    said = copy.course(0, "demo").says("The ladder", "estimated").lacks("matches the")
    assert said.splitlines()[-1].split()[::3] == ["1-atomic", "contention"]
    copy.course(1, "run", "0", "--n", "8").says("not started", "./course run 0 --solution")


def three_checks_at_once_each_have_their_own_summary(copy):
    copy.answer("0.1", solution("0.1"))
    check, ctest = copy.start("./course", "check", "0.1"), copy.start("ctest", "-L", "chapter1")
    said = copy.ctest(0, "-L", "chapter0", "-j4").lacks("exercise 1.")
    said.says("1 of 2 exercises solved", "next: edit chapters/0-baseline/steps.c")
    Output(check.communicate()[0]).says("passed")
    Output(ctest.communicate()[0]).says("chapter 1: 2 of 2 exercises solved")
    assert check.returncode == ctest.returncode == 0
    copy.course(0, "hint", "0").says("exercise 0.2", "hint 1 of 3")


def a_wrong_edit_is_noticed_though_it_looks_old(copy):
    os.utime(copy.answer("0.1", solution("0.1").replace("> threshold", ">= threshold")), (0, 0))
    said = copy.ctest(8, "-L", "chapter0").says("the test is >, not >=")
    said.says("again: ./course check 0.1 --n 1 --pattern none --seed 7")
    said = copy.course(1, "check", "0.1", "--n", "1", "--pattern", "none", "--seed", "99")
    said.says("wrong output on 1 item (pattern none, seed 99")


def a_typo_fails_one_exercise_and_reset_loses_nothing(copy):
    starter = text_of(copy / "tests/originals/chapters/1-atomic/select.cu")
    write(copy / SELECT, f"{starter}my work")
    said = copy.course(1, "check", "1").says("a first kernel: passed", "1 of 2 exercises solved")
    said.says("does not compile", f"{SELECT}(")
    copy.course(0, "reset", "1.2")
    write(copy / SELECT, "more work")
    header = write(copy / CONTRACT, "broken")
    copy.course(0, "reset", "1.2")
    assert text_of(header) == text_of(ROOT / CONTRACT)
    assert text_of(copy / SELECT) == starter
    text_of(copy / f"{SELECT}.saved-1").says("my work")
    text_of(copy / f"{SELECT}.saved-2").says("more work")

    (copy / SELECT).unlink()
    copy.course(1, "check").says("failed", "not started", "missing", "1 of 4 exercises solved")
    copy.course(0, "reset", "1.2")
    assert text_of(copy / SELECT) == starter


def beside_the_capstone_libcompact_comes_compiled(copy):
    course(0, "export", "both", "--chapters", "C-D", "--add-on").lacks("gives away exercise C.1")
    shutil.copytree("both", copy.root, dirs_exist_ok=True)
    copy.answer("D.1", solution("D.1"))
    copy.course(0, "check", "D.1")
    no_torch = write("no torch/torch.py", "raise ImportError").parent.resolve()
    example = copy.course(1, "run", "D", "--example", "from_torch", PYTHONPATH=no_torch)
    example.says("needs PyTorch" if shutil.which("python3-config") else "needs Python's headers")
    library = b"".join(map(Path.read_bytes, (copy / "common/libcompact").rglob("*.*")))
    assert b"compact_select" in library and b"__global__" not in library
    built_for = copy / "common/libcompact/CMakeLists.txt"
    write(built_for, text_of(built_for).replace(f'"{os.uname().machine}"', '"another"'))
    copy.course(0, "check", "1.1").says("ask your instructor", "chapter D is left out")
    copy.course(1, "check", "D.1").says("chapter D is left out", "ask your instructor")


def the_last_chapter_brings_libcompact_for_itself_alone(copy):
    course(0, "export", "last week", "--chapters", "D", "--add-on").says("gives away exercise C.1")
    shutil.copytree("last week", copy.root, dirs_exist_ok=True)
    copy.course(0, "handin", "D").says("1 of 2 exercises solved").lacks("compact.h")
    copy.course(0, "profile", "D.1").says("atomicCAS", "the library's code").lacks("persistent.cuh")
    copy.answer("1.2", '#include "libcompact/include/compact/compact.h"\n' + solution("1.2"))
    copy.course(1, "check", "1.2").says("compact.h, which this exercise is not handed")


def test_the_first_hours():
    course(0, "export", "a student", "--chapters", "0", "--hints", "3")
    copy = Copy("a student")
    an_untouched_exercise_fails_everywhere(copy)
    an_add_on_for_another_version_changes_nothing(copy)
    the_next_chapter_arrives_twice_and_no_work_is_touched(copy)
    the_hand_in_earns_what_the_check_said(copy)
    a_new_copy_takes_the_answers_and_never_replaces_newer_ones(copy)
    with_the_solutions_an_untouched_exercise_is_skipped(copy)
    three_checks_at_once_each_have_their_own_summary(copy)
    a_wrong_edit_is_noticed_though_it_looks_old(copy)
    a_typo_fails_one_exercise_and_reset_loses_nothing(copy)
    beside_the_capstone_libcompact_comes_compiled(copy)
    the_last_chapter_brings_libcompact_for_itself_alone(copy)
