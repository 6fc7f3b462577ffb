"""Chapter D's programs: the files that they read and write."""

import math
import re
import struct
from pathlib import Path

import pytest

from support import BUILD, TEST_DATA, course, gives, needs, save_npy, write

PROGRAM = BUILD / "chapters/D-applications/chapterD-solution"
TABLE = PROGRAM.with_name("chapterD-example-table")
CODES = {"u1": "B", "i1": "b", "i4": "i", "i8": "q", "f2": "e", "f4": "f", "f8": "d"}
# A path with a repeated edge and a loop, and a pair that it does not reach.
EDGES = [(1, 2), (3, 2), (2, 3), (3, 3), (3, 5), (7, 8)]


def save(rows, dtype="<i8", fortran=False, shape=None):
    values = [value for row in (zip(*rows) if fortran else rows) for value in row]
    data = struct.pack(f"{dtype[0]}{len(values)}{CODES[dtype[1:]]}", *values)
    return save_npy(data, dtype, shape or (len(rows), len(rows[0])), fortran)


@pytest.mark.parametrize("dtype", ["<i8", ">i4", "<u1", "<f8", ">f4", "<f2"])
def test_an_edge_list_gives_the_same_search_however_it_is_saved(dtype):
    for rows, fortran in ((EDGES, False), (EDGES, True), (list(zip(*EDGES)), False)):
        said = gives(0, PROGRAM, "--input", save(rows, dtype, fortran))
        said.says("vertices 9, edges 6", "From vertex 1, a search reaches 4 in 4 levels")
        assert said.count("matches the reference") == 3


def test_the_smallest_graphs():
    gives(0, PROGRAM, "--input", save([], shape=(0, 2))).says("reaches 1 in 1 level.")
    gives(0, PROGRAM, "--only=thin", "--n=1").says("reaches 1 in")
    gives(0, PROGRAM, "--only=thin", "--n=11").says("reaches 11 in 5 levels")


def test_bad_input_is_named():
    for vertex, dtype in ((-1, "<i1"), (1.5, "<f2"), (math.nan, "<f4"), (2**40, "<i8")):
        gives(1, PROGRAM, "--input", save([(0, vertex)], dtype)).says(f"has the vertex {vertex};")
    gives(1, PROGRAM, "--input", save([(1, 2, 3)])).says("in.npy is not an edge list")
    gives(1, TABLE, "--input", "in.npy").says("in.npy must have", "16 numbers")
    gives(1, PROGRAM, "--input", "in.npy", "--only=open").says("cannot go with --only")
    gives(1, PROGRAM, "--only=wide").says("not 'wide'")
    gives(1, PROGRAM, "--n=0").says("a graph has from 1 to")
    gives(1, PROGRAM, "--only=open", "--out=absent").says("cannot write to absent")
    gives(1, PROGRAM, "--keep=5").says("no use for --keep")


def test_the_image_is_a_bmp_with_the_sky_on_top():
    said = gives(0, PROGRAM, "--only=open", "--width=33", "--samples=2", "--out=.")
    lanes = [float(line.split()[-1]) for line in said.splitlines() if "active lanes" in line]
    assert lanes[0] < 5 < 15 < lanes[1] == lanes[2]
    image = Path("render-open.bmp").read_bytes()
    row = 3 * 33 + 1
    assert struct.unpack_from("<2sI4x4I2H", image) == (b"BM", len(image), 54, 40, 33, 18, 1, 24)
    assert len(image) == 54 + 18 * row
    blue, green, red = image[-row:][:3]
    assert blue > green > red > 150
    blue, green, red = image[-row - 1 - 16 * row :][:3]
    assert blue < green


def test_no_ray_leaves_the_closed_scene():
    said = gives(0, PROGRAM, "--only=closed", "--width=16", "--samples=1", "--out=.")
    assert len(re.findall(r"live rays( +144){8}\n", said)) == 3


def histograms(said):
    """The events before and after the cut, by each bin's least mass."""
    rows = re.findall(r"(?m)^ *(\d+) - +\d+ +(\d+)[ #]+(\d+)", said)
    return {int(mass): (int(before), int(after)) for mass, before, after in rows if before != "0"}


def test_the_cut_moves_whole_rows():
    def event(first_pt, second_pt):  # back to back, so the mass is 2 sqrt(pt pt)
        return [0, 0, 0, 0, first_pt, 0, 0, 1, 0, 0, 0, 0, second_pt, 0, math.pi, -1]

    events = [event(46, 46), event(4, 529), event(20, 1), event(21, 1), event(math.nan, 1)]
    said = gives(0, TABLE, "--input", save(events, "<f8")).says("keeps 2 of 5 events")
    assert histograms(said) == {5: (2, 1), 90: (2, 1)}
    gives(0, TABLE, "--n=0").says("keeps 0 of 0")


if TEST_DATA:

    def test_the_z_peak_stands_after_the_cut():
        file = Path(TEST_DATA, "real/cms_dimuon_records.npy")
        bins = histograms(gives(0, TABLE, "--input", file).says("keeps 11858 of 50661"))
        assert [max(bins, key=lambda mass: bins[mass][when]) for when in (0, 1)] == [0, 90]


@needs("python3-config")
def test_the_pytorch_example_says_what_it_needs():
    write("torch.py", "raise ImportError")
    course(1, "run", "D", "--example", "from_torch", PYTHONPATH=Path.cwd()).says("needs PyTorch")
