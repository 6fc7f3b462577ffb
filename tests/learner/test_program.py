"""The options that every chapter's program has, tried on chapter 1's."""

from support import BUILD, gives, save_npy, text_of, write


def run(status, options):
    return gives(status, BUILD / "chapters/1-atomic/chapter1-solution", *options.split())


def test_sizes_and_files():
    run(0, "--help").says("--n", "--seed", "--input", "--device", "--verbose")
    said = run(0, "--n=8 --keep 100").says("On the simulator: 8 items, of which 8")
    said.says("block 0, thread 7 has in[7]", "1-atomic: matches")
    run(0, "--n 0")
    save_npy(b"\5\xff\x09", "|i1")
    run(0, "--input in.npy --threshold 5").says("3 items, of which 1 are above 5")


def test_rows_are_added_to_a_csv_file_and_to_no_other():
    run(0, "--n 1000 --keep 100 --verbose --csv rows.csv").says("select.cu")
    run(0, "--n 1000 --keep 0 --csv rows.csv")
    rows = "select,4,1000,100,1-atomic,1,1000,4000,4000", "select,4,1000,0,1-atomic,1,0,4000,0"
    text_of("rows.csv").says(*rows)
    write("notes.txt", "my notes\n")
    run(1, "--n 100 --csv notes.txt")
    assert text_of("notes.txt") == "my notes\n"


def test_bad_options():
    save_npy(b"AZ", "|i1")
    for options in (
        *("--n -1", "--n 1x", "--n 1073741825", "--n", "--seed 18446744073709551616"),
        *("--keep 101", "--keep nan", "--device tpu", "--verbose=1", "--colour"),
        *("--input absent.npy", "--input in.npy --n 3", "--keep 5 --threshold 5"),
    ):
        run(1, options).says("error: ")
