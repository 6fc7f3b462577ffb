"""Where each mistake in an expression is pointed out. cases.txt has the right spellings."""

import pytest

from support import COMPACT_SELECT, gives


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("@", "expected x"),
        ("@y>1", "expected x"),
        ("1<@2", "only x can be compared"),
        ("x>@np.5", "expected a number"),
        ("x!=@x", "x can only be compared with a number"),
        ("x>1<@5", "only x can be compared"),
        ("(x>1@", "expected )"),
        ("~@x>1", "put each test in parentheses"),
        ("(x>1) & @x<5", "put each test in parentheses"),
        ("x>@1 & x<5", "put each test in parentheses"),
        ("1<@x & (x<5)", "put each test in parentheses"),
        ("@5&x", "a mask comes after x"),
        ("x>1 @and x<5", "join tests with &"),
        ("x@%2==0", "there is no arithmetic"),
        ("x>2@*3", "there is no arithmetic"),
        ("@np.abs(x)>1", "the only functions are"),
        ("(x[:,0]>1)&(@x[:,1]<5)", "every test must name the same element"),
        ("(@x&4)==0", "a mask is the whole test"),
        ("(@x&4)&(x>1)", "a mask is the whole test"),
        ("(x>1)&(@x&4)", "a mask is the whole test"),
        ("x@", "expected an operator; quote"),
        ("x@=1", "expected one of"),
        ("x>@", "expected a number"),
        ("x>@--1", "expected a number"),
        ("x>@0x1p3", "expected a number"),
        ("x>@\u22121", "expected a number"),
        ("x>0@x", "expected the end"),
        ("x>1@e", "expected the end"),
        ("x>3@,7", "a number has no commas"),
        ("x&@1.0", "expected a mask"),
        ("x&@0x10000000000000000", "expected a mask"),
        ("x[@1.5]>0", "expected one integer"),
        ("x[:@5,4]>0", "expected a comma"),
        ("x[1@,2]>0", "expected ]"),
        ("x[@18446744073709551615]>0", "no row is that long"),
        ("@x<0x".ljust(258, "f"), "the expression is over 256 bytes"),
    ],
)
def test_a_mistake_is_pointed_out_before_the_file_is_read(marked, cause):
    """The caret belongs where the @ is."""
    said = gives(1, COMPACT_SELECT, "absent.npy", marked.replace("@", ""))
    assert said.startswith(f"error: {cause}")
    assert said.endswith(f"\n  {' ' * marked.index('@')}^\n")


def test_the_longest_expression():
    gives(1, COMPACT_SELECT, "absent.npy", "x<0x".ljust(256, "f")).says("No such file")
