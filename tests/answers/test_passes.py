"""What follows the short cases: the cost of a pass, and the long cases."""

import csv

import pytest

from support import course, slow, solution, text_of, write
from teaching.manifest import ROOT
from variants import Variant

CAPPED = "mistakes/1-atomic/select/grid-capped"


@pytest.fixture
def with_long_cases(monkeypatch):
    monkeypatch.delenv("COURSE_SHORT")


def judge(status, number, code, *options):
    return course(status, "judge", number, write("answer.cu", code), "--work=work", *options)


@slow
def test_the_recorded_costs_are_the_solutions():
    """Another version of nvcc gives slightly different counts."""
    measured = [line for line in course(0, "costs").splitlines() if line.count(",") == 5]
    recorded = text_of(ROOT / "docs/results/costs.csv").splitlines()
    assert len(measured) == len(recorded) > 25
    for now, then in zip(csv.reader(measured[1:]), csv.reader(recorded[1:])):
        assert now[:2] == then[:2]
        assert list(map(int, now[2:])) == pytest.approx(list(map(int, then[2:])), rel=0.15, abs=5)


def test_a_pass_shows_its_cost_beside_the_solutions():
    said = judge(0, "1.2", solution("1.2"), "--cost").lacks("far more")
    rows = {line.split()[0]: line.split()[-4:] for line in said.splitlines()}
    assert rows["yours"][1:] == rows["the"][1:] == ["4279", "0", "9851"]


def test_a_count_that_is_far_higher_gets_a_remark_and_still_passes():
    scattered = "if (i < n)\n        i = (unsigned)(i * 8191ULL % n);\n    if (i >= n)"
    code = solution("1.2").replace("if (i >= n)", scattered)
    said = judge(0, "1.2", code, "--cost", "--n=20011")
    said.says("sectors than the solution", "./course profile 1.2")


def test_a_long_case_follows_the_short_ones(with_long_cases):
    said = judge(1, "1.2", Variant(CAPPED).code)
    assert said.index("passed 313 cases") < said.index("wrong output on 33554433 items")


def test_the_long_case_keeps_to_the_memory_limit_and_says_so(with_long_cases):
    said = judge(0, "1.2", solution("1.2"), "--memory=300")
    said.says("passed a long case of 8388609 items", "not tried: ", "which need a GPU")


def test_a_failure_has_no_long_case(with_long_cases):
    judge(1, "1.2", Variant("mistakes/1-atomic/select/no-atomic").code).lacks("long")


@slow
def test_a_fault_on_long_inputs_earns_no_partial_credit(with_long_cases):
    code = Variant("mistakes/1-atomic/select/atomic-for-every-item").code
    judge(1, "1.2", code, "--partial").says("partly right")
    capped = code.replace("<<<blocks,", "<<<min(blocks, 1000U),")
    judge(1, "1.2", capped, "--partial").lacks("partly right")
