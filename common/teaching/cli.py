"""What the commands share: arguments, and errors that name their cause."""

import argparse
import re
import subprocess
import sys
from typing import Callable, NoReturn


class Failure(Exception):
    """Ends a command with a message, and status 1."""

    status = 1


class Misuse(Failure):
    """Arguments that make no sense."""

    status = 2


class Parser(argparse.ArgumentParser):
    """It has no help of its own: the runner prints that, from common/course/help.txt."""

    def __init__(self, refusal: type[Failure] = Misuse) -> None:
        super().__init__(add_help=False, allow_abbrev=False)
        self.refusal = refusal

    def error(self, message: str) -> NoReturn:
        raise self.refusal(f"{message}; --help lists the options")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if re.fullmatch("[0-9]+|0x[0-9a-fA-F]+", text):
            value = int(text, 16 if "x" in text else 10)
            if least <= value <= most:
                return value
        raise argparse.ArgumentTypeError(
            f"takes a whole number from {least} to {most}, not '{text}'"
        )

    return read


def run(main: Callable[[], None]) -> None:
    try:
        main()
    except (Failure, OSError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.status if isinstance(error, Failure) else 1)
    except KeyboardInterrupt:
        sys.exit(130)
