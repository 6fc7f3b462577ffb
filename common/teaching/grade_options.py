"""The options of ./course grade."""

import argparse
import os
import re
import sys
from pathlib import Path

from teaching.cli import Failure, Misuse, Parser, whole_number
from teaching.platforms import PLATFORMS


def part_of_class(text: str) -> tuple[int, int]:
    match = re.fullmatch("([0-9]+)/([0-9]+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError(f"takes I/N, with I from 1 to N, not '{text}'")
    return int(match[1]), int(match[2])


def read_options() -> argparse.Namespace:
    """What decides a mark is None unless it is given, since an earlier run may have set it."""
    if len(sys.argv) == 1:
        raise Misuse("name each student's folder, as in: ./course grade class/*")
    parser = Parser(Failure)
    parser.add_argument("folders", nargs="*")
    parser.add_argument("--out", type=Path, default=Path("marks"))
    parser.add_argument("--chapters")
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--seed", type=whole_number(0, 2**64 - 1))
    parser.add_argument("--jobs", type=whole_number(1, 1024))
    parser.add_argument("--time-limit", type=whole_number(1, 2**64 - 1))
    parser.add_argument("--memory-limit", type=whole_number(1, 10**6))
    parser.add_argument("--dry-run", action="store_true")
    parser.add_argument("--again", action="store_true")
    parser.add_argument("--zero-missing", action="store_true")
    parser.add_argument("--from", dest="platform", choices=PLATFORMS)
    parser.add_argument("--gradebook", type=Path)
    parser.add_argument("--assignment", default="")
    parser.add_argument("--collect", type=Path)
    parser.add_argument("--part", type=part_of_class)
    parser.add_argument("--merge", action="store_true")
    # argparse loses "--" when options and folders are mixed.
    words = sys.argv[1:] + ["--"]
    options = parser.parse_intermixed_args(words[: words.index("--")])
    options.folders += words[words.index("--") + 1 : -1]

    if options.gradebook and not options.platform:
        raise Failure("--gradebook goes with --from canvas or --from moodle")
    if options.assignment and options.platform != "canvas":
        raise Failure("--assignment goes with --from canvas")
    if options.part and options.seed is None:
        raise Failure("--part needs --seed, so that every part has the same")
    if options.merge and vars(options) != vars(parser.parse_args(["--merge"])) | {
        "folders": options.folders,
        "out": options.out,
    }:
        raise Failure("--merge takes only --out and the parts' folders")
    return options


def default_jobs(memory_mib: int) -> int:
    """One for each CPU, as far as memory allows."""
    host_mib = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >> 20
    return max(1, min(len(os.sched_getaffinity(0)), host_mib // 2 // memory_mib))
