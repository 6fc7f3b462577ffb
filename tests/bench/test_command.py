"""./course bench, on a course of one chapter whose programs are stand-ins."""

import re
import shutil

import pytest

from support import BUILD, Copy, Output, course, solution, stand_in, text_of, write

HEADING = "op,item_bytes,items,keep_percent,impl,median_us,min_us,max_us,device"
RECORDED = f"""{HEADING}
select,4,4096,50,cub,1000.0,990.0,1234.5,Card
select,4,4096,50,libcompact,500.0,499.0,501.0,Card
select,4,4096,50,limit,459.9,450.0,460.0,Card
select,1,16384,50,cub,8.0,8.0,8.0,Card
select,1,16384,50,libcompact,1.0,0.9,1.1,Card
select,1,16384,50,limit,1.0,1.0,1.0,Card
select-cold,4,1000,50,cub,9.0,9.0,9.0,Card
select-cold,4,1000,50,libcompact,4.5,4.5,4.5,Card
select-cold,4,1000,50,limit,4.0,4.0,4.0,Card
select-warm,4,1000,5,cub,8.0,8.0,8.0,Card
select-warm,4,1000,5,libcompact,1.0,1.0,1.0,Card
select-warm,4,1000,5,limit,1.0,1.0,1.0,Card
count-cold,4,4096,50,cub,9.0,9.0,9.0,Card
count-cold,4,4096,50,libcompact,10.0,9.9,10.1,Card
count-cold,4,4096,50,limit,5.0,5.0,5.0,Card
"""
PROGRAMS = "build/chapters/0-baseline"
TOOLS = "build/solutions/libcompact/bench"


def timed_program(op, step, time):
    """It adds a row for the --n and --keep that it is given."""
    return f"""keep=50; [ $3 != --keep ] || keep=$4
        for csv; do :; done
        [ -s "$csv" ] || echo {HEADING} >"$csv"
        echo {op},4,$2,$keep,{step},{time},{time},{time},Card >>"$csv"
    """


@pytest.fixture
def copy(tmp_path):
    """It borrows the real build's checks, and builds nothing."""
    copy = Copy.of_the_repo(tmp_path / "course")
    copy.variables["COURSE_BACKEND"] = ""
    shutil.copytree(BUILD / "runner", copy / "build/runner")
    changes = f"root;{copy.root}\nbuild;{copy / 'build'}\ntools;true\nchapters;0\n"
    changes += "0.bench;solution:268435456:1,50;shown:64\n"
    write(copy / "build/manifest.txt", changes + text_of(BUILD / "manifest.txt"))
    for name in ("CMakeCache.txt", "build.ninja"):
        write(copy / f"build/{name}", "")
    shutil.rmtree(copy / "docs/results", ignore_errors=True)
    write(copy / "docs/results/h100.csv", RECORDED)
    stand_in(copy / f"{TOOLS}/bench-obstacle", ":")
    stand_in(copy / f"{TOOLS}/bench-library", "cat docs/results/h100.csv")
    stand_in(copy / f"{PROGRAMS}/chapter0-solution", timed_program("select", "0-step", 7.5))
    stand_in(copy / f"{PROGRAMS}/chapter0", timed_program("select", "0-step", 9.5))
    stand_in(copy / f"{PROGRAMS}/chapter0-example-shown", timed_program("scan", "0-aside", 2.5))
    return copy


def bench(copy, status, *arguments):
    return Output(re.sub(" +", " ", copy.course(status, "bench", *arguments)))


def test_the_tables_and_the_file(copy):
    bench(copy, 0, "--n", "4100", "--csv", "my times.csv").says(
        "2 of 3: chapter0-solution --n 4096",
        "| 0-step | 7.5 | 7.5 | - | 7.5 to 7.5 |",
        "| cub | - | 1,000 | - | 990 to 1,235 |",
        "| select, 4-byte | 4,096 | 50% | 500 | 499 to 501 | 1,000 | 460 | 91% | 2.00 |",
        "| Selects of the whole input | 2 | 2.00 | 4.00 | 8.00 |",
        "| select-cold, 4-byte | 1,000 | 50% | 4.5 | 4.5 to 4.5 | 9.0 | 4.0 | 88% | 2.00 |",
        "| select-warm, 4-byte | 1,000 | 5% | 1.0 | 1.0 to 1.0 | 8.0 | 1.0 | 100% | 8.00 |",
        "| Everyday lengths, cold and warm | 2 | 2.00 | 4.00 | 8.00 |",
        "| count-cold, 4-byte | 4,096 | 50% | 10.0 | 9.9 to 10.1 | 9.0 | 5.0 | 50% | 0.90 |",
    )
    saved = text_of(copy / "my times.csv").says("scan,4,64,50,0-aside,2.5")
    assert saved.startswith(HEADING)
    assert saved.count("\n") == 19


def test_a_saved_run_gives_each_table():
    shorter = (f"select,4,64,50,{way},2,2,2,Card\n" for way in ("cub", "libcompact", "limit"))
    saved = write("times.csv", RECORDED + "".join(shorter))
    course(0, "speeds", "closest", saved).says("count-cold", " 64 |").lacks("select-", "1-byte")
    course(0, "speeds", "lengths", saved).says(" 64 |").lacks("4,096", "-cold")
    course(0, "speeds", "headline", saved).says("1-byte", "4-byte").lacks(" 64 |", "-cold")
    assert course(0, "speeds", "all", saved).count("-byte") == 6
    course(2, "speeds", "fastest", saved).says("no table 'fastest'")
    course(2, "speeds", "all", "absent.csv").says("no file 'absent.csv'")
    write(saved, RECORDED.replace("50,cub,1000.0", "50,thrust,1000.0"))
    course(1, "speeds", "library", saved).says("lack cub's select of 4096 items")


def test_only_a_right_answer_is_timed(copy):
    copy.answer("0.1", solution("0.1"))
    copy.answer("0.2", solution("0.2"))
    bench(copy, 0, "--n", "4096").says("| 0-step-yours | 9.5 | 9.5 | - | 9.5 to 9.5 |")
    copy.answer("0.1", solution("0.1").replace("> threshold", ">= threshold"))
    bench(copy, 0, "--n", "4096").says("Your chapter 0 is left out").lacks("yours")


def test_a_failure_leaves_the_file_as_it_was(copy):
    saved = write(copy / "times.csv", "earlier")
    stand_in(copy / f"{PROGRAMS}/chapter0-solution", "echo WRONG; exit 1")
    bench(copy, 1, "--csv", saved).says("WRONG")
    bench(copy, 0, "--library")
    stand_in(copy / f"{TOOLS}/bench-library", "exit 1")
    bench(copy, 1, "--library", "--csv", saved)

    stand_in(copy / f"{TOOLS}/bench-obstacle", "echo there is none")
    said = bench(copy, 0).says("needs a GPU, and there is none", "recorded on the Card")
    said.says("| 4,096 | 50% | 500 | 499 to 501 | 1,000 | 460 | 91% | 2.00 |")
    bench(copy, 1, "--csv", saved)
    assert text_of(saved) == "earlier"


def test_wrong_arguments(copy):
    sizes = "--n 1023", "--n 268435457", "--n 1e6"
    for wrong in (*sizes, "--csv absent/a", "--csv .", "--csv", "--fast", "9"):
        bench(copy, 2, *wrong.split())
