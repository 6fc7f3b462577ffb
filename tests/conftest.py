import os
import shutil
from pathlib import Path

import pytest

# Debian's packages for a program that a test may need, where they have other names.
PACKAGES = {
    "doxygen": "doxygen doxygen-awesome-css",
    "python3-config": "python3-dev",
    "rsvg-convert": "librsvg2-bin",
}
USERS_BACKEND = os.environ.get("COURSE_BACKEND", "")

pytest.register_assert_rewrite("support", "select_cases", "consuming", "calls")
os.environ.pop("COURSE_SEED", None)  # a diagnosis may name values that the seed decides
os.environ["COURSE_BACKEND"] = "sim"
os.environ["COURSE_SHORT"] = "1"  # the tests of long cases take it away


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    (tmp_path / "a folder").mkdir()
    monkeypatch.chdir(tmp_path / "a folder")


@pytest.fixture
def on_a_gpu_if_there_is_one(monkeypatch):
    monkeypatch.setenv("COURSE_BACKEND", USERS_BACKEND)


def pytest_configure(config):
    if os.environ.get("COURSE_TEST_QUICK"):
        config.option.markexpr = "not slow"


def pytest_runtest_setup(item):
    needed = [name for mark in item.iter_markers("needs") for name in mark.args]
    if missing := [PACKAGES.get(name, name) for name in needed if not shutil.which(name)]:
        pytest.skip(f"on Debian, sudo apt install {' '.join(missing)}")


def pytest_sessionfinish(session):
    """Lists the skips for ./course test. CTest is told of them only if nothing else ran."""
    outcomes = session.config.pluginmanager.get_plugin("terminalreporter").stats
    some_ran = any(map(outcomes.get, ("passed", "failed", "error")))
    lines = set()
    for report in outcomes.get("skipped", []):
        file, _, function = report.nodeid.partition("::")
        test = file.replace("/test_", ".").removesuffix(".py")
        if some_ran:
            test += f"'s {function.partition('[')[0]}"
        lines.add(report.longrepr[2].replace("Skipped", f"Skipped {test}", 1) + "\n")
    if lines:
        with Path(os.environ["COURSE_BUILD_DIR"], "skipped-tests.txt").open("a") as skips:
            skips.writelines(sorted(lines))
        if not some_ran:
            session.exitstatus = 77
