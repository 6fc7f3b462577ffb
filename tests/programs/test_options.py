"""What is particular to one chapter's program: its options, and the files that it reads."""

import struct

import pytest

from support import BUILD, gives, save_npy

pytestmark = pytest.mark.usefixtures("on_a_gpu_if_there_is_one")


def program(folder):
    path = BUILD / "chapters" / folder / f"chapter{folder[0]}-solution"

    def run(status, options, file=None):
        return gives(status, path, *options.split(), *(["--input", file] if file else []))

    return run


records, cub, sort = map(program, ("6-records", "7-cub", "A-radix-sort"))


def photons(*flags, order="<"):
    return b"".join(struct.pack(f"{order}60xI", each) for each in flags)


def test_records_masks():
    records(0, "--n 0")
    said = records(0, "--n 100 --keep 0")
    said.says("100 photons, of which 0 ", "6-one-call: matches", "6-mapped: matches")
    records(0, "--n 100 --keep 0 --mask 0").says("100 photons, of which 100 ")
    records(1, "--mask 0x100000000").says("--mask")


def test_records_files():
    signalling_nan = 0x7F800007
    for shape in ((3, 16), (3, 4, 4)):
        said = records(0, "--mask 6", save_npy(photons(6, 4, signalling_nan), "<f4", shape))
        said.says("3 photons, of which 2 ", "0x00000006: a hit", "0x7f800007: a hit")
        said.says("6-columns: matches")
    records(0, "", save_npy(photons(0x40, order=">"), ">f4", (1, 16))).says("0x00000040: a hit")
    said = records(0, "", save_npy(photons(0, 0x40), "<f4", (2, 4, 4), fortran=True))
    said.says("2 photons, of which 1 ", "photon  1 has the flags 0x00000040")
    records(0, "", save_npy(b"", "<f4", (0, 16))).says("0 photons")
    for shape in ((16,), (2, 8), (1, 2, 8)):
        records(1, "", save_npy(photons(0), "<f4", shape)).says("wrong shape")
    records(1, "", save_npy(photons(0), "<i4", (1, 16))).says("holds int32")


def test_cub_on_runs_of_each_length_and_on_a_file():
    cub(0, "--n 0")
    for longest in (1, 7, 100000):
        said = cub(0, f"--n 6000 --maxseg {longest}")
        said.says(f"up to {longest} times", "7-unique: matches", "7-three-ways: matches")
    cub(1, "--maxseg 0").says("--maxseg")
    cub(0, "", save_npy(bytes([5, 5, 2, 5]), "|i1")).says("out       5  2  5\n7-unique: matches")


def test_sort_ranges_of_bits():
    sort(0, "--n 0")
    # The lesson's keys. By their middle bit alone, those that tie keep their order both ways.
    keys = save_npy(bytes([5, 2, 7, 4, 1, 6, 3, 0]))
    sort(0, "--end-bit 3", keys).says(
        "keys      2  4  6  0  5  7  1  3\nA-one-split",
        "keys      0  1  2  3  4  5  6  7\nA-splits",
    )
    sort(0, "--begin-bit 1 --end-bit 2 --descending", keys).says(
        "keys      5  4  1  0  2  7  6  3\nA-cub-keys",
        "keys      2  7  6  3  5  4  1  0\n  values    1  2  5  6  0  3  4  7",
    )
    for options in ("--begin-bit 4 --end-bit 4", "--end-bit 33", "--keep 10"):
        sort(1, options).says("error: ")


def test_sort_files():
    sort(0, "", save_npy(struct.pack("2b", -1, 1), "|i1")).says("keys      1 4294967295")
    sort(0, "", save_npy(struct.pack("<I", 2**31), "<u4")).says("keys     2147483648")
    for too_wide in (2**32, -(2**32)):
        sort(1, "", save_npy(struct.pack("<q", too_wide), "<i8")).says("element 0 does not fit")
    sort(1, "", save_npy(bytes(4), "<f4")).says("holds float32")
