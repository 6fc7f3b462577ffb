import subprocess
from functools import cache

import pytest

from teaching.manifest import ROOT


@pytest.fixture(scope="session")
def files_of(tmp_path_factory):
    """Gives the folder that holds a commit's files. It needs git's history."""

    @cache
    def unpack(commit):
        command = ["git", "-C", ROOT, "archive", commit]
        archive = subprocess.run(command, capture_output=True, check=False).stdout
        if not archive:
            pytest.skip(f"this checkout lacks commit {commit}")
        folder = tmp_path_factory.mktemp(commit)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        return folder

    return unpack
