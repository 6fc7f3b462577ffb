"""Which faults a picture marks, and where it takes equal items to come from."""

import re

import pytest

from support import BUILD, course, gives, text_of, write

DRAW = BUILD / "tests/trace/draw-recording"
LAUNCH, RETURNED = "launch 1 64 kernel\n", "end\nreturned\n"


def call(*items):
    """Items above 5 are kept. Thread i reads item i."""
    n, values = len(items), ",".join(map(str, items))
    return (
        f"call {n} 2\nthreshold 5\narray input {4 * n} 4 in\narray output {4 * n} 4 out\n"
        f"set 0 0 {4 * n} {values}\n{LAUNCH}step 0 0 0 9 read 0:1:{n} 0 4 0:4:{n}\n"
    )


def store(place, value, thread, size=4):
    return f"step 0 {thread // 32} 0 9 write {thread % 32} 1 {size} {4 * place} {value}\n"


def draw(*lines, failed=True, notes="", status=0):
    return gives(status, DRAW, write("recording", "".join(lines)), *[notes] * failed)


def marks(picture):
    return picture.count('class="fault"')


def moves(picture):
    """Each as FROM, TO, BLOCK, WARP, LANE, by its place in the output."""
    titles = re.findall('class="move".*<title>(.*), line ', picture)
    return [tuple(map(int, re.findall(r"\d+", title))) for title in titles]


def test_each_fault_is_marked_if_the_check_failed():
    stores = store(0, 9, 0), store(1, 9, 1), store(2, 7, 2), store(2, 8, 3), store(3, 1, 1)
    lines = call(9, 1, 7, 8, 6), *stores, RETURNED, "wrong 1 3\n"
    picture = draw(*lines).says("2 lost", "1 overwritten", "1 doubled", "1 wrong")
    assert marks(picture) == 9  # five on the arrays, and four in the key
    assert marks(draw(*lines, failed=False)) == 0


def test_equal_items_are_followed_from_the_threads_that_read_them():
    picture = draw(call(7, 7, 9), store(0, 9, 2), store(1, 7, 1), store(2, 7, 0), RETURNED)
    assert marks(picture.says("3 of 3 items went from in to out, in another order")) == 0
    assert [move[:2] for move in moves(picture)] == [(2, 0), (1, 1), (0, 2)]


def test_a_later_launch_may_write_a_place_again():
    picture = draw(call(7, 9), store(0, 9, 1), LAUNCH, store(0, 7, 0), store(1, 9, 1), RETURNED)
    assert marks(picture.says("in their order")) == 0


def test_a_query_for_a_size_is_passed_over_and_a_copied_item_is_not_lost():
    lines = call(7, 9), RETURNED, call(7, 9), store(0, 7, 0), RETURNED, "holds 1 0 8 7,9\n"
    draw(*lines, failed=False).says("2 of 2 items")
    assert marks(draw(*lines)) == 0


def test_an_item_stored_in_pieces_moves_once():
    picture = draw(call(7), store(0, 7, 33, size=2), RETURNED, "holds 1 0 4 7\n", failed=False)
    assert moves(picture) == [(0, 0, 0, 1, 1)]


def test_a_failure_is_in_the_last_call_even_if_that_crashed_in_mid_line():
    lines = call(7), store(0, 7, 0), RETURNED, call(7, 8), store(0, 7, 0)[:-1]
    draw(*lines, failed=False).says("1 of 1 item went")
    picture = draw(*lines, notes="kernel<<<1, 2>>> & more")
    picture.says("0 of 2 items", "stopped before its end")
    assert marks(picture.says("kernel&#60;&#60;&#60;1, 2&#62;&#62;&#62; &#38; more")) == 0


def test_a_bad_recording_is_refused():
    draw(call(7), store(1, 7, 0), status=1).says("recording:8: not a line of a recording")
    draw(status=1).says("nothing to draw")


@pytest.mark.parametrize("seed", "123")
def test_in_chapter_1_a_thread_moves_its_item_to_the_place_that_its_atomic_returned(seed):
    course(0, "trace", "1.2", "--solution", "--seed", seed, "-o", "picture.svg")
    picture = text_of("picture.svg")
    atomics = re.findall(r"<title>atomic\[\d+\] = (\d+): block 0, warp (\d+), lane (\d+)", picture)
    assert atomics
    assert moves(picture) == [
        (32 * warp + lane, returned, 0, warp, lane)
        for returned, warp, lane in (map(int, atomic) for atomic in atomics)
    ]
