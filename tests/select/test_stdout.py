"""Under any of its names, standard output receives the array and nothing else."""

from pathlib import Path

import pytest

from support import COMPACT_SELECT, gives, save_npy


def keep_z(status, output):
    """`output` is in the shell's syntax."""
    return gives(status, "sh", "-c", f'"$0" in.npy "x>70" -o {output}', COMPACT_SELECT)


@pytest.fixture(autouse=True)
def expected(on_a_gpu_if_there_is_one):
    save_npy(b"AZ")
    keep_z(0, "expected.npy")
    return Path("expected.npy").read_bytes()


@pytest.mark.parametrize("name", ["-", "/dev/stdout", "/dev/fd/1"])
def test_a_redirected_file_and_a_pipe(name, expected):
    for redirection in (">out", "| cat >out"):
        keep_z(0, f"{name} {redirection}").says("kept 1 of 2")
        assert Path("out").read_bytes() == expected


def test_appending_keeps_what_the_file_held(expected):
    keep_z(0, "/dev/stdout >>expected.npy")
    assert Path("expected.npy").read_bytes() == 2 * expected


def test_a_silenced_run_and_a_full_disk():
    keep_z(0, "/dev/null >/dev/null").lacks("kept")
    keep_z(1, "- >/dev/full").says("cannot write to standard output")
