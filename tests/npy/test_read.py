"""The reader, on files put together here byte by byte."""

import re

import numpy as np
import pytest

from support import BUILD, COMPACT_SELECT, gives, write


def header(descr, shape="(1,)", fortran=False):
    return f"{{'descr': '{descr}', 'fortran_order': {fortran}, 'shape': {shape}}}"


def npy(text, data=b"12345678", version=1):
    length = len(text).to_bytes(2 if version == 1 else 4, "little")
    return b"\x93NUMPY" + bytes([version, 0]) + length + text.encode() + data


def read(content, every_row="x[0]!=nan"):
    """The array, as compact-select writes it again."""
    gives(0, COMPACT_SELECT, write("in.npy", content), every_row, "-o", "out.npy")
    return np.load("out.npy")


def refusal(path):
    """Memory is short, since no claim in a file may be believed before it is checked."""
    said = gives(1, "prlimit", f"--as={64 << 20}", COMPACT_SELECT, path, "x>0")
    assert said.startswith(f"error: {path}: ")
    return said


@pytest.mark.parametrize("version", [1, 2, 3])
def test_spellings_of_a_header(version):
    for text in (
        "{'descr': '<u2', 'fortran_order': False, 'shape': (1, 2), }      \n",
        '{"shape":(1,2,),"fortran_order":False,"descr":"=u2"}',
        " { 'descr' : 'uint16' ,\r\n\t'fortran_order' : True , 'shape' : ( 1L , 2L ) }",
    ):
        array = read(npy(text, b"\1\2\3\4 and a second array may follow", version))
        assert (array.dtype, array.tolist()) == ("uint16", [[0x0201, 0x0403]])


def test_spellings_of_a_type():
    codes = "? >? b1 b B >h =H i |I <l >Q e <f <f04 <d >d"
    for descr in (*codes.split(), "byte", "int", "uintc", "half", "float", "float32"):
        assert read(npy(header(descr, "()")), "x!=nan").dtype == np.dtype(descr)


def test_fortran_order():
    array = np.arange(12, dtype=">u2").reshape(2, 1, 3, 2)
    stored = npy(header(">u2", array.shape, fortran=True), array.tobytes("F"))
    assert np.array_equal(read(stored), array)


def test_the_most_dimensions():
    array = read(npy(header("|u1", (1,) * 64, fortran=True), b"7"))
    assert (array.ndim, array.tobytes()) == (64, b"7")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (header("|O"), "Python objects"),
        (header("<c8"), "complex"),
        (header("<U2"), "text"),
        (header("<M8[ns]"), "dates"),
        (header("<f16"), "astype('float64')"),
        (header("<D"), "complex"),
        (header("c"), "text"),
        (header("datetime64[s]"), "dates"),
        (header("longdouble"), "astype('float64')"),
        (header("<float32"), "unknown type"),
        (header("<"), "unknown type"),
        (header("<i3"), "unknown type ('<i3')"),
        (header(""), "unknown type"),
        (header("\033[2J"), "closing quote"),
        ("{'descr': [('a', '<i4')], 'fortran_order': False, 'shape': ()}", "structured"),
        (header("<f8", (-1,)), "0 or more"),
        (header("<f8", (1.5,)), "expected ','"),
        (header("<f8", (10**12,)), "needs 8000000000000 bytes of data, and it holds 8"),
        (header("<f8", (2**64 + 1,)), "too large"),
        (header("<f8", (2**32, 2**32)), "too large"),
        (header("<f8", (0, 2**61)), "too large"),
        (header("|u1", (1,) * 65, fortran=True), "over 64 dimensions"),
        (header("<f8", "(), 'x': 1"), "unknown key, 'x'"),
        (header("<f8", "()") + "}", "only padding"),
        ("{'descr': '<f8', 'shape': ()}", "lacks 'fortran_order'"),
        (header("<f8", "()", fortran=0), "True or False"),
        ("{'descr", "closing quote"),
        ("", "expected '{'"),
    ],
)
def test_a_refused_header(text, cause):
    refusal(write("in.npy", npy(text))).says(cause)


def test_other_files():
    for content, cause in (
        (b"", "empty"),
        (b"PK\3\4\24\0\0\0", ".npz"),
        (b"\x1f\x8b\10\0", "gunzip"),
        (b"1,2\n", "np.loadtxt"),
        (b"\xef\xbb\xbfmass;run\r\n3,7;1\r\n", "np.loadtxt"),
        (b"\xff\xfe\x31\0", "utf-16"),
        (b"\0\0\x80\x3f\0\0\0\x40", "np.fromfile"),
        (b"\x93NUMPY\4\0\0\0", "version 4.0"),
        (b"\x93NUMPY\2\0\xff\xff\xff\xff", "the limit is 1048576"),
        (b"\x93NUMPY\1\0\3\0{\0}", "NUL"),
    ):
        refusal(write("in.npy", content)).says(cause)
    refusal("absent.npy").says("No such file")
    refusal(".").says("Is a directory")


def test_every_truncation():
    whole = npy(header("<i4", "(2,)"), version=2)
    for size in range(1, len(whole)):
        refusal(write("in.npy", whole[:size])).says("truncated")


def as_int32(status, descr, data):
    """What a chapter's program, whose items are int32, says of one element."""
    file = write("in.npy", npy(header(descr, "()"), data))
    return gives(status, BUILD / "chapters/0-baseline/chapter0-solution", "--input", file)


def test_int32():
    for descr, data, item in (
        ("|b1", b"\5", 1),
        ("|i1", b"\xfe", -2),
        ("|u1", b"\xfe", 254),
        (">i2", b"\x80\1", -32767),
        ("<i4", b"\0\0\0\x80", -(2**31)),
        ("<i8", b"\0\0\0\x80\xff\xff\xff\xff", -(2**31)),
        ("<u4", b"\xff\xff\xff\x7f", 2**31 - 1),
    ):
        assert re.search(rf"(?m)^ +in +{item}$", as_int32(0, descr, data))
    as_int32(1, "<u4", b"\0\0\0\x80").says("element 0 does not fit")
    as_int32(1, "<i8", b"\xff\xff\xff\x7f\xff\xff\xff\xff").says("does not fit")
    as_int32(1, "<u8", b"\xff" * 8).says("does not fit")
    as_int32(1, "<f4", bytes(4)).says("float32")


def test_the_longest_header():
    assert read(npy(header("|u1").ljust(1 << 20), b"7", version=2)).tobytes() == b"7"
