"""What a program says of a driver that is too old for it."""

from support import BUILD, COMPACT_SELECT, gives, gives_apart, save_npy


def test_the_simulator_stands_in_unless_told_not_to(monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", str(BUILD / "tests/course/old-driver"))
    command = COMPACT_SELECT, save_npy(b"AZ"), "x>70"
    out, err = gives_apart(0, *command, COURSE_BACKEND="")
    assert out == "kept 1 of 2\nran on the simulator\n"
    assert err.says("driver version is insufficient").count("\n") == 1
    _, err = gives_apart(1, *command, COURSE_BACKEND="gpu")
    err.says("no GPU can be used: CUDA driver version is insufficient")


def test_ptx_that_the_driver_cannot_compile():
    said = gives(1, BUILD / "tests/course/new-toolkit-sim")
    said.says("CUDA error 222): the CUDA toolkit is newer than the driver")
