"""Fitting the lessons and the manual to a student copy."""

import os
import re
from pathlib import Path

from teaching.student_copy import copy_files

SENTENCE = r"(?:[^.(]|\([^)]*\))*\."  # up to the first full stop that is outside a link
LEFT_OUT = "\n(This copy leaves out the code from the solution.)\n"

# Code from the solutions goes, and sentences that only lead there. Commands get the students' form.
CUTS = {
    r"(?s)\n<!-- quote: solutions/.*?(?=<!-- end -->)": LEFT_OUT,
    r"\sIf\syou\scame\sto\sread" + SENTENCE: "",
    r"\n\nThe \[walk-through" + SENTENCE: "",
    r"\n\./course trace . --solution.*": "",
    r" --solution --": " --",
    r"\./course demo": "./course check",
}


def mend_page(page: Path, copy: Path, handed_out: set[Path]) -> None:
    """`page` is a path in `copy`, and `handed_out` has every file and folder that students have."""

    def mend_link(link: re.Match[str]) -> str:
        target = Path(os.path.normpath(page.parent / link[2]))
        if target.is_relative_to("docs/figures"):
            copy_files([target], copy)
        # A link to another chapter stays, since that may come in another week.
        elif not target.is_relative_to("chapters") and target not in handed_out:
            return f"{link[1]} (not in this copy)"
        return link[0]

    text = (copy / page).read_text()
    for pattern, replacement in CUTS.items():
        text = re.sub(pattern, replacement, text)
    (copy / page).write_text(re.sub(r"\[([^][]*)\]\(([^):#]+)(#[^)]*)?\)", mend_link, text))
