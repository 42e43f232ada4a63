import zipfile

import pytest

from exported.op_cases import ARCHIVE


@pytest.fixture(scope="session")
def exports(tmp_path_factory):
    """A folder with what real Paddle exported for each line of ops.txt."""
    folder = tmp_path_factory.mktemp("exports")
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(folder)
    return folder
